#pragma once

#include "models/design/cluster/Cluster.h"
#include "models/design/workload/Workload.h"

#include <vector>

namespace scalewright {

/// For each group, how many bundles lie between it and the nearest node group; -1 if none leads there.
std::vector<int> tiersOf(const Cluster& cluster, bool computeNetworkOnly);

/// Nodes at the bottom, the compute tiers above them, and the storage network out to the right.
void layOut(Cluster& cluster);

/// Left to right in the order of the edges; phases that can overlap stand one above the other.
void layOut(Workload& workload);

} // namespace scalewright
