#pragma once

#include "models/cost/BillOfMaterials.h"
#include "models/design/Design.h"
#include "models/evidence/quote/ReadQuote.h"

#include <nlohmann/json_fwd.hpp>

// The keys are in docs/json.md.

namespace scalewright {

/// An option's quote and its reconciliation with `bill`. Null if it has no quote.
nlohmann::ordered_json optionQuoteJson(const Design& design, const Option& option, const BillOfMaterials& bill);

std::string quoteReadingJson(const QuoteReading& reading);

std::string importedQuoteJson(const Design& design, const Option& option, const BillOfMaterials& bill,
                              const std::string& path);

} // namespace scalewright
