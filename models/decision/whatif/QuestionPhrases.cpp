#include "models/decision/whatif/QuestionPhrases.h"

#include "models/core/QuantityText.h"
#include "models/core/Text.h"

namespace scalewright {
namespace {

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

} // namespace

std::optional<QuestionGuess> readPhrase(const Design& design, std::string_view typed,
                                        std::span<const NameAndValue> partings) {
    const TypedWords words = typedWordsOf(typed);
    std::optional<QuestionGuess> phrase = readSlip(words);
    phrase = phrase ? phrase : readPurchase(words);
    return phrase ? phrase : readScaling(design, partings);
}

} // namespace scalewright
