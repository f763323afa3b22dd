#include "models/decision/whatif/TypedValues.h"

#include "models/core/QuantityText.h"
#include "models/core/Text.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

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

} // namespace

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

} // namespace scalewright
