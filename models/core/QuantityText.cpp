#include "models/core/QuantityText.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <map>
#include <optional>
#include <ranges>
#include <utility>
#include <vector>

namespace scalewright {
namespace {

struct Scale {
    std::string_view symbol;
    double factor;
};

std::string currencySign(Currency currency) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> signs{
        {{"USD", "$"}, {"EUR", "€"}, {"GBP", "£"}, {"JPY", "¥"}, {"INR", "₹"}}};
    const auto* known = std::ranges::find(signs, currency.code(), [](const auto& each) { return each.first; });
    return known == signs.end() ? std::string(currency.code()) + " " : std::string(known->second);
}

/// Removes the currency's sign or code from either end of an amount.
std::string_view withoutCurrency(std::string_view amount, Currency currency) {
    for (const std::string& mark : {std::string(currency.code()), currencySign(currency)}) {
        if (amount.starts_with(mark)) {
            return trimmed(amount.substr(mark.size()));
        }
        if (amount.ends_with(mark)) {
            return trimmed(amount.substr(0, amount.size() - mark.size()));
        }
    }
    return amount;
}

struct UnitSpelling {
    /// The scales that are written, in ascending order. The aliases are only read.
    std::vector<Scale> shown;
    std::vector<Scale> aliases;
    std::string_view example;
};

const UnitSpelling& spellingOf(Unit unit) {
    // clang-format off
    static const std::vector<Scale> magnitudes{{"", 1}, {"k", 1e3}, {"M", 1e6}, {"B", 1e9}, {"T", 1e12}};
    static const std::map<Unit, UnitSpelling> spellings{
        {Unit::None, {magnitudes, {{"G", 1e9}}, "8, 1,024 or 2.5M"}},
        {Unit::Currency, {magnitudes, {{"bn", 1e9}}, "$310k"}},
        {Unit::Share, {{{"%", 0.01}}, {}, "35% or 0.35"}},
        {Unit::Time, {{{"ns", 1e-9}, {"µs", 1e-6}, {"ms", 1e-3}, {"s", 1}, {"min", 60}, {"h", 3600}, {"days", 86400},
                       {"years", year.value}},
                      {{"us", 1e-6}, {"μs", 1e-6}, {"sec", 1}, {"second", 1}, {"seconds", 1}, {"minute", 60},
                       {"minutes", 60}, {"hr", 3600}, {"hour", 3600}, {"hours", 3600}, {"d", 86400}, {"day", 86400},
                       {"week", 604800}, {"weeks", 604800}, {"month", year.value / 12}, {"months", year.value / 12},
                       {"y", year.value}, {"year", year.value}},
                      "5 us, 4 h or 270 days"}},
        {Unit::Data, {{{"B", 1}, {"kB", 1e3}, {"MB", 1e6}, {"GB", 1e9}, {"TB", 1e12}, {"PB", 1e15}},
                      {{"KiB", 0x1p10}, {"MiB", 0x1p20}, {"GiB", 0x1p30}, {"TiB", 0x1p40}, {"bytes", 1}},
                      "2 GB or 16 MiB"}},
        {Unit::DataRate, {{{"B/s", 1}, {"kB/s", 1e3}, {"MB/s", 1e6}, {"GB/s", 1e9}, {"TB/s", 1e12}},
                          {{"MiB/s", 0x1p20}, {"GiB/s", 0x1p30}, {"GBps", 1e9}}, "50 GB/s or 400 Gb/s"}},
        {Unit::LinkSpeed, {{{"b/s", 1}, {"kb/s", 1e3}, {"Mb/s", 1e6}, {"Gb/s", 1e9}, {"Tb/s", 1e12}},
                           {{"Mbps", 1e6}, {"Gbps", 1e9}, {"gbps", 1e9}, {"Tbps", 1e12}, {"Mbit/s", 1e6},
                            {"Gbit/s", 1e9}, {"Tbit/s", 1e12}}, "400 Gb/s or 50 GB/s"}},
        {Unit::Work, {{{"FLOP", 1}, {"MFLOP", 1e6}, {"GFLOP", 1e9}, {"TFLOP", 1e12}, {"PFLOP", 1e15}, {"EFLOP", 1e18},
                       {"ZFLOP", 1e21}},
                      {{"G", 1e9}, {"T", 1e12}, {"P", 1e15}, {"E", 1e18}, {"GFLOPs", 1e9}, {"TFLOPs", 1e12},
                       {"PFLOPs", 1e15}, {"EFLOPs", 1e18}}, "1.2 EFLOP or 3e15"}},
        {Unit::WorkRate, {{{"FLOP/s", 1}, {"GFLOP/s", 1e9}, {"TFLOP/s", 1e12}, {"PFLOP/s", 1e15}, {"EFLOP/s", 1e18}},
                          {{"GFLOPS", 1e9}, {"TFLOPS", 1e12}, {"PFLOPS", 1e15}, {"EFLOPS", 1e18}}, "989 TFLOP/s"}},
        {Unit::Power, {{{"W", 1}, {"kW", 1e3}, {"MW", 1e6}, {"GW", 1e9}}, {}, "700 W or 10.2 kW"}},
        {Unit::Length, {{{"m", 1}, {"km", 1e3}}, {}, "30 m"}},
        {Unit::Mass, {{{"kg", 1}}, {{"t", 1e3}, {"lb", 0.45359237}, {"lbs", 0.45359237}}, "1,200 kg"}}};
    // clang-format on
    return spellings.at(unit);
}

std::optional<double> ownFactor(std::string_view symbol, Unit unit) {
    // Case distinguishes bits from bytes. A size that is all in lower case, such as "2 gb", is still read as bytes.
    const auto lower = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
    const bool isRate = unit == Unit::DataRate || unit == Unit::LinkSpeed;
    const bool looksLikeBits = unit == Unit::Data && (symbol == "Mb" || symbol == "Gb" || symbol == "Tb");
    const UnitSpelling& spelling = spellingOf(unit);
    for (const auto* scales : {&spelling.shown, &spelling.aliases}) {
        for (const Scale& scale : *scales) {
            if (scale.symbol == symbol ||
                (!isRate && !looksLikeBits && std::ranges::equal(scale.symbol, symbol, {}, lower, lower))) {
                return scale.factor;
            }
        }
    }
    return std::nullopt;
}

std::optional<double> factorOf(std::string_view symbol, Unit unit) {
    if (symbol.empty()) {
        return 1;
    }
    if (const auto own = ownFactor(symbol, unit)) {
        return own;
    }
    if (unit == Unit::LinkSpeed) {
        const auto inBytes = ownFactor(symbol, Unit::DataRate);
        return inBytes ? *inBytes * 8 : ownFactor(std::string(symbol) + "b/s", unit); // "400G"
    }
    const auto inBits = unit == Unit::DataRate ? ownFactor(symbol, Unit::LinkSpeed) : std::nullopt;
    return inBits ? std::optional(*inBits / 8) : std::nullopt;
}

/// Drops the commas of "1,024". Any other comma stays, and fails the parse.
std::string withoutThousandsCommas(std::string_view text) {
    const auto digitAt = [&](std::size_t at) { return at < text.size() && text[at] >= '0' && text[at] <= '9'; };
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool groupsDigits = text[at] == ',' && at > 0 && digitAt(at - 1) && plain != "0" &&
                                  plain.find('.') == std::string::npos && digitAt(at + 1) && digitAt(at + 2) &&
                                  digitAt(at + 3) && !digitAt(at + 4);
        if (!groupsDigits) {
            plain += text[at];
        }
    }
    for (const std::string_view fixedSpace : {"\u00a0", "\u202f"}) {
        for (auto at = plain.find(fixedSpace); at != std::string::npos; at = plain.find(fixedSpace)) {
            plain.replace(at, fixedSpace.size(), " ");
        }
    }
    return plain;
}

