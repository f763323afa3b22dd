#pragma once

#include "models/design/Cluster.h"
#include "models/design/Result.h"

#include <vector>

namespace scalewright {

/// The links that climb into one tier of switches, and those switches.
struct ClosTier {
    std::string switchType;
    /// From each member of the tier below.
    Count links = 0;
    BitsPerSecond speed;
    Metres length = Bundle().length;
};

/// A fat tree by its repeated unit: some nodes, and the leaves that each of them reaches.
struct ClosPlan {
    std::string nodeType;
    std::string transport;
    Count nodes = 0;
    Count nodesPerUnit = 0;
    /// One for each NIC makes the fabric rail-optimized.
    Count leavesPerUnit = 0;
    /// Leaves, spines, and perhaps more. A further tier repeats the parts of the last, and is non-blocking.
    std::vector<ClosTier> tiers;
};

/// Builds as many tiers as the nodes need, and at least leaves and spines. Each switch's uplinks spread evenly, so the
/// top tier is the smallest that divides them, as in NVIDIA's DGX SuperPOD designs.
Result<Cluster> buildFoldedClos(const ClosPlan& plan, const Catalog& catalog);

/// Sets nodesPerUnit and the leaves' uplinks so that a leaf has `oversubscription` links down for each one up.
/// Where the ports do not split evenly, it takes the split that needs the fewest switches.
Result<ClosPlan> withLeafTaper(ClosPlan plan, double oversubscription, const Catalog& catalog);

struct RailOptimizedSpec {
    std::string nodeType;
    std::string switchType;
    std::string transport;
    Count nodes = 0;
    double oversubscription = 1;
};

/// NIC r of every node goes to a leaf of rail r.
Result<Cluster> buildRailOptimized(const RailOptimizedSpec& spec, const Catalog& catalog);

} // namespace scalewright
