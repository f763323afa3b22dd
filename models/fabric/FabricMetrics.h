#pragma once

#include "models/fabric/FabricModel.h"

namespace scalewright {

/// What the graph says of a compute network. Rates are line rates, in one direction.
struct FabricMetrics {
    /// In links, between two working nodes, along shortest paths.
    Count diameter = 0;
    double meanHops = 0;
    /// Of the node that has the least.
    BytesPerSecond injection;
    /// The least that joins two halves of the nodes: the first and the second half in packed order, or the two sides of
    /// a cut through a ring, a line or a mesh.
    BytesPerSecond bisection;
    /// The most that the nodes under one tier, or in one dragonfly group, can send over what their uplinks carry; in a
    /// torus, what half the nodes can send over the bisection. At least 1.
    double oversubscription = 1;
};

/// By formulas on the cuts. They are exact for a regular tree, a torus or a full mesh. The fabric has at least one cut.
FabricMetrics metricsOfCuts(const FabricModel& fabric);

/// The same, but where the cluster is not a regular tree and not very large, by routing and a maximum flow on the
/// expanded graph. The cluster's routing makes no difference.
FabricMetrics measureFabric(const Cluster& cluster, const Catalog& catalog, const FabricModel& fabric);

} // namespace scalewright
