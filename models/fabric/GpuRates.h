#pragma once

#include "models/design/catalog/Catalog.h"
#include "models/fabric/FabricModel.h"

namespace scalewright {

GpuRates ratesOf(const NodeType& node, const Catalog& catalog);

/// The slower of each pair of rates, which is what a job that spans both kinds of GPU gets.
GpuRates slowerOf(const GpuRates& a, const GpuRates& b);

} // namespace scalewright
