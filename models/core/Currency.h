#pragma once

#include "models/core/Units.h"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string_view>

namespace scalewright {

/// A three-letter ISO 4217 code, such as "EUR".
class Currency {
public:
    constexpr explicit Currency(std::string_view code) {
        std::copy_n(code.begin(), std::min(code.size(), m_code.size()), m_code.begin());
    }

    constexpr std::string_view code() const { return {m_code.data(), m_code.size()}; }

    bool operator==(const Currency&) const = default;

private:
    std::array<char, 3> m_code{'X', 'X', 'X'};
};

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
    /// XXX is the code for "no currency".
    Currency m_currency{"XXX"};
};

} // namespace scalewright
