#include "models/decision/whatif/QuestionReader.h"

#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/cost/Prices.h"
#include "models/design/demand/DemandPlan.h"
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
    WordSet fillers{"what", "if", "we",      "the",  "a",    "an",    "our",  "is",    "are",  "was",   "were",
                    "to",   "at", "of",      "by",   "only", "just",  "have", "had",   "get",  "set",   "goes",
                    "it",   "as", "much",    "many", "with", "say",   "be",   "can",   "than", "there", "all",
                    "gets", "go", "suppose", "in",   "and",  "about", "will", "would", "does", "do"};
    WordTable<std::string> spellings{
        {"utilization", "utilisation"}, {"capex", "budget"}, {"colo", "colocation"}, {"pricing", "price"}};
    /// In a value, each stands for what the parameter table reads.
    WordTable<std::string> inValues{{"a", "1"},          {"an", "1"},        {"one", "1"},        {"two", "2"},
                                    {"three", "3"},      {"four", "4"},      {"five", "5"},       {"six", "6"},
                                    {"seven", "7"},      {"eight", "8"},     {"nine", "9"},       {"ten", "10"},
                                    {"eleven", "11"},    {"twelve", "12"},   {"eighteen", "18"},  {"thousand", "k"},
                                    {"million", "M"},    {"billion", "B"},   {"percent", "%"},    {"megawatt", "MW"},
                                    {"megawatts", "MW"}, {"kilowatt", "kW"}, {"kilowatts", "kW"}, {"on", "yes"},
                                    {"off", "no"},       {"true", "yes"},    {"false", "no"}};
    /// A value that multiplies the input.
    WordTable<double> factors{{"doubles", 2}, {"double", 2},   {"doubled", 2}, {"twice", 2},      {"triples", 3},
                              {"triple", 3},  {"tripled", 3},  {"trebles", 3}, {"quadruples", 4}, {"halves", 0.5},
                              {"halve", 0.5}, {"halved", 0.5}, {"half", 0.5}};
    /// With "to", these mean nothing. Without it, the value is a change.
    WordSet rises{"rise",      "rises",  "rose", "raise",  "grow",  "grows", "grew",  "up",     "increase", "increases",
                  "increased", "higher", "more", "longer", "jumps", "slips", "later", "extend", "extended"};
    WordSet falls{"fall",  "falls", "fell",  "drop",    "drops",   "dropped", "down",    "decrease", "decreases", "cut",
                  "lower", "less",  "fewer", "shorter", "earlier", "sooner",  "shrinks", "reduce",   "reduced"};
    WordTable<TypedWords> saidOtherwise{{"cheaper", {"price", "lower"}}, {"expensive", {"price"}}};

    /// What a board calls the figures that many inputs make up. One that the design lacks gives way to the next.
    std::vector<std::pair<TypedWords, std::vector<ScaledFigure>>> figures{
        {{"demand", "work", "workload", "usage", "need", "volume", "jobs"}, {ScaledFigure::Work}},
        {{"traffic", "load", "requests", "users", "customers"}, {ScaledFigure::Traffic, ScaledFigure::Work}},
        {{"tokens"}, {ScaledFigure::Tokens, ScaledFigure::Traffic}},
        {{"training tokens", "training data"}, {ScaledFigure::Tokens}},
        {{"rent", "rental", "renting", "rent price", "rental price", "rental cost", "rental rate", "renting price",
          "renting cost", "rent cost", "gpu rent", "cloud", "cloud price", "cloud cost"},
         {ScaledFigure::Rent}},
        {{"price", "hardware price", "hardware cost", "gpu price", "gpu cost", "server price", "server cost",
          "node price", "purchase price", "price hardware", "price gpu", "cost hardware", "cost gpu"},
         {ScaledFigure::HardwarePrices}}};
    /// What it calls single inputs.
    std::vector<std::pair<TypedWords, std::string>> inputs{
        {{"electricity", "electricity price", "electricity cost", "energy", "energy price", "energy cost",
          "power price", "power cost", "price electricity", "cost electricity", "price power", "cost power"},
         "economics.electricity_price"},
        {{"budget", "capital", "capital budget"}, "limits.budget"},
        {{"deadline"}, "limits.deadline"},
        {{"power"}, "limits.power"},
        {{"life", "lifetime", "hardware life", "useful life", "gpu life", "hardware lasts", "gpus last",
          "depreciation"},
         "economics.life"},
        {{"interest", "interest rate", "cost capital", "wacc"}, "economics.discount_rate"},
        {{"resale", "resale value"}, "economics.residual_value"},
        {{"lead time", "delivery", "delivery takes", "delivery time"}, "economics.purchase_lead_time"}};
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
        // A plural is the same word.
        if (word.size() > 3 && word.ends_with('s') && !word.ends_with("ss")) {
            word.pop_back();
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

/// A value that is given against the present one.
struct TypedChange {
    double factor = 1;
    /// What is added, in the input's unit, and its sign. Empty for a factor.
    std::string amount;
    double sign = 1;
};

/// Of "20%", "half" or "a third".
std::optional<double> typedShareOf(TypedWords words) {
    takeWords(words, questionGrammar().fillers);
    if (const auto named = questionGrammar().shares.find(lowered(spacedWords(words)));
        named != questionGrammar().shares.end()) {
        return named->second < 1 ? std::optional(named->second) : std::nullopt;
    }
    const std::string value = typedValueOf(words);
    const auto share = parseQuantity(value, Unit::Share);
    return value.ends_with('%') && share && *share > 0 ? std::optional(*share) : std::nullopt;
}

/// Of "doubles", "3x" or "three times".
std::optional<double> typedFactorOf(const std::string& value) {
    std::string number = lowered(value);
    if (const auto named = questionGrammar().factors.find(number); named != questionGrammar().factors.end()) {
        return named->second;
    }
    for (const std::string_view times : {"times", "fold", "x", "×"}) {
        if (number.starts_with(times) || number.ends_with(times)) {
            number.erase(number.find(times), times.size());
            const auto factor = parseQuantity(number, Unit::None);
            return factor && *factor > 0 ? std::optional(*factor) : std::nullopt;
        }
    }
    return std::nullopt;
}

/// `sign` is that of a word such as "rises", or zero if there was none. Empty if the words give a plain value.
std::optional<TypedChange> changeOf(WordSpan words, double sign) {
    TypedWords plain(words.begin(), words.end());
    if (!plain.empty() && plain.back().ends_with('%') && sign == 0 &&
        (plain.front().starts_with('+') || plain.front().starts_with('-'))) {
        sign = plain.front().starts_with('+') ? 1 : -1;
        plain.front().erase(0, 1);
    }
    if (const auto share = typedShareOf(plain); share && sign != 0) {
        return TypedChange{toDigits(1 + sign * *share, 12)};
    }
    const std::string value = typedValueOf(plain);
    if (const auto factor = typedFactorOf(value)) {
        return TypedChange{sign < 0 ? 1 / *factor : *factor};
    }
    return sign == 0 || value.empty() ? std::nullopt : std::optional(TypedChange{1, value, sign});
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
    // A bare number would be taken as seconds, watts or bytes, which nobody in a boardroom means.
    const bool needsUnit =
        parameter.unit != Unit::None && parameter.unit != Unit::Share && parameter.unit != Unit::Currency;
    if (needsUnit && isBareNumber(value) && value != "0" && parseQuantity(value, Unit::None)) {
        return fail("give its unit, as in {}", exampleOf(parameter.unit));
    }
    return parseInput(design, view, value);
}

/// Requires a number.
Result<Value> readChangeFor(const Design& design, const ParameterView& view, const TypedChange& change) {
    double value = std::get<double>(view.value());
    if (value == 0 && (change.amount.empty() || !view.parameter->zeroMeans.empty())) {
        return fail("it has no figure now, so give one");
    }
    if (!change.amount.empty()) {
        Result<Value> amount = readValueFor(design, view, change.amount);
        if (!amount) {
            return amount;
        }
        value += change.sign * std::get<double>(*amount);
    }
    value = toDigits(value * change.factor, 12);
    if (value <= 0) {
        return fail("that would leave nothing");
    }
    return view.parse(
        exactText(view.parameter->kind == ValueKind::WholeNumber ? std::ceil(value) : value, view.unit()));
}

/// One way to part the typed words into a name and a value.
struct NameAndValue {
    TypedWords name;
    std::string value;
    std::optional<TypedChange> change;
    /// The paths of the inputs that a board means by the name, the likeliest first.
    WordSpan meant;
};

void addPartings(std::vector<NameAndValue>& partings, WordSpan all, double sign) {
    constexpr std::size_t mostWordsInAValue = 4;
    for (std::size_t inValue = 0; inValue <= std::min(all.size(), mostWordsInAValue); ++inValue) {
        // The value stands at the end, or else before the name, as in "only 40 racks".
        for (std::size_t after = 0; after + inValue <= all.size() && (after == 0 || inValue > 0); ++after) {
            const WordSpan before = all.first(all.size() - after - inValue);
            const WordSpan value = all.subspan(before.size(), inValue);
            if (after == 0 || nameWordsOf(spacedWords(before)).empty() ||
                nameWordsOf(spacedWords(all.last(after))).empty()) {
                partings.push_back({nameWordsOf(spacedWords(before) + ' ' + spacedWords(all.last(after))),
                                    typedValueOf(value), changeOf(value, sign)});
            }
        }
    }
}

std::vector<NameAndValue> partingsOf(std::string_view typed) {
    if (const std::size_t equals = typed.rfind('='); equals != std::string_view::npos) {
        const TypedWords value = typedWordsOf(typed.substr(equals));
        return {{nameWordsOf(typed.substr(0, equals)), typedValueOf(value), changeOf(value, 0)}};
    }
    const QuestionGrammar& grammar = questionGrammar();
    TypedWords words = typedWordsOf(typed);
    std::vector<NameAndValue> partings;
    // "Up" and "down" may be part of a label.
    addPartings(partings, words, 0);
    for (const auto& [word, meaning] : grammar.saidOtherwise) {
        if (takeWords(words, {word})) {
            const auto figure = std::ranges::find_if(
                words, [](const std::string& each) { return typedShareOf({each}) || isBareNumber(each); });
            words.insert(figure, meaning.begin(), meaning.end());
        }
    }
    const bool rises = takeWords(words, grammar.rises);
    if (rises != takeWords(words, grammar.falls)) {
        const double sign = rises ? 1 : -1;
        const bool isToAValue = takeWords(words, {"to"});
        addPartings(partings, words, isToAValue ? 0 : sign);
    }
    return partings;
}

/// Empty if the name is not that of such a figure.
std::optional<ScaledFigure> figureNamed(const Design& design, const TypedWords& name) {
    for (const auto& [names, figures] : questionGrammar().figures) {
        if (std::ranges::count(names, name, nameWordsOf) > 0) {
            return *std::find_if(figures.begin(), figures.end() - 1,
                                 [&](ScaledFigure each) { return inputsOf(design, each).has_value(); });
        }
    }
    return std::nullopt;
}

/// Empty if a single input may be meant, as it is by "rent $3".
std::optional<QuestionGuess> readScaling(const Design& design, std::span<const NameAndValue> partings) {
    constexpr double mostFactor = 100;
    std::optional<QuestionGuess> unfinished;
    for (const auto& [name, value, change, meant] : partings) {
        // "Demand at 80%" is a factor too.
        const auto factor = change && change->amount.empty() ? change->factor : typedShareOf({value});
        const std::optional<ScaledFigure> figure = figureNamed(design, name);
        if (factor && (figure || name == TypedWords{"gpu"}) && (*factor <= 0 || *factor > mostFactor)) {
            return QuestionGuess{.fault = fmt::format("the factor must be above 0 and at most {}", mostFactor)};
        }
        if (factor && figure) {
            const auto paths = inputsOf(design, *figure);
            return paths ? QuestionGuess{ScaleQuestion{*figure, *factor}}
                         : QuestionGuess{.fault = paths.error().message};
        }
        if (factor && name == TypedWords{"gpu"}) {
            return QuestionGuess{PurchaseQuestion{*factor}};
        }
        if (factor && name == TypedWords{"cost"}) {
            return QuestionGuess{.fault = "say which cost: hardware prices, rent or electricity"};
        }
        const bool hasFigure = value.empty() || std::isdigit(static_cast<unsigned char>(value.front())) != 0;
        if (figure == ScaledFigure::Work && hasFigure) {
            unfinished = {.fault = "say by how much, as in “demand doubles” or “the work grows by half”"};
        }
    }
    return unfinished;
}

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
    const TypedWords words = typedWordsOf(typed);
    std::vector<NameAndValue> partings = partingsOf(typed);
    std::optional<QuestionGuess> phrase = readSlip(words);
    phrase = phrase ? phrase : readPurchase(words);
    phrase = phrase ? phrase : readScaling(m_design, partings);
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
