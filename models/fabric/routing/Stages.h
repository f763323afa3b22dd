#pragma once

#include "models/fabric/FabricModel.h"
#include "models/fabric/WiredCluster.h"

#include <vector>

namespace scalewright {

/// Bundles that together extend the nodes' reach by one level.
struct Stage {
    /// The switches on a path that uses these bundles and no later ones.
    Count switchesCrossed = 0;
    CutShape shape = CutShape::Switched;
    std::vector<std::size_t> bundles;
};

struct Staging {
    /// From the lowest tier up; along one tier, from the innermost dimension out. At most maxCuts − 1.
    std::vector<Stage> stages;
    /// Whether some cables pass along a tier in no pattern that has a formula. Such stages count as switched.
    bool isIrregular = false;
};

Staging stagesOf(const Cluster& cluster, const WiredCluster& wired);

} // namespace scalewright
