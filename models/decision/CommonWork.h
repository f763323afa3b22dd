#pragma once

#include "models/design/Design.h"

#include <vector>

namespace scalewright {

// What a PlanBasis is made from.

/// When recurring work starts: as the design states, or else on the day by which every option has its first GPUs, each
/// under its own overrides.
Seconds workStartOf(const Design& design);

/// The options' indices, those whose hardware is already owned first. The first of these on which all the work runs is
/// the baseline.
std::vector<std::size_t> baselineOrderOf(const Design& design);

} // namespace scalewright
