#pragma once

#include "models/core/Result.h"
#include "models/design/cluster/Cluster.h"
#include "models/design/workload/Workload.h"

namespace scalewright {

/// Joins two groups with the bundle that an architect would most likely want, and returns its id: counted from the
/// lower tier, at the slower port's speed, on the free ports, on rails if they divide evenly. A group is joined to
/// itself along its innermost dimension that is not yet joined: nodes in a ring, switches all to all.
Result<std::string> connect(Cluster& cluster, const Catalog& catalog, const std::string& first,
                            const std::string& second);

/// Makes one phase finish before another starts, and returns the edge's id.
Result<std::string> connect(Workload& workload, const std::string& before, const std::string& after);

} // namespace scalewright
