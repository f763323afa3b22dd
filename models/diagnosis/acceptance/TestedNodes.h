#pragma once

#include "models/diagnosis/acceptance/PlannedTest.h"
#include "models/diagnosis/judge/ReferenceSystem.h"

namespace scalewright {

/// The nodes that one test runs on.
struct TestedNodes {
    NodeChoice choice = NodeChoice::One;
    Count count = 0;
    /// As the exports name them. It is empty if the test takes the whole cluster.
    std::vector<std::string> names;
};

/// The first `count` nodes that have not failed. `delivered` is the reference system's fabric at the billed size.
std::vector<std::string> firstNodeNames(const ReferenceSystem& reference, const FabricModel& delivered, Count count);

/// The nodes of each all_reduce test: one node, two of a rack, some of three racks, and all. A set that the cluster is
/// too small for is left out.
std::vector<TestedNodes> nodesOfAllReduces(const ReferenceSystem& reference, const FabricModel& delivered);

} // namespace scalewright
