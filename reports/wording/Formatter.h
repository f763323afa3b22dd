#pragma once

#include "models/core/QuantityText.h"
#include "models/design/Design.h"

namespace scalewright {

/// Writes figures for people to read, in one design's currency. It is small, so pass it by value. A figure that is
/// never money needs no formatter: see QuantityText.h.
class Formatter {
public:
    explicit Formatter(Currency currency) : m_currency(currency) {}
    explicit Formatter(const Design& design) : m_currency(currencyOf(design)) {}

    Currency currency() const { return m_currency; }

    /// For an axis or a cell.
    TextUnit unit(Unit measured) const { return {measured, m_currency}; }

    /// "$39.7M".
    std::string money(Money amount) const { return text(amount, m_currency); }
    /// "$39,680,000".
    std::string wholeMoney(Money amount) const { return wholeMoneyText(amount, m_currency); }
    /// Three significant digits of a value in the base unit.
    std::string rounded(double value, Unit measured) const { return roundedText(value, unit(measured)); }

private:
    Currency m_currency;
};

} // namespace scalewright
