#include "models/decision/whatif/QuestionReader.h"

#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/design/inputs/Inputs.h"
#include "models/design/inputs/Relevance.h"

#include <fmt/ranges.h>

#include <map>
#include <set>

namespace scalewright {
namespace {

using TypedWords = std::vector<std::string>;
using WordSpan = std::span<const std::string>;
template <class Meaning>
using WordTable = std::map<std::string, Meaning, std::less<>>;
using WordSet = std::set<std::string, std::less<>>;

/// The whole grammar. Words are in lower case.
struct QuestionGrammar {
    /// These may stand anywhere outside a value, and mean nothing.
    WordSet fillers{"what", "if",   "we",   "the",  "a",    "an",   "our",  "is",    "are",   "was",  "were", "to",
                    "at",   "of",   "by",   "only", "just", "have", "had",  "get",   "set",   "goes", "it",   "as",
                    "much", "many", "with", "say",  "be",   "can",  "than", "rises", "falls", "there"};
    WordTable<std::string> spellings{{"utilization", "utilisation"}, {"capex", "budget"}, {"colo", "colocation"}};
    /// In a value, each stands for what the parameter table reads.
    WordTable<std::string> inValues{{"a", "1"},          {"an", "1"},        {"one", "1"},        {"two", "2"},
                                    {"three", "3"},      {"four", "4"},      {"five", "5"},       {"six", "6"},
                                    {"seven", "7"},      {"eight", "8"},     {"nine", "9"},       {"ten", "10"},
                                    {"eleven", "11"},    {"twelve", "12"},   {"eighteen", "18"},  {"thousand", "k"},
                                    {"million", "M"},    {"billion", "B"},   {"percent", "%"},    {"megawatt", "MW"},
                                    {"megawatts", "MW"}, {"kilowatt", "kW"}, {"kilowatts", "kW"}, {"on", "yes"},
                                    {"off", "no"},       {"true", "yes"},    {"false", "no"}};
    /// A value that multiplies the input.
    WordTable<double> factors{{"doubles", 2}, {"double", 2}, {"triples", 3}, {"halves", 0.5}, {"half", 0.5}};
    /// The limit that a value with no name is for, by its unit.
    std::vector<std::string> unnamed{"limits.power", "limits.budget"};

    WordSet slips{"slip", "slips", "slipped", "late", "later", "delay", "delays", "delayed"};
    WordSet deliveries{"delivery", "deliveries", "hardware", "gpus", "order", "arrives", "arrive", "comes"};

    WordSet buys{"buy", "bought", "order", "purchase"};
    WordSet bought{"gpus", "nodes", "hardware", "cluster"};
    WordTable<double> shares{{"half", 0.5},           {"halve", 0.5},          {"quarter", 0.25}, {"one quarter", 0.25},
                             {"third", 1.0 / 3},      {"one third", 1.0 / 3},  {"double", 2},     {"twice", 2},
                             {"two thirds", 2.0 / 3}, {"three quarters", 0.75}};

