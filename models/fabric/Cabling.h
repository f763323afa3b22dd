#pragma once

#include "models/design/Cluster.h"
#include "models/design/Result.h"

#include <cstdint>
#include <vector>

namespace scalewright {

/// A member of a group, numbered across the whole cluster.
using Vertex = std::uint32_t;

/// Parallel cables between two members.
struct CableRun {
    Vertex from;
    Vertex to;
    std::uint32_t cables;

    bool operator==(const CableRun&) const = default;
};

/// How many `to` members each `from` member may pick among. Fails if the bundle does not fit its groups.
Result<Count> endsInReach(const Bundle& bundle, const Group& from, const Group& to);

/// Lays the cables of a bundle that fits its groups. The groups' members are numbered from `firstFrom` and `firstTo`.
/// A cable that would end in an empty slot is not laid.
std::vector<CableRun> layCables(const Bundle& bundle, const Group& from, const Group& to, Vertex firstFrom = 0,
                                Vertex firstTo = 0);

struct WiredBundle {
    std::size_t fromGroup = 0;
    std::size_t toGroup = 0;
    /// The slowest of the link and the ports at its ends.
    BitsPerSecond speed;
    Count cables = 0;
    std::vector<CableRun> runs;
};

/// A cluster expanded to its members and cables. The lists run parallel to the cluster's groups and bundles.
struct WiredCluster {
    std::vector<Vertex> firstVertex;
    Vertex vertices = 0;
    std::vector<WiredBundle> bundles;
};

/// A bundle that does not fit its groups gets no cables. Fails if the cluster is too large to expand.
Result<WiredCluster> wire(const Cluster& cluster, const Catalog& catalog);

} // namespace scalewright
