#pragma once

#include "models/core/Problem.h"
#include "models/fabric/FabricModel.h"

#include <optional>

namespace scalewright {

struct CompiledCluster {
    /// Paths are relative to the cluster.
    std::vector<Problem> problems;
    /// For each bundle, the cables that are laid.
    std::vector<Count> cables;
    /// Empty if no job could run: there are no nodes, or they cannot all reach each other.
    std::optional<FabricModel> fabric;
};

/// A regular tree is analysed by its symmetry, with the same result as if it were expanded.
enum class Analysis { BySymmetry, Expanded };

/// Turns a drawing into what timing needs. It looks only at the graph, never at how the graph was made.
CompiledCluster compile(const Cluster& cluster, const Catalog& catalog, Analysis analysis = Analysis::BySymmetry);

} // namespace scalewright
