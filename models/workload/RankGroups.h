#pragma once

#include "models/design/workload/Plan.h"
#include "models/design/workload/Workload.h"
#include "models/fabric/collectives/GroupPaths.h"

namespace scalewright {

struct Job;

/// The ranks that take part in one collective of a job, with the plan's axes in the order of the fabric's placement.
/// Requires a job whose ranks are a multiple of the fixed axes.
RankGroup groupAmong(Among among, const ParallelPlan& plan, const FabricModel& fabric, Count ranks);

/// The size of a job must be a multiple of this: the fewest ranks in whole nodes that the plan's fixed axes divide.
Count granuleOf(const Job& job, const FabricModel& fabric);

} // namespace scalewright
