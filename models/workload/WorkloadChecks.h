#pragma once

#include "models/core/Problem.h"
#include "models/fabric/FabricModel.h"

#include <vector>

namespace scalewright {

/// What keeps a workload from being timed on a fabric, if there is one.
std::vector<Problem> checkWorkload(const Workload& workload, const FabricModel* fabric);

} // namespace scalewright
