#pragma once

#include "models/design/workload/Plan.h"
#include "models/design/workload/Workload.h"
#include "models/fabric/collectives/GroupPaths.h"

namespace scalewright {

struct Job;

/// The ranks that take part in one collective of a job, as the fabric's placement orders the plan's axes. The job's
/// ranks are a multiple of the fixed axes.
RankGroup groupAmong(Among among, const ParallelPlan& plan, const FabricModel& fabric, Count ranks);

/// The sizes of a job are multiples of this: whole nodes that the plan's fixed axes divide.
Count granuleOf(const Job& job, const FabricModel& fabric);

} // namespace scalewright
