#pragma once

#include "models/fabric/FabricModel.h"

namespace scalewright {

/// The graph metrics of a compute network. Rates are line rates, in one direction.
struct FabricMetrics {
    /// The longest of the shortest paths between two working nodes, in links.
    Count diameter = 0;
    double meanHops = 0;
    /// The injection bandwidth of the node that has the least.
    BytesPerSecond injection;
    /// The least bandwidth between two halves of the nodes: the first and the second half in packed order, or the two
    /// sides of a cut through a ring, a line or a mesh.
    BytesPerSecond bisection;
    /// The worst ratio of what the nodes under one tier, or in one dragonfly group, can send to what their uplinks
    /// carry. In a torus, it is the ratio of what half the nodes can send to the bisection. It is at least 1.
    double oversubscription = 1;
};

/// Computes the metrics by formulas on the cuts, which are exact for a regular tree, a torus or a full mesh. Requires
/// at least one cut.
FabricMetrics metricsOfCuts(const FabricModel& fabric);

/// Like metricsOfCuts, but it routes traffic and solves a maximum flow on the expanded graph, unless the cluster is a
/// regular tree or very large. The cluster's routing makes no difference.
FabricMetrics measureFabric(const Cluster& cluster, const Catalog& catalog, const FabricModel& fabric);

} // namespace scalewright
