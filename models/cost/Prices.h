#pragma once

#include "models/cost/BillOfMaterials.h"
#include "models/design/Design.h"

namespace scalewright {

/// How firm the prices of an option's hardware or rent are.
struct PriceCheck {
    /// Whether any price is an example rather than a quote.
    bool hasExamples = false;
    /// Whether any quote expires before the day of the order.
    bool hasExpiredQuote = false;
    /// A warning for each such quote, and an error for each part that is bought and has no real price.
    std::vector<Problem> problems;
};

/// The parameter path of the rent that an option pays. Empty if it pays none.
std::string rentPathOf(const Design& design, const Option& option);

PriceCheck checkPrices(const Design& design, const Option& option, const BillOfMaterials& bill);

} // namespace scalewright
