#include "models/decision/whatif/QuestionReader.h"

#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/cost/Prices.h"
#include "models/decision/whatif/QuestionPhrases.h"
#include "models/design/demand/DemandPlan.h"
#include "models/design/inputs/Inputs.h"
#include "models/design/inputs/Relevance.h"

namespace scalewright {
namespace {

/// The rents and the prices of nodes that the options pay: a rental's rent before an owner's, and the featured
/// option's before the others'.
struct PaidPaths {
    TypedWords rents;
    TypedWords prices;
};

PaidPaths paidPathsOf(const Design& design, std::size_t featured) {
    std::vector<const Option*> options(design.options.size());
    std::ranges::transform(design.options, options.begin(), [](const Option& each) { return &each; });
    std::ranges::stable_sort(options, {}, [&](const Option* each) {
        return std::pair(each != &design.options.at(featured), ownsHardware(each->terms.tenure));
    });
    PaidPaths paid;
    for (const Option* option : options) {
        if (std::string rent = rentPathOf(design, *option); !rent.empty()) {
            paid.rents.push_back(std::move(rent));
        }
        if (const NodeType* node = nodeTypeOf(option->cluster, design.catalog); node && buysHardware(*option)) {
            paid.prices.push_back("catalog.nodes." + node->id + ".price");
        }
    }
    return paid;
}

bool isUnpaidPath(const PaidPaths& paid, const std::string& path) {
    if (isRentPath(path)) {
        return !path.ends_with(".overflow_rent") && std::ranges::count(paid.rents, path) == 0;
    }
    return path.starts_with("catalog.nodes.") && path.ends_with(".price") && std::ranges::count(paid.prices, path) == 0;
}

/// The inputs of a figure that a plain value may be meant for, the likeliest first.
TypedWords singleInputsOf(const Design& design, const PaidPaths& paid, ScaledFigure figure) {
    if (figure == ScaledFigure::Rent || figure == ScaledFigure::HardwarePrices) {
        return figure == ScaledFigure::Rent ? paid.rents : paid.prices;
    }
    TypedWords paths = figure == ScaledFigure::Work ? TypedWords() : inputsOf(design, figure).value_or(TypedWords());
    const std::string main = pathOf(plannedWorkloadOf(design, mainEntryOf(design))) + '.';
    std::ranges::stable_partition(paths, [&](const std::string& path) { return path.starts_with(main); });
    return paths;
}

std::map<TypedWords, TypedWords> boardNamesOf(const Design& design, const PaidPaths& paid) {
    std::map<TypedWords, TypedWords> meanings;
    for (const auto& [names, path] : questionGrammar().inputs) {
        for (const std::string& name : names) {
            meanings[nameWordsOf(name)] = {path};
        }
    }
    for (const auto& [names, figures] : questionGrammar().figures) {
        const TypedWords paths = singleInputsOf(design, paid, figures.front());
        for (const std::string& name : names) {
            meanings[nameWordsOf(name)] = paths;
        }
    }
    // Work that already grows comes first.
    for (const bool grows : {true, false}) {
        for (const Demand& entry : design.demand) {
            if ((entry.growth != 0) == grows) {
                meanings[{"growth"}].push_back(pathOf(entry) + ".growth");
            }
        }
    }
    for (const char* of : {"demand", "traffic", "load", "work"}) {
        meanings[{of, "growth"}] = meanings[{"growth"}];
    }
    return meanings;
}

/// How many of the typed words start none of the known ones.
std::size_t wordsNotIn(const TypedWords& known, const TypedWords& typed) {
    return static_cast<std::size_t>(std::ranges::count_if(typed, [&](const std::string& word) {
        return std::ranges::none_of(known, [&](const std::string& each) { return each.starts_with(word); });
    }));
}

/// How many of the known words were not typed in full.
std::size_t wordsNotTyped(const TypedWords& known, const TypedWords& typed) {
    return static_cast<std::size_t>(
        std::ranges::count_if(known, [&](const std::string& word) { return std::ranges::count(typed, word) == 0; }));
}

/// From the best to the worst.
enum class GuessState { Complete, LacksValue, RefusedValue };

/// Empty if the parting's value is plainly no value at all.
std::optional<std::pair<GuessState, QuestionGuess>> guessFor(const Design& design, QuestionGuess guess,
                                                             const NameAndValue& parting) {
    const auto view = findParameter(design, guess.path);
    if (parting.value.empty() || !view) {
        return std::pair(GuessState::LacksValue, std::move(guess));
    }
    if (parting.change && !view->parameter->isNumber()) {
        return std::nullopt;
    }
    // "Growth -10%" is a value.
    const bool isChange = parting.change && (view->parameter->min >= 0 || !parting.value.starts_with('-'));
    const Result<Value> value =
        isChange ? readChangeFor(design, *view, *parting.change) : readValueFor(design, *view, parting.value);
    if (value) {
        guess.question = InputQuestion{guess.path, *value};
        return std::pair(GuessState::Complete, std::move(guess));
    }
    guess.fault = value.error().message;
    const bool hasFigure =
        parting.value.find_first_of("0123456789") < std::min(parting.value.find(' '), parting.value.size()) ||
        (parting.change && parting.change->amount.empty());
    if (hasFigure == view->parameter->isNumber()) {
        return std::pair(GuessState::RefusedValue, std::move(guess));
    }
    return std::nullopt;
}

/// A value with no name counts only if its unit leaves no doubt.
bool isUnnamedValueOf(const Design& design, const std::string& path, const std::string& value) {
    if (std::ranges::count(questionGrammar().unnamed, path) == 0 || parseQuantity(value, Unit::None)) {
        return false;
    }
    return parseQuantity(value, findParameter(design, path)->unit()).has_value();
}

bool canBeAsked(const Design& design, const ParameterView& view) {
    const Parameter& parameter = *view.parameter;
    return (parameter.isNumber() || parameter.kind == ValueKind::Choice || parameter.kind == ValueKind::Date) &&
           parameter.prominence != Prominence::Hidden && matters(design, view);
}

struct InputMatch {
    /// The least comes first. Its first member is left for the caller.
    using Order =
        std::tuple<bool, std::size_t, bool, bool, bool, GuessState, bool, std::size_t, std::size_t, std::size_t>;
    Order order;
    QuestionGuess guess;
};

/// Empty if the parting does not name the input, or its value is plainly no value for it. What a board means by a name
/// comes first; then an input's own label before its owner's, whole words before their starts, and what is paid before
/// what is not.
std::optional<InputMatch> matchOf(const Design& design, const AskableInput& entry, const NameAndValue& parting) {
    const TypedWords& name = parting.name;
    const auto meant = std::ranges::find(parting.meant, entry.path);
    const bool isBoards = meant != parting.meant.end();
    const bool isNamed = name.empty() ? !parting.change && isUnnamedValueOf(design, entry.path, parting.value)
                                      : wordsNotIn(entry.allWords, name) == 0;
    if (!isBoards && (!isNamed || (entry.isFitted && wordsNotTyped(entry.ownWords, name) > 0))) {
        return std::nullopt;
    }
    auto guess = guessFor(design, {{}, entry.path, entry.label}, parting);
    if (!guess) {
        return std::nullopt;
    }
    const bool isByOwnerAlone = !isBoards && !name.empty() && wordsNotIn(entry.ownWords, name) == name.size();
    const bool isByPrefix = !isBoards && wordsNotTyped(name, entry.allWords) > 0;
    // "B200 doubles" names an option, and no input of it, so Enter only fills in a name.
    if (isByOwnerAlone && wordsNotIn(entry.keyWords, name) == name.size()) {
        guess = {GuessState::LacksValue, {{}, entry.path, entry.label}};
    }
    // A refused value of several words may hold the rest of a longer name.
    const bool leads =
        isBoards && (guess->first != GuessState::RefusedValue || parting.value.find(' ') == std::string::npos);
    return InputMatch{{true, leads ? static_cast<std::size_t>(meant - parting.meant.begin()) : std::string::npos,
                       isByOwnerAlone, isByPrefix, entry.isUnpaid, guess->first,
                       wordsNotTyped(entry.labelWords, name) > 0, wordsNotIn(entry.labelWords, name), entry.rank,
                       wordsNotTyped(entry.ownWords, name)},
                      std::move(guess->second)};
}

} // namespace

QuestionReader::QuestionReader(Design design, std::size_t featured) : m_design(std::move(design)) {
    const PaidPaths paid = paidPathsOf(m_design, featured);
    m_boardNames = boardNamesOf(m_design, paid);
    const std::vector<std::string>& roots = questionGrammar().roots;
    WordTable<int> uses;
    forEachRecord(viewOf(m_design), [&](const RecordView& record) {
        const auto root = std::ranges::find(roots, record.path.substr(0, record.path.find('.')));
        if (root == roots.end() || isOfUnusedWork(m_design, record)) {
            return;
        }
        for (const Parameter& parameter : record.type->parameters) {
            if (const ParameterView view{&parameter, record}; canBeAsked(m_design, view)) {
                std::string label = qualifiedLabel(m_design, view);
                if (const int earlier = uses[label]++; earlier > 0) {
                    label += fmt::format(", {}", uncapitalised(record.type->label));
                    label += earlier > 1 ? fmt::format(" {}", earlier) : "";
                }
                m_entries.push_back({view.path(), label, nameWordsOf(parameter.label), nameWordsOf(label),
                                     nameWordsOf(fmt::format("{} {} {}", label, parameter.key, record.type->label)),
                                     record.path.empty() ? 0 : static_cast<std::size_t>(root - roots.begin()),
                                     nameWordsOf(parameter.key), parameter.prominence == Prominence::Fitted,
                                     isUnpaidPath(paid, view.path())});
            }
        }
    });
}

std::string QuestionReader::labelAt(std::string_view path) const {
    const auto found = std::ranges::find(m_entries, path, &AskableInput::path);
    return found == m_entries.end() ? "" : found->label;
}

std::vector<QuestionGuess> QuestionReader::read(std::string_view typed, std::size_t most) const {
    std::vector<NameAndValue> partings = partingsOf(typed);
    const std::optional<QuestionGuess> phrase = readPhrase(m_design, typed, partings);
    if (phrase && phrase->question) {
        return {*phrase};
    }
    for (NameAndValue& parting : partings) {
        if (const auto meant = m_boardNames.find(parting.name); meant != m_boardNames.end()) {
            parting.meant = meant->second;
        }
    }
    const std::string_view asChosen = trimmed(typed.substr(0, typed.rfind('=')));
    std::multimap<InputMatch::Order, QuestionGuess> ranked;
    for (const AskableInput& entry : m_entries) {
        std::optional<InputMatch> best;
        for (const NameAndValue& parting : partings) {
            if (auto match = matchOf(m_design, entry, parting); match && (!best || match->order < best->order)) {
                best = std::move(match);
            }
        }
        if (best) {
            std::get<0>(best->order) = entry.label != asChosen;
            ranked.emplace(best->order, std::move(best->guess));
        }
    }
    std::vector<QuestionGuess> guesses;
    guesses.reserve(most);
    if (phrase) {
        guesses.push_back(*phrase);
    }
    for (auto next = ranked.begin(); next != ranked.end() && guesses.size() < most; ++next) {
        guesses.push_back(std::move(next->second));
    }
    return guesses;
}

} // namespace scalewright
