#include "models/schema/ValueText.h"

#include "models/core/QuantityText.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>

namespace scalewright {
namespace {

constexpr Count longestText = 4000;
constexpr Count longestPicture = 1'000'000;
constexpr std::size_t longestId = 100;

/// Commas, semicolons and spaces part the words, except beside a colon, which joins the parts of one.
std::vector<std::string> splitNames(std::string_view text) {
    std::vector<std::string> names;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of(",; "), text.size());
        const std::string_view word = text.substr(0, end);
        if (!names.empty() && (names.back().ends_with(':') || word.starts_with(':'))) {
            names.back() += word;
        } else if (!word.empty()) {
            names.emplace_back(word);
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return names;
}

/// Zero leaves the start of work to the deliveries, so its earliest start is stored as its least value.
constexpr std::string_view atOnceWords = "at once";

bool isStartOfWork(const Parameter& parameter) {
    return parameter.isFromStartDate && parameter.key.ends_with("start");
}

std::string numberText(const Parameter& parameter, double number, Currency currency) {
    return parameter.isYear ? fmt::format("{}", number) : exactText(number, {parameter.unit, currency});
}

Result<> checkNumber(const Parameter& parameter, double number, Currency currency) {
    if (number == 0 && !parameter.zeroMeans.empty()) {
        return {};
    }
    const auto shown = [&](double value) { return numberText(parameter, value, currency); };
    if (!std::isfinite(number)) {
        return fail("must be a finite number");
    }
    if (number < parameter.min) {
        return fail("must be at least {}, not {}", shown(parameter.min), shown(number));
    }
    if (number > parameter.max) {
        return fail("must be at most {}, not {}", shown(parameter.max), shown(number));
    }
    if (parameter.kind == ValueKind::WholeNumber && number != std::floor(number)) {
        return fail("must be a whole number, not {}", shown(number));
    }
    return {};
}

Result<> checkChoice(const Parameter& parameter, const std::string& key) {
    if (std::ranges::count(parameter.choices, key, &Choice::key) > 0) {
        return {};
    }
    std::vector<std::string> keys;
    std::ranges::transform(parameter.choices, std::back_inserter(keys), &Choice::key);
    std::erase(keys, "");
    return fail("'{}' is not one of {}", excerpt(key), fmt::join(keys, ", "));
}

Result<> checkText(const Parameter& parameter, const std::string& text) {
    if (const Count longest = parameter.kind == ValueKind::Picture ? longestPicture : longestText;
        std::ssize(text) > longest) {
        return fail("is longer than {} bytes", countText(longest));
    }
    if (parameter.kind == ValueKind::Date && !text.empty() && !parseDate(text)) {
        return fail("'{}' is not a date; write it as YYYY-MM-DD", excerpt(text));
    }
    return parameter.kind == ValueKind::Choice ? checkChoice(parameter, text) : Result<>();
}

Result<> checkNames(const Parameter& parameter, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        if (Result<> chosen = parameter.choices.empty() ? Result<>() : checkChoice(parameter, name); !chosen) {
            return chosen;
        }
        if (const auto fault = parameter.faultIn ? parameter.faultIn(name) : std::nullopt) {
            return fail("cannot take '{}'; {}", excerpt(name), *fault);
        }
        if (!parameter.faultIn && !isValidId(name)) {
            return fail("cannot take '{}'; a name is made of letters, digits, '-' and '_'", excerpt(name));
        }
    }
    return {};
}

/// Much of the world writes 380.000 for 380,000. Such a figure is refused where thousands are as likely as decimals:
/// in counts, amounts of money, watts and hours.
Result<> checkDecimalPoint(const Parameter& parameter, std::string_view text, Currency currency) {
    constexpr std::string_view digits = "0123456789";
    const std::size_t start = std::min(text.find_first_of(digits), text.size());
    const std::string_view number = text.substr(start, text.find_first_not_of("0123456789.,e", start) - start);
    const std::size_t point = number.find_first_not_of(digits);
    if (point < 1 || point > 3 || number.size() != point + 4 || number.rfind('.') != point || number[0] == '0' ||
        number.find_first_not_of(digits, point + 1) != std::string_view::npos) {
        return {};
    }
    const std::string_view after = trimmed(text.substr(start + number.size()));
    const bool isUnscaled = parseQuantity(fmt::format("1 {}", after), {parameter.unit, currency}) == 1.0;
    const bool isMoney = parameter.unit == Unit::Currency && (!parameter.isTariff || number.ends_with('0'));
    const bool mayBeThousands =
        after == "h" ||
        (isUnscaled && (isMoney || parameter.kind == ValueKind::WholeNumber || parameter.unit == Unit::Power));
    if (!mayBeThousands) {
        return {};
    }
    return fail("the point in '{0}' may group thousands; write {1},{2} for thousands, or {1}.{2}0 for decimals",
                excerpt(text), number.substr(0, point), number.substr(point + 1));
}

Result<Value> readValue(const Parameter& parameter, std::string_view text, Currency currency) {
    if (parameter.kind == ValueKind::Names) {
        return splitNames(text);
    }
    if (!parameter.isNumber()) {
        const auto choice = std::ranges::find_if(
            parameter.choices, [&](const Choice& candidate) { return sameIgnoringCase(candidate.key, text); });
        return choice == parameter.choices.end() ? std::string(text) : choice->key;
    }
    if (!parameter.zeroMeans.empty() && (text.empty() || sameIgnoringCase(text, parameter.zeroMeans))) {
        return 0.0;
    }
    if (isStartOfWork(parameter) && sameIgnoringCase(text, atOnceWords)) {
        return parameter.min;
    }
    const auto bare = parseQuantity(text, Unit::None);
    const bool needsUnit = parameter.unit == Unit::Time || parameter.unit == Unit::LinkSpeed ||
                           parameter.unit == Unit::DataRate || parameter.unit == Unit::Power;
    if (needsUnit && bare && *bare != 0 && std::isdigit(static_cast<unsigned char>(text.back())) != 0) {
        return fail("'{}' needs a unit, as in {}", text, exampleOf(parameter.unit));
    }
    const auto number = parseQuantity(text, {parameter.unit, currency});
    // A budget of zero would be stored as "no limit", which is its opposite.
    if (number == 0.0 && parameter.unit == Unit::Currency && !parameter.zeroMeans.empty()) {
        return fail("0 is ambiguous; write “{}”, or an amount from {}", parameter.zeroMeans,
                    exactText(parameter.min, {parameter.unit, currency}));
    }
    return number;
}

Result<Value> readCheckedValue(const Parameter& parameter, std::string_view typed, Currency currency) {
    return readValue(parameter, trimmed(typed), currency).and_then([&](const Value& value) {
        return checkValue(parameter, value, currency).map([&] { return value; });
    });
}

} // namespace

