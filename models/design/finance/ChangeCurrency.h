#pragma once

#include "models/design/Design.h"

#include <string>

namespace scalewright {

/// The catalog with its prices in the currency of another.
Catalog inCurrencyOf(const Catalog& other, Catalog catalog);

/// Converts every amount of the design. `rate` is the new currency's units for one of the old.
void changeCurrency(Design& design, const std::string& code, double rate);

} // namespace scalewright
