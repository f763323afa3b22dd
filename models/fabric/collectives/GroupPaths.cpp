#include "models/fabric/collectives/GroupPaths.h"

#include "models/fabric/PartOfNode.h"
#include "models/fabric/collectives/RankTraffic.h"
#include "models/fabric/collectives/ShapedPaths.h"

#include <cmath>
#include <utility>

namespace scalewright {
namespace {

/// Walks a group up through the switched cuts, and hands it on to the shaped ones.
class PathFinder : SpreadGroup {
public:
    using SpreadGroup::ownSends;
    using SpreadGroup::SpreadGroup;

    void find() {
        if (paths.domains == 1) {
            return;
        }
        std::size_t index = 0;
        for (; index < fabric.cuts.size() && fabric.cuts[index].shape == CutShape::Switched; ++index) {
            crossSwitched(index);
        }
        if (index < fabric.cuts.size()) {
            crossShapedCuts(*this, index);
        }
        leaveLastNode();
        ring.finish();
        allToAll.finish();
    }

private:
    /// A job that does not fill its last node has only the NICs of its ranks there.
    void leaveLastNode() {
        const Count ranks = group.jobRanks - (jobNodes - 1) * fabric.gpusPerNode;
        if (ranks >= fabric.gpusPerNode || fabric.scaleUpNodes > 1 || fabric.cuts.empty()) {
            return;
        }
        const BytesPerSecond egress = egressOfPart(fabric, fabric.cuts.front().runs.front(), ranks).egress;
        paths.ring.limit(0, egress / ringsAmong(ranks));
        paths.summed.limit(0, egress / ringsAmong(ranks));
        const Count peersOutside = std::max<Count>(1, group.size - membersAmong(ranks));
        paths.allToAll.limit(0, egress * real(group.size) / real(ranks * peersOutside));
    }

    /// The sets of links of `count` domains. `sources` is the number of domains that send to each.
    LinkSets setsOf(std::size_t index, const DomainRun& run, double count, Count sources, double flowsEach) const {
        if (index == 0 || flowsEach == 0) {
            return {count};
        }
        // Flows from one domain come down as they went up, unless a switch above has several links to choose from. It
        // has about twice as many in all as a leaf has uplinks.
        const double all = real(fabric.nodes) / real(fabric.cuts[index].runs.front().nodesEach);
        const double alike = sources > 1 ? 0 : std::min(1.0, all * real(run.exits * run.exits) / real(2 * run.links));
        return {count, flowsEach, 2 - alike};
    }

    void leaveAlike(std::size_t index, const DomainRun& run, const LikeDomains& like, Count domains) {
        if (like.rings > 0) {
            const Count sources = like.rings > real(group.stride) ? 2 : 1;
            ring.add(index, run, setsOf(index, run, like.count, sources, flowsOfRing()), {like.rings});
        }
        if (like.pairs > 0 && wanted == PathRates::All) {
            const double bytes = like.pairs / real(group.size);
            allToAll.add(index, run, setsOf(index, run, like.count, domains - 1, flowsOfAllToAll()), {bytes});
        }
    }

    /// What leaves is what is sent, less the transfers that happen to stay. For a ring, its variance is that of the
    /// runs in a random cyclic order (Wald and Wolfowitz, 1940).
    void leaveAtRandom(std::size_t index, const DomainRun& run, Count count, const RandomSends& sends,
                       CutLoads& loads) const {
        const double own = std::max(1.0, unitsOn(run.nodesEach));
        const double all = unitsOn(fabric.nodes);
        const double share = (all - own) / (all - 1);
        const double grain = sends.isMutual ? 2 : 1;
        const double sent = own * sends.peers;
        const ChanceLoad load =
            steppedLoad(sent * share, sent * share * share * (1 - share) * grain * sends.leftToChance, grain, sent) *
            sends.size;
        const auto domains = static_cast<Count>(std::ceil(all / own));
        loads.add(index, run, setsOf(index, run, real(count), domains - 1, sends.flowsPerByte), load);
    }

    /// What leaves the domain cannot use the NICs whose switches are cut off.
    void leaveByOpenLinks(std::size_t index, const DomainRun& run) {
        paths.ring.limit(index, paths.ring.at(0) * run.openShare);
        const double outside = std::max(0.5, 1 - real(ranksOn(run.nodesEach)) / real(span));
        paths.allToAll.limit(index, paths.allToAll.at(0) / (1 - outside + outside / run.openShare));
    }

    /// A job's groups that stay under the next tier are not crowded by faults above it.
    DomainRun asSeenByGroup(std::size_t index, DomainRun run) const {
        if (!isScattered && index + 1 < fabric.cuts.size() &&
            2 * span <= ranksOn(fabric.cuts[index + 1].runs.front().nodesEach)) {
            run.egress = run.egress * std::exchange(run.crowding, 1);
            run.crowdedLinks = 0;
        }
        return run;
    }

