#pragma once

#include "models/design/Problem.h"
#include "models/fabric/WiredCluster.h"

namespace scalewright {

/// Faults in bundles and ports, and groups that nothing joins to the nodes. Paths are relative to the cluster.
std::vector<Problem> checkWiring(const Cluster& cluster, const Catalog& catalog, const WiredCluster& wired);

} // namespace scalewright
