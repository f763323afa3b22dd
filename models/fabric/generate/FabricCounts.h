#pragma once

#include "models/design/cluster/Cluster.h"

#include <cstddef>
#include <span>
#include <vector>

namespace scalewright {

/// The switches and cables of a compute network.
struct FabricCounts {
    /// From the leaves up.
    std::vector<Count> switchesByTier;
    /// From a node to a switch, between switches, and between nodes.
    Count nodeCables = 0;
    Count switchCables = 0;
    Count directCables = 0;

    /// In this tier and those above it, counting the leaves as 0.
    Count switchesFrom(std::size_t tier) const;
    Count cables() const { return nodeCables + switchCables + directCables; }
};

/// `cables` has those of each bundle, as `compile` counts them.
FabricCounts countFabric(const Cluster& cluster, std::span<const Count> cables);

} // namespace scalewright