    /// Where inputs are looked for, those that a board is likeliest to ask about first. The last is the project itself.
    std::vector<std::string> roots{"limits", "economics", "demand", "workloads", "options", "catalog", "site", ""};
};

const QuestionGrammar& questionGrammar() {
    static const QuestionGrammar grammar;
    return grammar;
}

TypedWords splitWhere(std::string_view text, const std::function<bool(unsigned char)>& isBreak) {
    TypedWords words(1);
    for (const char letter : text) {
        if (!isBreak(static_cast<unsigned char>(letter))) {
            words.back() += letter;
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    std::erase(words, std::string());
    return words;
}

TypedWords typedWordsOf(std::string_view typed) {
    const std::string_view sentence = typed.substr(0, typed.find_last_not_of("?.! ") + 1);
    return splitWhere(sentence, [](unsigned char letter) { return letter <= ' ' || letter == '='; });
}

/// The words by which a name is matched: in lower case, without punctuation or fillers.
TypedWords nameWordsOf(std::string_view text) {
    constexpr unsigned char firstBeyondAscii = 0x80;
    TypedWords words =
        splitWhere(text, [](unsigned char letter) { return letter < firstBeyondAscii && std::isalnum(letter) == 0; });
    const QuestionGrammar& grammar = questionGrammar();
    for (std::string& word : words) {
        // The capital of "Vendor A" is no article.
        const bool isLetter = word == "A" && &word != &words.front();
        word = lowered(word);
        if (const auto usual = grammar.spellings.find(word); usual != grammar.spellings.end()) {
            word = usual->second;
        } else if (grammar.fillers.contains(word) && !isLetter) {
            word.clear();
        }
    }
    std::erase(words, std::string());
    return words;
}

std::string spacedWords(WordSpan words) {
    return fmt::format("{}", fmt::join(words, " "));
}

std::string typedValueOf(WordSpan words) {
    TypedWords plain(words.begin(), words.end());
    for (std::string& word : plain) {
        if (const auto found = questionGrammar().inValues.find(lowered(word));
            found != questionGrammar().inValues.end()) {
            word = found->second;
        }
    }
    return spacedWords(plain);
}

bool isBareNumber(std::string_view value) {
    return value.find_first_not_of("0123456789.,+- ") == std::string_view::npos;
}

/// Removes the words of the set, and says whether there were any.
bool takeWords(TypedWords& words, const WordSet& set) {
    return std::erase_if(words, [&](const std::string& word) { return set.contains(lowered(word)); }) > 0;
}

std::optional<QuestionGuess> readSlip(TypedWords words) {
    const QuestionGrammar& grammar = questionGrammar();
    if (!takeWords(words, grammar.slips)) {
        return std::nullopt;
    }
    const bool namesDelivery = takeWords(words, grammar.deliveries);
    takeWords(words, grammar.fillers);
    // "A month" has lost its article.
    const std::string value = typedValueOf(words);
    const auto time = parseQuantity((parseQuantity(value, Unit::Time) ? "" : "1 ") + value, Unit::Time);
    if (!isBareNumber(value) && time && *time > 0) {
        return QuestionGuess{SlipQuestion{Seconds(*time)}};
    }
    return namesDelivery ? std::optional(QuestionGuess{.fault = "say by how long, as in “delivery slips 3 months”"})
                         : std::nullopt;
}

std::optional<QuestionGuess> readPurchase(TypedWords words) {
    constexpr double mostShare = 10;
    const QuestionGrammar& grammar = questionGrammar();
    const bool saysBuy = std::ranges::any_of(words, [](const std::string& word) { return lowered(word) == "buy"; });
    if (!takeWords(words, grammar.buys)) {
        return std::nullopt;
    }
    takeWords(words, grammar.bought);
    takeWords(words, grammar.fillers);
    if (const auto named = grammar.shares.find(lowered(spacedWords(words))); named != grammar.shares.end()) {
        return QuestionGuess{PurchaseQuestion{named->second}};
    }
    const std::string value = typedValueOf(words);
    if (const auto share = parseQuantity(value, Unit::Share);
        value.ends_with('%') && share && *share > 0 && *share <= mostShare) {
        return QuestionGuess{PurchaseQuestion{*share}};
    }
    return saysBuy ? std::optional(QuestionGuess{.fault = "say what share, as in “buy half” or “buy 75%”"})
                   : std::nullopt;
}

/// A choice is found by the start of its label or of its key.
Result<Value> readChoiceFor(const Parameter& parameter, const std::string& value) {
    const std::string wanted = lowered(value);
    TypedWords labels;
    labels.reserve(parameter.choices.size());
    const Choice* best = nullptr;
    for (const Choice& choice : parameter.choices) {
        const std::string& label = labels.emplace_back(lowered(choice.label));
        if (label == wanted || choice.key == wanted ||
            (best == nullptr && (label.starts_with(wanted) || choice.key.starts_with(wanted)))) {
            best = &choice;
        }
    }
    return best ? Result<Value>(best->key) : fail("it is one of: {}", fmt::join(labels, "; "));
}

Result<Value> readValueFor(const Design& design, const ParameterView& view, const std::string& value) {
    const Parameter& parameter = *view.parameter;
    if (parameter.kind == ValueKind::Choice) {
        return readChoiceFor(parameter, value);
    }
    if (const auto factor = questionGrammar().factors.find(lowered(value));
        parameter.isNumber() && factor != questionGrammar().factors.end()) {
        const double present = std::get<double>(view.value());
        return present == 0 ? fail("it has no figure now, so give one")
                            : view.parse(exactText(toDigits(present * factor->second, 12), view.unit()));
    }
    // A bare number would be taken as seconds, watts or bytes, which nobody in a boardroom means.
    const bool needsUnit =
        parameter.unit != Unit::None && parameter.unit != Unit::Share && parameter.unit != Unit::Currency;
    if (needsUnit && isBareNumber(value) && value != "0" && parseQuantity(value, Unit::None)) {
        return fail("give its unit, as in {}", exampleOf(parameter.unit));
    }
    return parseInput(design, view, value);
}

/// One way to part the typed words into a name and a value.
struct NameAndValue {
    TypedWords name;
    std::string value;
};

std::vector<NameAndValue> partingsOf(std::string_view typed) {
    constexpr std::size_t mostWordsInAValue = 4;
    if (const std::size_t equals = typed.rfind('='); equals != std::string_view::npos) {
        return {{nameWordsOf(typed.substr(0, equals)), typedValueOf(typedWordsOf(typed.substr(equals)))}};
    }
    const TypedWords words = typedWordsOf(typed);
    const WordSpan all(words);
    std::vector<NameAndValue> partings;
    for (std::size_t inValue = 0; inValue <= std::min(words.size(), mostWordsInAValue); ++inValue) {
        // The value stands at the end, or else before the name, as in "only 40 racks".
        for (std::size_t after = 0; after + inValue <= words.size() && (after == 0 || inValue > 0); ++after) {
            const WordSpan before = all.first(words.size() - after - inValue);
            if (after == 0 || nameWordsOf(spacedWords(before)).empty()) {
                partings.push_back({nameWordsOf(spacedWords(before) + ' ' + spacedWords(all.last(after))),
                                    typedValueOf(all.subspan(before.size(), inValue))});
            }
        }
    }
    return partings;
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
    const Result<Value> value = readValueFor(design, *view, parting.value);
    if (value) {
        guess.question = InputQuestion{guess.path, *value};
        return std::pair(GuessState::Complete, std::move(guess));
    }
    guess.fault = value.error().message;
    const bool hasFigure =
        parting.value.find_first_of("0123456789") < std::min(parting.value.find(' '), parting.value.size()) ||
        questionGrammar().factors.contains(lowered(parting.value));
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

} // namespace

QuestionReader::QuestionReader(Design design) : m_design(std::move(design)) {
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
                                     record.path.empty() ? 0 : static_cast<std::size_t>(root - roots.begin())});
            }
        }
    });
}

