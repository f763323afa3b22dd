#pragma once

#include "models/core/Result.h"
#include "models/fabric/generate/FloorPlan.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace scalewright {

/// The dimension of the leaves that numbers the planes, which are networks that never meet.
inline constexpr std::string_view planeDimension = "plane";

/// The links that climb into one tier of switches, and those switches.
struct ClosTier {
    std::string switchType;
    /// The uplinks of each member of the tier below. Above the spines, 0 means that they follow from that tier's
    /// oversubscription.
    Count links = 0;
    BitsPerSecond speed;
    CableLength length;
    /// The ratio of downlinks to uplinks. This member and the rest apply only to a tier between the leaves and the top.
    double oversubscription = 1;
    /// The number of blocks of the tier below in one block of this tier, and the number of this tier's switches that
    /// each switch below reaches. At 0 they follow from the ports.
    Count blockSize = 0;
    Count fanOut = 0;
};

/// Describes a fat tree by its repeated unit: some nodes, and the leaves that each of them reaches.
struct ClosPlan {
    std::string nodeType;
    Count nodes = 0;
    Count nodesPerUnit = 0;
    /// With one leaf for each NIC of a node, the fabric is rail-optimized.
    Count leavesPerUnit = 1;
    /// The number of networks that never meet. They share a unit's leaves equally.
    Count planes = 1;
    /// The tier in which the rails of a plane meet, counting the leaves as 0. They meet at the top at the latest.
    std::size_t railsMeetInTier = 1;
    /// Units and blocks line up with scale-up domains of this many nodes.
    Count nodesPerDomain = 1;
    std::size_t leastTiers = 1;
    /// Whether a tier's blocks are made equally full, rather than filled one after another.
    bool evensOutBlocks = false;
    /// The leaves, the spines, and perhaps more. Any further tier that is needed repeats the parts of the last, and is
    /// non-blocking.
    std::vector<ClosTier> tiers;
};

/// Builds as many tiers as the nodes need. Each switch's uplinks spread evenly, so the top tier is the smallest that
/// divides them, as in NVIDIA's DGX SuperPOD designs. Groups and bundles are listed from the bottom up.
Result<Cluster> buildFoldedClos(const ClosPlan& plan, const Catalog& catalog);

/// Sets the leaves' uplinks so that a leaf has `oversubscription` links down for each one up, and nodesPerUnit to at
/// most `mostNodes`. Where the ports do not split evenly, it takes the split that needs the fewest switches.
Result<ClosPlan> withLeafTaper(ClosPlan plan, double oversubscription, const Catalog& catalog,
                               Count mostNodes = maxGpus);

} // namespace scalewright
