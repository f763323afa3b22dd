#pragma once

#include "models/design/catalog/Catalog.h"
#include "models/fabric/FabricModel.h"

namespace scalewright {

GpuRates ratesOf(const NodeType& node, const Catalog& catalog);

/// What a job over both kinds of GPU can count on.
GpuRates slowerOf(const GpuRates& a, const GpuRates& b);

} // namespace scalewright
