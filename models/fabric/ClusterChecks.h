#pragma once

#include "models/core/Problem.h"
#include "models/fabric/WiredCluster.h"

#include <span>
#include <vector>

namespace scalewright {

// The paths of the problems are relative to the cluster.

/// Reports bundles that do not fit their groups or cannot run at full speed, groups that are not connected to the
/// nodes, and faults that name no part. It needs the bundles' cables counted, but not laid.
std::vector<Problem> checkDrawing(const Cluster& cluster, const Catalog& catalog, std::span<const WiredBundle> bundles);

/// Reports members that have more cables than ports, or no cable.
std::vector<Problem> checkPorts(const Cluster& cluster, const Catalog& catalog, const WiredCluster& wired);

} // namespace scalewright