    /// The job has `count` stretches like `ranks` in domains like those of `run`, and lies in `domains` in all.
    void leaveDomains(std::size_t index, const DomainRun& run, RankStretch ranks, Count count, Count domains) {
        if (wanted == PathRates::All) {
            paths.summed.limit(index, run.egress / ringsAmong(ranks.ranks));
        }
        if (run.openShare < 1) [[unlikely]] {
            leaveByOpenLinks(index, run);
        }
        if (ranks.ranks <= unitRanks && ownSends == nullptr) {
            const Count peersOutside = group.size - std::min(membersAmong(ranks.ranks), group.size - 1);
            leaveAlike(index, run, {real(count), ringsAmong(ranks.ranks), real(ranks.ranks * peersOutside)}, domains);
        } else if (isScattered) {
            leaveAtRandom(index, run, count, ringSends(*this), ring);
            if (wanted == PathRates::All) {
                leaveAtRandom(index, run, count, allToAllSends(*this), allToAll);
            }
        } else if (group.jobRanks <= span || (span % ranks.ranks == 0 && ranks.first % ranks.ranks == 0)) {
            // A domain that the job does not fill may have all of its ranks.
            const RankTraffic traffic = leavingPart(group, std::min(ranks.ranks, span - 1));
            leaveAlike(index, run, {real(count), real(traffic.rings), real(traffic.pairs)}, domains);
        } else {
            for (const LikeDomains& like : leavingEach(group, ranks, count)) {
                leaveAlike(index, run, like, domains);
            }
        }
    }

    /// So do all that follow it and are as large. The job's last may be only partly filled.
    bool holdsWholeGroups(RankStretch domain, bool isLast) const {
        return (domain.first == 0 || domain.first % span == 0) &&
               ((domain.ranks >= span ? domain.ranks % span : domain.ranks) == 0 ||
                (isLast && domain.first + span >= group.jobRanks));
    }

    /// Returns how many of the cut's domains the job lies in, or zero if no group leaves one.
    Count leaveCut(std::size_t index) {
        const Cut& cut = fabric.cuts[index];
        // A scattered job may lie anywhere, among other jobs that use their shares of the links.
        const Count reach = isScattered ? fabric.nodes : jobNodes;
        const Count nodesOfFirst = cut.runs.front().nodesEach;
        const Count filled = nodesOfFirst == 1 ? reach : reach / nodesOfFirst;
        const Count domains = filled + (filled * nodesOfFirst < reach ? 1 : 0);
        bool isCrossed = false;
        Count placed = 0;
        const auto place = [&](const DomainRun& run, Count nodesEach, Count count) {
            if (count == 0 || nodesEach == 0) {
                return;
            }
            const Count first = ranksOn(placed);
            const Count ranks = ranksOn(nodesEach);
            placed += nodesEach * count;
            if (run.nodesEach < fabric.scaleUpNodes) {
                const DomainRun unit =
                    cut.unitWith(run, count, std::max<Count>(1, unitNodes / run.nodesEach), fabric.scaleUpNodes);
                leaveDomains(index, unit, {first, unitRanks}, divideRoundingUp(count * nodesEach, unit.nodesEach),
                             domains);
                isCrossed = true;
            } else if (isScattered || !holdsWholeGroups({first, ranks}, placed == reach && count == 1)) {
                leaveDomains(index, run.isCrowdedFromAbove ? asSeenByGroup(index, run) : run,
                             {first, std::max<Count>(1, ranks)}, count, domains);
                isCrossed = true;
            }
        };
        for (auto run = cut.runs.begin(); run != cut.runs.end() && placed < reach; ++run) {
            const Count full =
                std::min(run->domains, run == cut.runs.begin() ? filled : (reach - placed) / run->nodesEach);
            place(*run, run->nodesEach, full);
            place(*run, full < run->domains ? reach - placed : 0, 1);
        }
        return isCrossed ? domains : 0;
    }

    void crossSwitched(std::size_t index) {
        const Count domains = leaveCut(index);
        if (domains > 0) {
            const Count switches = fabric.cuts[index].switchesCrossed;
            const double detour = real(std::max<Count>(0, switches - m_switchesBelow));
            paths.longestDetour += detour;
            paths.meanDetour += detour * (isScattered ? 1 : std::min(1.0, real(domains) / real(paths.domains)));
            m_switchesBelow = std::max(m_switchesBelow, switches);
        }
    }

    Count m_switchesBelow = 1;
};

} // namespace

std::size_t CutRates::narrowest() const {
    std::size_t found = 0;
    BytesPerSecond toBeat = at(0) * (1 - 1e-9);
    for (std::size_t cut = 1; cut < m_limited; ++cut) {
        if (at(cut) < toBeat) {
            found = cut;
            toBeat = at(cut) * (1 - 1e-9);
        }
    }
    return found;
}

[[gnu::flatten]] GroupPaths pathsOf(const FabricModel& fabric, const RankGroup& group, PathRates wanted) {
    const bool fitsOneDomain = group.size * group.stride <= fabric.scaleUpNodes * fabric.gpusPerNode;
    GroupPaths paths;
    paths.ranksPerDomain = group.size;
    if (!fitsOneDomain) {
        PathFinder(fabric, group, wanted, paths).find();
    }
    // Groups lie side by side, so one that does not divide a bridge has a neighbour that straddles two.
    const Count span = paths.ranksPerDomain * group.stride;
    paths.staysOnBridge = span <= fabric.gpu.bridged && (fabric.gpu.bridged % span == 0 || group.jobRanks <= span);
    return paths;
}

GroupPaths pathsToPeers(const FabricModel& fabric, Count ranks, double peers, double connections) {
    const double flows = fabric.routing == Routing::Static ? connections * real(fabric.flowsPerConnection) : 0;
    const RandomSends sends{peers, 1 / peers, flows, true, leftToChanceAmong(fabric, peers)};
    const RankGroup group{ranks, ranks};
    GroupPaths paths;
    PathFinder finder(fabric, group, PathRates::OnlyRing, paths);
    finder.ownSends = &sends;
    finder.find();
    return paths;
}

} // namespace scalewright
