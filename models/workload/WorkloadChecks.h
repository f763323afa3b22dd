#pragma once

#include "models/core/Problem.h"
#include "models/fabric/FabricModel.h"

#include <vector>

namespace scalewright {

/// The problems that keep a workload from being timed. `fabric` may be null.
std::vector<Problem> checkWorkload(const Workload& workload, const FabricModel* fabric);

} // namespace scalewright
