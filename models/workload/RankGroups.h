#pragma once

#include "models/design/Workload.h"
#include "models/fabric/GroupPaths.h"

namespace scalewright {

/// The ranks that take part in one collective of a job, as the fabric's placement orders the workload's axes. The job's
/// ranks are a multiple of the fixed axes.
RankGroup groupAmong(Among among, const Workload& workload, const FabricModel& fabric, Count ranks);

/// The sizes of a job are multiples of this: whole nodes that the fixed axes divide.
Count granuleOf(const Workload& workload, const FabricModel& fabric);

} // namespace scalewright
