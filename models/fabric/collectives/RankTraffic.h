#pragma once

#include "models/fabric/RankGroup.h"

#include <array>

namespace scalewright {

// What a packed job's groups send out of a stretch of neighbouring ranks, counted exactly.

struct RankStretch {
    Count first = 0;
    Count ranks = 1;

    Count end() const { return first + ranks; }
};

struct RankTraffic {
    /// The steps of rings, and the pairs of ranks of alltoalls.
    Count rings = 0;
    Count pairs = 0;
};

/// What leaves `ranks` neighbouring ranks that no group begins among, but at the first.
inline RankTraffic leavingPart(const RankGroup& group, Count ranks) {
    const Count members = ranks / group.stride;
    const Count fuller = ranks - members * group.stride;
    const Count others = group.stride - fuller;
    return {(members + 1 < group.size ? fuller : 0) + (members > 0 && members < group.size ? others : 0),
            fuller * (members + 1) * (group.size - members - 1) + others * members * (group.size - members)};
}

RankTraffic leaving(const RankGroup& group, RankStretch from);

/// The two must not overlap.
RankTraffic between(const RankGroup& group, RankStretch from, RankStretch to);

struct LikeDomains {
    double count = 0;
    double rings = 0;
    double pairs = 0;
};

/// Of `count` stretches like `first`, one after another: those that send most, and the rest with their mean. One sends
/// more or less than the others if one group ends in it and the next begins. Looks at a sample, if there are many.
std::array<LikeDomains, 2> leavingEach(const RankGroup& group, RankStretch first, Count count);

} // namespace scalewright
