#pragma once

#include "models/fabric/collectives/ShapedPaths.h"

namespace scalewright {

/// Adds the loads on meshes of switches: those within groups and the one between them, or a lone one.
void crossDragonfly(SpreadGroup& spread, std::span<const ShapedCrossing> meshes);

} // namespace scalewright