Result<Value> parseValue(const Parameter& parameter, std::string_view typed, Currency currency) {
    if (parameter.kind == ValueKind::Number && parameter.key.ends_with("oversubscription") &&
        trimmed(typed).ends_with(":1")) {
        typed = typed.substr(0, typed.rfind(':'));
    }
    const Result<> isClear = parameter.isNumber() ? checkDecimalPoint(parameter, trimmed(typed), currency) : Result<>();
    return isClear.and_then([&] { return readCheckedValue(parameter, typed, currency); });
}

Result<Value> parseStoredValue(const Parameter& parameter, std::string_view text, Currency currency) {
    const auto value = readCheckedValue(parameter, text, currency);
    return value && valueText(parameter, *value, currency) == text ? value : parseValue(parameter, text, currency);
}

Result<> checkValue(const Parameter& parameter, const Value& value, Currency currency) {
    if (parameter.isNumber()) {
        const auto* number = std::get_if<double>(&value);
        return number ? checkNumber(parameter, *number, currency) : fail("must be a number");
    }
    if (parameter.kind == ValueKind::Names) {
        const auto* names = std::get_if<std::vector<std::string>>(&value);
        return names ? checkNames(parameter, *names) : fail("must be a list, with each entry in quotes");
    }
    const auto* text = std::get_if<std::string>(&value);
    return text ? checkText(parameter, *text) : fail("must be text, in quotes");
}

std::string valueText(const Parameter& parameter, const Value& value, Currency currency) {
    if (const auto* number = std::get_if<double>(&value)) {
        if (isStartOfWork(parameter) && *number == parameter.min) {
            return std::string(atOnceWords);
        }
        const bool isSpecial = *number == 0 && !parameter.zeroMeans.empty();
        return isSpecial ? std::string(parameter.zeroMeans) : numberText(parameter, *number, currency);
    }
    if (const auto* names = std::get_if<std::vector<std::string>>(&value)) {
        return fmt::format("{}", fmt::join(*names, ", "));
    }
    return std::get<std::string>(value);
}

std::optional<std::chrono::sys_days> parseDate(std::string_view text) {
    if (text.size() != 10 || text[4] != '-' || text[7] != '-') {
        return std::nullopt;
    }
    const auto field = [&](std::size_t at, std::size_t length) {
        unsigned number = 0;
        const char* end = text.data() + at + length;
        return std::from_chars(text.data() + at, end, number).ptr == end ? number : 0;
    };
    const std::chrono::year_month_day date{std::chrono::year(static_cast<int>(field(0, 4))),
                                           std::chrono::month(field(5, 2)), std::chrono::day(field(8, 2))};
    return date.ok() && field(0, 4) > 0 ? std::optional<std::chrono::sys_days>(date) : std::nullopt;
}

std::string dateText(std::chrono::sys_days date) {
    constexpr std::array months{"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    const std::chrono::year_month_day parts(date);
    return fmt::format("{} {} {}", static_cast<unsigned>(parts.day()),
                       months.at(static_cast<unsigned>(parts.month()) - 1), static_cast<int>(parts.year()));
}

bool isValidId(std::string_view id) {
    return !id.empty() && id.size() <= longestId && std::ranges::all_of(id, [](unsigned char letter) {
        return letter < 0x80 && (std::isalnum(letter) != 0 || letter == '-' || letter == '_');
    });
}

} // namespace scalewright
