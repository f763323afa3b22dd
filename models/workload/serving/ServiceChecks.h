#pragma once

#include "models/core/Problem.h"
#include "models/design/Design.h"

#include <vector>

namespace scalewright {

/// The problems that keep a workload's service from being simulated.
std::vector<Problem> checkService(const Workload& workload);

} // namespace scalewright
