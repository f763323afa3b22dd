#include "models/fabric/routing/ShapedCuts.h"

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

double pairsAcrossMiddle(Count domains) {
    const Count half = domains / 2;
    return real(half) * real(domains - half);
}

} // namespace

Count switchesOfDomain(const FabricModel& fabric, std::size_t cut, const DomainRun& run) {
    const auto joined = static_cast<Count>(std::sqrt(real(run.links)));
    return cut == 1 ? std::max<Count>(1, std::min(fabric.cuts.front().runs.front().links, joined)) : 1;
}

double meshLinks(const Cut& cut, Count active, Count targets, Routing routing) {
    return real(targets) +
           (routing == Routing::Adaptive ? real(cut.peers - active) + real(active - 1 - targets) / 2 : 0);
}

double uniformLinkLoad(const Cut& cut, Count active, Routing routing) {
    if (cut.shape == CutShape::Mesh) {
        return 1 / meshLinks(cut, active, active - 1, routing);
    }
    double pairs = pairsAcrossMiddle(active);
    if (const Count half = cut.peers / 2; isClosed(cut) && active > half) {
        // Pairs more than half way round apart take the other direction. Those exactly half way apart split their
        // traffic.
        pairs -= real(active - half - 1) * real(active - half) / 2 + (cut.peers % 2 == 0 ? real(active - half) / 2 : 0);
    }
    return pairs / real(active - 1);
}

double shiftLinkLoad(const Cut& cut, Count active, double distance, Routing routing) {
    return cut.shape == CutShape::Mesh ? 1 / meshLinks(cut, active, 1, routing) : distance;
}

double shareOfBusiest(const Cut& cut, Count active, Count behind) {
    const bool isEven = cut.shape == CutShape::Mesh || (isClosed(cut) && active == cut.peers);
    return isEven ? 1 : real(std::max<Count>(0, behind * (active - behind))) / pairsAcrossMiddle(active);
}

double busiestLinksOfRow(const Cut& cut) {
    const double peers = real(cut.peers);
    if (cut.shape == CutShape::Mesh) {
        return peers * (peers - 1);
    }
    return isClosed(cut) ? 2 * peers : peers;
}

double ownRowShare(const Cut& cut) {
    if (cut.shape == CutShape::Mesh) {
        return 1;
    }
    return (isClosed(cut) ? 8.0 / 3 : 2) / real(cut.peers);
}

double ringLinks(const Cut& cut, Count active) {
    if (cut.shape == CutShape::Mesh) {
        return real(active - 1);
    }
    return isClosed(cut) && active == cut.peers ? 2 : 1;
}

double meanDistance(const Cut& cut, Count active) {
    if (cut.shape == CutShape::Mesh) {
        return 1;
    }
    return isClosed(cut) && active == cut.peers ? pairsAcrossMiddle(active) / real(active - 1) : real(active + 1) / 3;
}

Count longestDistance(const Cut& cut, Count active) {
    if (cut.shape == CutShape::Mesh) {
        return 1;
    }
    return std::min(active - 1, isClosed(cut) ? cut.peers / 2 : cut.peers);
}

double transitCrossings(const Cut& cut) {
    return cut.gatewayShare < 1 && cut.shape == CutShape::Mesh ? 2 * (1 - 1 / real(cut.peers))
                                                               : shortestTransitCrossings(cut);
}

double shortestTransitCrossings(const Cut& cut) {
    const double own = cut.gatewayShare;
    return own * (1 - 1 / real(cut.peers)) + (1 - own) * (2 - own);
}

double linksAcrossMiddle(const Cut& cut) {
    if (cut.shape == CutShape::Mesh) {
        return pairsAcrossMiddle(cut.peers);
    }
    return isClosed(cut) ? 2 : 1;
}

} // namespace scalewright
