#pragma once

#include "models/core/Units.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace scalewright {

/// A three-letter ISO 4217 code, such as "EUR".
class Currency {
public:
    /// Amounts are read before the code is validated, so a mistyped code is kept too, for messages to quote.
    constexpr explicit Currency(std::string_view code)
        : m_length(static_cast<std::uint8_t>(std::min(code.size(), longestCode))) {
        std::copy_n(code.begin(), m_length, m_code.begin());
    }

    constexpr std::string_view code() const { return {m_code.data(), m_length}; }

    bool operator==(const Currency&) const = default;

private:
    static constexpr std::size_t longestCode = 15;

    std::array<char, longestCode> m_code{};
    std::uint8_t m_length;
};

/// The ISO 4217 code for "no currency", for values that are never money.
inline constexpr Currency noCurrency{"XXX"};

/// A unit with all that is needed to read or write it as text. For money, that includes the currency.
class TextUnit {
public:
    constexpr TextUnit() = default;
    constexpr TextUnit(Unit unit, Currency currency) : m_unit(unit), m_currency(currency) {}

    /// Converts a constant unit other than money. Money, or a unit that is known only at run time, does not compile.
    consteval TextUnit(Unit unit) : m_unit(unit) {
        if (unit == Unit::Currency) {
            throw std::invalid_argument("money needs its currency");
        }
    }

    constexpr Unit unit() const { return m_unit; }
    constexpr Currency currency() const { return m_currency; }

    constexpr bool operator==(Unit other) const { return m_unit == other; }

private:
    Unit m_unit = Unit::None;
    Currency m_currency = noCurrency;
};

} // namespace scalewright