std::string QuestionReader::labelAt(std::string_view path) const {
    const auto found = std::ranges::find(m_entries, path, &Entry::path);
    return found == m_entries.end() ? "" : found->label;
}

std::vector<QuestionGuess> QuestionReader::read(std::string_view typed, std::size_t most) const {
    const TypedWords words = typedWordsOf(typed);
    const std::optional<QuestionGuess> slip = readSlip(words);
    const std::optional<QuestionGuess> phrase = slip ? slip : readPurchase(words);
    if (phrase && phrase->question) {
        return {*phrase};
    }
    // The least comes first. An input whose own label was typed stands above one that only takes the value.
    const std::string_view asChosen = trimmed(typed.substr(0, typed.rfind('=')));
    using Order = std::tuple<bool, bool, GuessState, bool, std::size_t, std::size_t, std::size_t>;
    std::multimap<Order, QuestionGuess> ranked;
    const std::vector<NameAndValue> partings = partingsOf(typed);
    for (const Entry& entry : m_entries) {
        std::map<Order, QuestionGuess> own;
        for (const NameAndValue& parting : partings) {
            const TypedWords& name = parting.name;
            const bool isMeant = name.empty() ? isUnnamedValueOf(m_design, entry.path, parting.value)
                                              : wordsNotIn(entry.allWords, name) == 0;
            if (auto guess = isMeant ? guessFor(m_design, {{}, entry.path, entry.label}, parting) : std::nullopt) {
                const bool isWhole = wordsNotTyped(entry.labelWords, name) == 0;
                const bool isByOwnerAlone = !name.empty() && wordsNotIn(entry.ownWords, name) == name.size();
                own.try_emplace({entry.label != asChosen, isByOwnerAlone, guess->first, !isWhole,
                                 wordsNotIn(entry.labelWords, name), entry.rank, wordsNotTyped(entry.ownWords, name)},
                                std::move(guess->second));
            }
        }
        if (!own.empty()) {
            ranked.insert(own.extract(own.begin()));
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
