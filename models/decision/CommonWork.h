#pragma once

#include "models/design/Design.h"

#include <vector>

namespace scalewright {

// What a PlanBasis is made from.

/// Whether any option already owns its GPUs, so that the recurring work is being done today.
bool isWorkUnderWay(const Design& design);

/// Whether recurring work starts only once every option has its first GPUs.
bool waitsForDeliveries(const Design& design);

/// When recurring work starts: as the design states; at once if it is under way; or else on the day by which every
/// option has its first GPUs, each under its own overrides.
Seconds workStartOf(const Design& design);

/// The options' indices, those whose hardware is already owned first. The first of these on which all the work runs is
/// the baseline.
std::vector<std::size_t> baselineOrderOf(const Design& design);

} // namespace scalewright
