#pragma once

#include "models/design/cluster/Cluster.h"

#include <cstddef>
#include <span>
#include <vector>

namespace scalewright {

/// The switches and cables of a compute network.
struct FabricCounts {
    /// The number of switches in each tier, from the leaves up.
    std::vector<Count> switchesByTier;
    /// The cables from a node to a switch, those between switches, and those between nodes.
    Count nodeCables = 0;
    Count switchCables = 0;
    Count directCables = 0;

    /// The switches in this tier and above it. The leaves are tier 0.
    Count switchesFrom(std::size_t tier) const;
    Count cables() const { return nodeCables + switchCables + directCables; }
};

/// `cables` holds the number of cables in each bundle, as `compile` counts them.
FabricCounts countFabric(const Cluster& cluster, std::span<const Count> cables);

} // namespace scalewright
