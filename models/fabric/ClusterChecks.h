#pragma once

#include "models/core/Problem.h"
#include "models/fabric/WiredCluster.h"

#include <span>
#include <vector>

namespace scalewright {

// Paths are relative to the cluster.

/// Bundles that do not fit or are held back, groups that nothing joins to the nodes, and faults that name nothing. It
/// needs the bundles' cables counted, but not laid.
std::vector<Problem> checkDrawing(const Cluster& cluster, const Catalog& catalog, std::span<const WiredBundle> bundles);

/// Members with more cables than ports, or with none.
std::vector<Problem> checkPorts(const Cluster& cluster, const Catalog& catalog, const WiredCluster& wired);

} // namespace scalewright
