#pragma once

#include "models/diagnosis/judge/ReferenceSystem.h"

namespace scalewright {

/// The nodes that one test runs on.
struct TestedNodes {
    /// Such as "two nodes of one rack".
    std::string place;
    Count count = 0;
    /// As the exports name them. It is empty if the test takes the whole cluster.
    std::vector<std::string> names;
};

/// The first so many nodes that have not failed. `delivered` is the bench's fabric at the size that is billed.
std::vector<std::string> firstNodeNames(const ReferenceSystem& reference, const FabricModel& delivered, Count count);

/// One node, two of a rack, some of three racks, and all, as far as the cluster has them.
std::vector<TestedNodes> nodesOfAllReduces(const ReferenceSystem& reference, const FabricModel& delivered);

} // namespace scalewright
