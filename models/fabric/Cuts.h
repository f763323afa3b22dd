#pragma once

#include "models/fabric/FabricModel.h"
#include "models/fabric/WiredCluster.h"

namespace scalewright {

struct Locality {
    std::vector<Cut> cuts;
    /// Node groups with a member that cannot reach the first node over the compute network.
    std::vector<std::size_t> strandedGroups;
};

/// Adds the compute network's bundles from the lowest tier up. Before each tier is added, the nodes that can already
/// reach each other form a domain, and the cables not yet added that leave it are its egress.
Locality findCuts(const Cluster& cluster, const WiredCluster& wired);

} // namespace scalewright
