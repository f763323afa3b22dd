#pragma once

#include "models/calibration/sweeps/SweepFit.h"

#include <string>

namespace scalewright {

/// Why the times cannot all be of completed runs of one job, as a clause. Empty if they can.
std::optional<std::string> whyImpossible(std::span<const SweepSize> sizes);

} // namespace scalewright
