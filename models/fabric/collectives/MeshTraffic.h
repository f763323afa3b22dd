#pragma once

#include "models/fabric/collectives/RankTraffic.h"
#include "models/fabric/collectives/ShapedPaths.h"

namespace scalewright {

/// The bytes that a ring or an alltoall sends among the domains of one mesh of a dragonfly, before they are routed.
struct MeshTraffic {
    const SpreadGroup& spread;
    const ShapedCrossing& way;
    /// The mesh between the groups, if this is the one within them.
    const ShapedCrossing* above = nullptr;
    bool isRing = true;
    RandomSends sends;
    /// The units of the cluster, and those of one domain.
    double allUnits = 1;
    double ownUnits = 1;
    /// Those of one domain.
    double switches = 1;

    MeshTraffic(const SpreadGroup& group, const ShapedCrossing& mesh, const ShapedCrossing* next, bool ofRing);

    bool isPackedRing() const { return isRing && !spread.isScattered; }
    double switchesOfGroup() const { return real(way.cut.peers) * switches; }

    double bytesOf(const LikeDomains& like) const { return isRing ? like.rings : like.pairs / real(spread.group.size); }
    /// What leaves each domain of a packed job.
    std::array<LikeDomains, 2> leavingEachOf(const ShapedCrossing& mesh) const;

    /// The ordered pairs of domains that have most to send.
    LikeLinks busiestPairs() const;
    /// The busier direction between the domains of a packed job that begin at two nodes, twice if both are as busy.
    LikeLinks packedPairs(Count low, Count high) const;
    /// An alltoall also goes from each of a domain's switches to each other. A ring keeps to its rails.
    LikeLinks withinDomains() const;

    /// The cables that a group's traffic leaves by, and the share of them that a switch has if it has any.
    double gatewayCables() const;
    double meanGatewayShare() const { return 1 / std::min(gatewayCables(), switchesOfGroup()); }
    /// What one local link carries to the cables at its far end, and from those at its near end, if the switch at each
    /// has this share of them. It is given as if all the links between two domains were as busy.
    ChanceLoad transit(double share) const;
};

} // namespace scalewright
