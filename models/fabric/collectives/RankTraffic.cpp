#include "models/fabric/collectives/RankTraffic.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace scalewright {
namespace {

Count sharedRanks(RankStretch a, RankStretch b) {
    return std::max<Count>(0, std::min(a.end(), b.end()) - std::max(a.first, b.first));
}

/// The pairs of ranks, one of each stretch, that lie a multiple of `stride` apart.
Count pairsInLanes(RankStretch a, RankStretch b, Count stride) {
    const RankStretch restOfA{a.first % stride, a.ranks % stride};
    const RankStretch restOfB{b.first % stride, b.ranks % stride};
    Count pairs = a.ranks / stride * b.ranks + b.ranks / stride * restOfA.ranks;
    for (const Count turn : {-stride, Count{0}, stride}) {
        pairs += sharedRanks(restOfA, {restOfB.first + turn, restOfB.ranks});
    }
    return pairs;
}

void addDomains(std::array<LikeDomains, 2>& like, double count, RankTraffic traffic) {
    auto& [most, rest] = like;
    LikeDomains added{count, real(traffic.rings), real(traffic.pairs)};
    if (added.rings == most.rings && added.pairs == most.pairs) {
        most.count += count;
        return;
    }
    if (std::pair(added.rings, added.pairs) > std::pair(most.rings, most.pairs)) {
        std::swap(added, most);
    }
    // The pairs need not be most where the rings are.
    most.pairs = std::max(most.pairs, added.pairs);
    if (added.count > 0 && added.rings > 0) {
        const double share = added.count / (rest.count + added.count);
        rest = {rest.count + added.count, std::lerp(rest.rings, added.rings, share),
                std::lerp(rest.pairs, added.pairs, share)};
    }
}

} // namespace

RankTraffic leaving(const RankGroup& group, RankStretch from) {
    const Count span = group.size * group.stride;
    const Count before = std::min(from.ranks, span - from.first % span);
    const RankTraffic first = leavingPart(group, before);
    const RankTraffic last = leavingPart(group, (from.ranks - before) % span);
    return {first.rings + last.rings, first.pairs + last.pairs};
}

RankTraffic between(const RankGroup& group, RankStretch from, RankStretch to) {
    const Count span = group.size * group.stride;
    const Count start = std::max(from.first, to.first) / span * span;
    const RankStretch block{start, std::min(span, group.jobRanks - start)};
    const auto within = [&](RankStretch ranks) {
        return RankStretch{std::max(ranks.first, start), sharedRanks(ranks, block)};
    };
    const RankStretch senders = within(from);
    const RankStretch receivers = within(to);
    const Count step = from.first < to.first ? group.stride : group.stride - span;
    return {sharedRanks({senders.first + step, senders.ranks}, receivers),
            pairsInLanes(senders, receivers, group.stride)};
}

std::array<LikeDomains, 2> leavingEach(const RankGroup& group, RankStretch first, Count count) {
    constexpr Count mostSampled = 12;
    const Count span = group.size * group.stride;
    // A group that is longer than a domain ends in few of them, so those are found from the groups' ends.
    const bool isByEnds = span > first.ranks;
    const Count firstEnd = (first.first / span + 1) * span;
    const Count candidates = isByEnds ? (first.first + count * first.ranks - 1) / span - first.first / span : count;
    const Count sampled =
        candidates <= 1
            ? candidates
            : std::min({candidates, mostSampled, (isByEnds ? first.ranks : span) / std::gcd(span, first.ranks)});
    std::array<LikeDomains, 2> like{};
    for (Count index = 0; index < sampled; ++index) {
        const Count domain = isByEnds ? (firstEnd + index * span - first.first) / first.ranks : index;
        addDomains(like, real(candidates) / real(sampled),
                   leaving(group, {first.first + domain * first.ranks, first.ranks}));
    }
    if (count > candidates) {
        addDomains(like, real(count - candidates), leavingPart(group, first.ranks));
    }
    return like;
}

} // namespace scalewright