std::string withThousandsCommas(std::string number) {
    const std::size_t first = number.starts_with('-') ? 1 : 0;
    for (std::size_t at = std::min(number.find_first_of(".e"), number.size()); at > first + 3; at -= 3) {
        number.insert(at - 3, ",");
    }
    return number;
}

std::string threeDigitText(double value) {
    return withThousandsCommas(fmt::format("{}", toDigits(value, 3)));
}

Scale scaleFor(double value, Unit unit) {
    const std::vector<Scale>& scales = spellingOf(unit).shown;
    if (value == 0 && unit == Unit::Time) {
        return {"s", 1};
    }
    if (value == year.value && unit == Unit::Time) {
        return {"year", year.value};
    }
    Scale chosen = scales.front();
    for (const Scale& scale : scales) {
        // "90 s", "36 h" and "400 days" read better than their fractions of the next unit.
        const double threshold = unit == Unit::Time && scale.factor > 1 ? 2 : 1;
        if (toDigits(std::abs(value) / scale.factor, 3) >= threshold) {
            chosen = scale;
        }
    }
    return chosen;
}

std::string withSymbol(std::string_view number, const Scale& scale, TextUnit unit) {
    if (unit == Unit::Currency) {
        const bool negative = number.starts_with('-');
        return fmt::format("{}{}{}{}", negative ? "-" : "", currencySign(unit.currency()),
                           number.substr(negative ? 1 : 0), scale.symbol);
    }
    return fmt::format("{}{}{}", number, unit == Unit::None || unit == Unit::Share ? "" : " ", scale.symbol);
}

std::string binaryText(double value, const std::vector<std::string_view>& suffixes) {
    std::size_t step = 0;
    for (; value >= 1024 && step + 1 < suffixes.size(); ++step) {
        value /= 1024;
    }
    return fmt::format("{}{}", threeDigitText(value), suffixes[step]);
}

} // namespace

double toDigits(double value, int digits) {
    const std::string rounded = fmt::format("{:.{}e}", value, digits - 1);
    std::from_chars(rounded.data(), rounded.data() + rounded.size(), value);
    return value;
}

