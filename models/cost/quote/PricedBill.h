#pragma once

#include "models/cost/PartsCache.h"
#include "models/design/Design.h"

namespace scalewright {

/// The counted bill with the option's quote and own lines applied. Every line of the quote is paid, so its lines on the
/// bill sum to its total. A counted part that it does not cover keeps the catalog's price. The power and the racks stay
/// those of the drawing. With no quote and no own line, nothing is done or allocated.
BillOfMaterials pricedBill(BillOfMaterials counted, const Option& option);

/// How many of a part a quote supplies. A line at no charge is taken to list what another line includes, so it counts
/// only for what it adds to that.
Count quotedCount(const Quote& quote, std::string_view partKey);

/// The parts of a cluster where the option would put it, at the catalog's prices. `cache` only saves time.
BillOfMaterials countPartsFor(const Design& design, const Option& option, const SizedCluster& sized,
                              Count spareNodes = 0, PartsCache* cache = nullptr);

/// The parts of the option's cluster at its drawn size, at the catalog's prices.
BillOfMaterials drawnParts(const Design& design, const Option& option);

} // namespace scalewright
