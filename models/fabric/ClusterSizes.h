#pragma once

#include "models/core/Result.h"
#include "models/fabric/Compile.h"
#include "models/fabric/FabricMetrics.h"

#include <list>
#include <map>
#include <optional>

namespace scalewright {

struct SizedCluster {
    Cluster cluster;
    CompiledCluster compiled;
};

/// One cluster at every size that is asked for, each compiled once.
class ClusterSizes {
public:
    ClusterSizes(const Cluster& cluster, Catalog catalog);

    const SizedCluster& drawn() const { return m_drawn; }

    /// The metrics of the drawn cluster. Empty if it has no fabric, or no network.
    const std::optional<FabricMetrics>& metrics() const { return m_metrics; }

    /// The drawn cluster if it has that many working nodes, or else a copy with no faults that is grown to that size.
    /// Requires a drawn cluster that has a fabric. The result has one too.
    Result<const SizedCluster*> holding(Count nodes);

    /// Requires a cluster whose groups have no positions on the canvas.
    bool isFor(const Cluster& cluster, const Catalog& catalog) const;

private:
    Catalog m_catalog;
    SizedCluster m_drawn;
    std::optional<FabricMetrics> m_metrics;
    std::map<Count, Result<SizedCluster>> m_grown;
};

/// Keeps the clusters of recent evaluations, so that an edit to anything else compiles nothing. Not thread-safe.
class FabricCache {
public:
    static constexpr std::size_t mostKept = 40;

    /// The reference is valid until `mostKept` other clusters have been asked for.
    ClusterSizes& sizesOf(const Cluster& cluster, const Catalog& catalog);

private:
    /// Most recently used first.
    std::list<ClusterSizes> m_recent;
};

} // namespace scalewright
