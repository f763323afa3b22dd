#include "models/fabric/GroupPaths.h"

#include <algorithm>
#include <limits>

namespace scalewright {
namespace {

constexpr BytesPerSecond unlimited{std::numeric_limits<double>::infinity()};

struct CutUse {
    /// That the job lies in.
    Count domains = 0;
    BytesPerSecond ring = unlimited;
    BytesPerSecond allToAll = unlimited;

    bool isCrossed() const { return ring < unlimited; }
};

/// `ranks` of the job lie in a domain, from rank `firstRank` on.
void addDomain(CutUse& use, const RankGroup& group, Count firstRank, Count ranks, BytesPerSecond egress) {
    const Count span = group.size * group.stride;
    if (firstRank % span == 0 && (ranks % span == 0 || (firstRank + ranks == group.jobRanks && ranks <= span))) {
        return; // it holds whole groups
    }
    // Each of the interleaved rings leaves the domain once.
    use.ring = std::min(use.ring, egress / real(std::min(ranks, group.stride)));
    const Count membersInside = std::clamp<Count>(ranks / group.stride, 1, group.size - 1);
    const double shareThatLeaves = real(group.size - membersInside) / real(group.size);
    use.allToAll = std::min(use.allToAll, egress / (real(ranks) * shareThatLeaves));
}

CutUse useOf(const Cut& cut, Count gpusPerNode, const RankGroup& group) {
    CutUse use;
    Count placed = 0;
    for (const DomainRun& run : cut.runs) {
        const Count ranksEach = run.nodesEach * gpusPerNode;
        const Count full = std::min(run.domains, (group.jobRanks - placed) / ranksEach);
        if (full > 0) {
            addDomain(use, group, placed, ranksEach, run.egress);
        }
        placed += full * ranksEach;
        use.domains += full;
        if (full < run.domains) {
            if (placed < group.jobRanks) {
                addDomain(use, group, placed, group.jobRanks - placed, run.egress);
                ++use.domains;
            }
            break;
        }
    }
    return use;
}

void narrow(NetworkRate& narrowest, BytesPerSecond rate, Bottleneck bottleneck) {
    // A non-blocking tier ties with the NICs, but for rounding.
    if (rate < narrowest.rate * (1 - 1e-9)) {
        narrowest = {rate, bottleneck};
    }
}

} // namespace

GroupPaths pathsOf(const FabricModel& fabric, const RankGroup& group) {
    GroupPaths paths{.ring = {unlimited}, .allToAll = {unlimited}};
    paths.ranksPerNode = std::clamp<Count>(fabric.gpusPerNode / group.stride, 1, group.size);
    paths.nodes = divideRoundingUp(group.size, paths.ranksPerNode);
    if (paths.nodes == 1) {
        return paths;
    }
    paths.meanHop = paths.longestHop = fabric.hopLatency;
    Count switchesBelow = 1;
    for (const Cut& cut : fabric.cuts) {
        const CutUse use = useOf(cut, fabric.gpusPerNode, group);
        if (!use.isCrossed()) {
            break;
        }
        const Bottleneck links = &cut == &fabric.cuts.front() ? Bottleneck::Nics : Bottleneck::Uplinks;
        narrow(paths.ring, use.ring, links);
        narrow(paths.allToAll, use.allToAll, links);

        const Seconds detour = fabric.switchLatency * real(std::max<Count>(0, cut.switchesCrossed - switchesBelow));
        paths.longestHop += detour;
        paths.meanHop += detour * std::min(1.0, real(use.domains) / real(paths.nodes));
        switchesBelow = std::max(switchesBelow, cut.switchesCrossed);
    }
    return paths;
}

} // namespace scalewright