Result<double> parseQuantity(std::string_view text, TextUnit unit) {
    const std::string plain = withoutThousandsCommas(trimmed(text));
    std::string_view rest = unit == Unit::Currency ? withoutCurrency(plain, unit.currency()) : plain;
    if (rest.starts_with('+')) {
        rest = trimmed(rest.substr(1));
    }
    double number = 0;
    const auto [end, status] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
    const std::string_view symbol = trimmed(rest.substr(static_cast<std::size_t>(end - rest.data())));
    if (status == std::errc() && symbol.starts_with(',')) {
        return fail("'{}' has a comma that does not group thousands; write decimals with a point", excerpt(text));
    }
    const auto factor = status == std::errc() ? factorOf(symbol, unit.unit()) : std::nullopt;
    if (!factor || !std::isfinite(number * *factor)) {
        return fail("cannot read '{}'; write it like {}", excerpt(text),
                    unit == Unit::Currency ? fmt::format("{0}310k or {0}2.50, in {1}, the design's catalog.currency",
                                                         currencySign(unit.currency()), unit.currency().code())
                                           : std::string(exampleOf(unit.unit())));
    }
    // Rounding drops the product's binary noise, so that "0.8 us" and "800 ns" are the same value.
    return *factor == 1 ? number : toDigits(number * *factor, 15);
}

std::string exactText(double value, TextUnit unit) {
    const auto written = [&](const Scale& scale, int digits) -> std::optional<std::string> {
        std::string number = fmt::format("{}", toDigits(value / scale.factor, digits));
        if (unit == Unit::Currency && scale.factor == 1 && number.size() > 2 && number[number.size() - 2] == '.') {
            number += '0';
        }
        const std::string text = withSymbol(withThousandsCommas(number), scale, unit);
        return parseQuantity(text, unit) == value ? std::optional(text) : std::nullopt;
    };
    const bool isPlainNumber = (unit == Unit::None || unit == Unit::Currency) && std::abs(value) < 1e6;
    const Scale usual = isPlainNumber ? Scale{"", 1} : scaleFor(value, unit.unit());

    // The usual unit may leave a long fraction where another is round: 6,335 h, 16 MiB.
    std::vector<Scale> candidates{usual};
    if (unit == Unit::Time && value >= month.value && std::fmod(value, month.value / 2) == 0 &&
        std::fmod(value, year.value) != 0) {
        candidates.insert(candidates.begin(), {value == month.value ? "month" : "months", month.value});
    }
    if (unit == Unit::Data) {
        constexpr std::array<Scale, 3> binary{
            {{"GiB", gibibyte.value}, {"MiB", mebibyte.value}, {"KiB", kibibyte.value}}};
        std::ranges::copy_if(binary, std::back_inserter(candidates),
                             [&](const Scale& scale) { return value >= scale.factor; });
    }
    const std::vector<Scale>& shown = spellingOf(unit.unit()).shown;
    std::ranges::copy_if(std::views::reverse(shown), std::back_inserter(candidates), [&](const Scale& scale) {
        return scale.factor < usual.factor && (unit == Unit::Time || scale.factor == 1);
    });
    for (const int digits : {5, 15}) {
        for (const Scale& scale : candidates) {
            const bool isLongCount = digits > 5 && unit == Unit::None && scale.factor > 1;
            if (const auto text = isLongCount ? std::nullopt : written(scale, digits)) {
                return *text;
            }
        }
    }
    const auto base = std::ranges::find(shown, 1.0, &Scale::factor);
    const std::string number = fmt::format("{}", value);
    return base == shown.end() ? number : withSymbol(number, *base, unit);
}

std::string_view exampleOf(Unit unit) {
    return spellingOf(unit).example;
}

double displayScaleOf(double value, Unit unit) {
    return scaleFor(value, unit).factor;
}

std::string roundedText(double value, TextUnit unit) {
    if (unit == Unit::Time && value > month.value && value < year.value && std::fmod(value, month.value) == 0) {
        return fmt::format("{:.0f} months", value / month.value);
    }
    const Scale scale = unit == Unit::None && std::abs(value) < 1e6 ? Scale{"", 1} : scaleFor(value, unit.unit());
    const double scaled = value / scale.factor;
    const bool isCents = unit == Unit::Currency && scale.factor == 1 && std::abs(value) >= 0.1 &&
                         std::abs(value) < 100 && std::llround(100 * value) % 100 != 0;
    return withSymbol(isCents ? fmt::format("{:.2f}", scaled) : threeDigitText(scaled), scale, unit);
}

std::string countText(Count count) {
    return withThousandsCommas(std::to_string(count));
}

std::string counted(Count count, std::string_view singular, std::string_view plural) {
    const std::string several = plural.empty() ? std::string(singular) + "s" : std::string(plural);
    return fmt::format("{} {}", countText(count), count == 1 ? singular : several);
}

std::string binaryCountText(double count) {
    return binaryText(count, {"", "k", "M"});
}

std::string binarySizeText(Bytes size) {
    return binaryText(size.value, {" B", " KiB", " MiB", " GiB", " TiB"});
}

std::string wholeMoneyText(Money amount, Currency currency) {
    return withSymbol(withThousandsCommas(fmt::format("{:.0f}", amount.value)), {"", 1}, {Unit::Currency, currency});
}

} // namespace scalewright
