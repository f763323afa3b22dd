#pragma once

#include "models/fabric/routing/Stages.h"
#include "models/fabric/routing/UniformRouting.h"

#include <span>
#include <vector>

namespace scalewright {

/// The domains of one level of an expanded cluster.
struct Domains {
    const WiredCluster& wired;
    /// For each vertex, the representative vertex (root) of its domain.
    std::vector<Vertex> roots;
    /// For each root, the number of working nodes in its domain.
    std::vector<Count> nodes;
};

/// For each root, the egress of its domain over these stages. With `isSplitEvenly`, every link gets the same share of
/// the traffic, so a degraded one holds the rest back. With `routed`, the domain gets no more than its busiest link
/// allows.
std::vector<DomainRun> switchedEgress(const Domains& domains, std::span<const Stage> stages, bool isSplitEvenly,
                                      const RoutedTraffic* routed);

/// The links between two neighbouring domains of a shaped stage.
struct NeighbourLinks {
    BytesPerSecond rate;
    Count links = 0;
    /// Whether two members that should be joined have no working cable between them.
    bool hasGap = false;
};

/// Static routing goes at the pace of the slowest pair; adaptive routing evens them out.
NeighbourLinks neighbourLinks(const Domains& domains, const Stage& stage, Routing routing);

} // namespace scalewright
