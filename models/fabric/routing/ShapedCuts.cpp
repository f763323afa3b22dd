#include "models/fabric/routing/ShapedCuts.h"

#include <algorithm>

namespace scalewright {
namespace {

bool closes(const Cut& cut) {
    return cut.shape == CutShape::Ring && cut.peers > 2;
}

double pairsAcrossMiddle(Count domains) {
    const Count half = domains / 2;
    return real(half) * real(domains - half);
}

} // namespace

double meshLinks(const Cut& cut, Count active, Count targets, Routing routing) {
    return real(targets) +
           (routing == Routing::Adaptive ? real(cut.peers - active) + real(active - 1 - targets) / 2 : 0);
}

double uniformLinkLoad(const Cut& cut, Count active, Routing routing) {
    if (cut.shape == CutShape::Mesh) {
        return 1 / meshLinks(cut, active, active - 1, routing);
    }
    double pairs = pairsAcrossMiddle(active);
    if (const Count half = cut.peers / 2; closes(cut) && active > half) {
        // Pairs more than half way round apart take the other direction. Those exactly half way apart split their
        // traffic.
        pairs -= real(active - half - 1) * real(active - half) / 2 + (cut.peers % 2 == 0 ? real(active - half) / 2 : 0);
    }
    return pairs / real(active - 1);
}

double shiftLinkLoad(const Cut& cut, Count active, double distance, Routing routing) {
    return cut.shape == CutShape::Mesh ? 1 / meshLinks(cut, active, 1, routing) : distance;
}

double ringLinks(const Cut& cut, Count active) {
    if (cut.shape == CutShape::Mesh) {
        return real(active - 1);
    }
    return closes(cut) && active == cut.peers ? 2 : 1;
}

double meanDistance(const Cut& cut, Count active) {
    if (cut.shape == CutShape::Mesh) {
        return 1;
    }
    return closes(cut) && active == cut.peers ? pairsAcrossMiddle(active) / real(active - 1) : real(active + 1) / 3;
}

Count longestDistance(const Cut& cut, Count active) {
    if (cut.shape == CutShape::Mesh) {
        return 1;
    }
    return std::min(active - 1, closes(cut) ? cut.peers / 2 : cut.peers);
}

double transitCrossings(const Cut& cut) {
    const double own = cut.gatewayShare;
    return own * (1 - 1 / real(cut.peers)) + (1 - own) * (2 - own);
}

double linksAcrossMiddle(const Cut& cut) {
    if (cut.shape == CutShape::Mesh) {
        return pairsAcrossMiddle(cut.peers);
    }
    return closes(cut) ? 2 : 1;
}

} // namespace scalewright
