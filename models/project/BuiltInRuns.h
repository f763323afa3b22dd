#pragma once

#include "models/calibration/HeldOutRuns.h"

namespace scalewright {

/// The published training runs of resources/measured. Each is predicted by constants that were fitted without its
/// source.
const std::vector<HeldOutRun>& builtInHeldOutRuns();

} // namespace scalewright
