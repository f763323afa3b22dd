#pragma once

#include "models/fabric/collectives/ShapedPaths.h"

namespace scalewright {

/// Adds the loads on the dimensions of a torus or of another grid, which are given from the innermost out.
void crossGrid(SpreadGroup& spread, std::span<const ShapedCrossing> dimensions);

} // namespace scalewright
