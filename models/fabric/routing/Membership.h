#pragma once

#include "models/fabric/WiredCluster.h"

#include <vector>

namespace scalewright {

/// Whether a bundle carries collectives.
bool carriesCompute(const Cluster& cluster, const Bundle& bundle);

/// Whether a compute bundle joins nodes to nodes, so that nodes pass traffic on.
bool hasDirectLinks(const Cluster& cluster);

/// The nodes that a job can use.
struct Membership {
    /// The largest set of nodes that are up and can reach each other, in the order of their numbers.
    std::vector<Vertex> working;
    /// The number of nodes that are up. Those of them that are not in `working` were cut off by failures.
    Count up = 0;
    /// Node groups with a member that could not reach the first node even if nothing had failed.
    std::vector<std::size_t> strandedGroups;
};

Membership findMembers(const Cluster& cluster, const WiredCluster& wired);

/// How many separate networks the switches that serve these nodes form.
Count countPlanes(const Cluster& cluster, const WiredCluster& wired, const std::vector<Vertex>& working);

} // namespace scalewright
