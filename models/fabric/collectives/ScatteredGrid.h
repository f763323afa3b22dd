#pragma once

#include "models/fabric/collectives/ShapedPaths.h"

namespace scalewright {

/// Adds the loads on one dimension of a grid, when every unit sends to others that lie anywhere.
void crossGridAtRandom(const SpreadGroup& spread, const ShapedCrossing& way, const RandomSends& sends, CutLoads& loads);

} // namespace scalewright
