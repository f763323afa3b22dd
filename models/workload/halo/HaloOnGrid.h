#pragma once

#include "models/workload/halo/HaloLayout.h"

namespace scalewright {

/// How long a packed job's faces keep the busiest link of each cut busy, counted link by link and remembered. Empty
/// unless the fabric is a torus or a grid of lines, with one node in each scale-up domain.
std::optional<std::array<Seconds, maxCuts>> countFacesOnGrid(const HaloLayout& layout, const FabricModel& fabric);

} // namespace scalewright
