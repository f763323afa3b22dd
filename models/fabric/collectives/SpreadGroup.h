#pragma once

#include "models/fabric/collectives/CutLoads.h"

namespace scalewright {

/// Scattered, what each unit sends: as much to each of some others.
struct RandomSends {
    double peers = 1;
    double size = 1;
    /// The flows that one byte is hashed as; zero unless routing is static.
    double flowsPerByte = 0;
    /// Whether each peer sends as much back.
    bool isMutual = false;
    /// The share of their variance that the transfers keep: none, if each unit sends to all the others.
    double leftToChance = 1;
};

/// A group that spans more than one scale-up domain, on its way up through the cuts. A job that needs several scale-up
/// domains, here called units, spreads evenly over them.
struct SpreadGroup {
    const FabricModel& fabric;
    const RankGroup& group;
    PathRates wanted;
    GroupPaths& paths;
    /// The length of the shortest run of neighbouring ranks that holds whole groups.
    Count span;
    bool isScattered;
    /// The job's ranks and nodes in one unit, and the nodes from its first to its last.
    Count unitRanks = 0;
    Count unitNodes = 0;
    Count jobNodes = 0;
    /// If it is set, it takes the place of a scattered ring's.
    const RandomSends* ownSends = nullptr;
    CutLoads ring;
    CutLoads allToAll;

    SpreadGroup(const FabricModel& model, const RankGroup& ranks, PathRates rates, GroupPaths& found)
        : fabric(model), group(ranks), wanted(rates), paths(found), span(ranks.size * ranks.stride),
          isScattered(model.placement.nodes == NodeOrder::Scattered), ring(found.ring), allToAll(found.allToAll) {
        const Count units =
            fabric.scaleUpNodes > 1 ? divideRoundingUp(group.jobRanks, fabric.scaleUpNodes * fabric.gpusPerNode) : 0;
        const bool spreads = units > 1;
        unitRanks = spreads ? divideRoundingUp(group.jobRanks, units) : fabric.scaleUpNodes * fabric.gpusPerNode;
        unitNodes = spreads ? fabric.nodesFor(unitRanks) : fabric.scaleUpNodes;
        jobNodes = spreads ? std::min(fabric.nodes, units * fabric.scaleUpNodes) : fabric.nodesFor(group.jobRanks);
        paths.ranksPerDomain = membersAmong(unitRanks);
        paths.domains = divideRoundingUp(group.size, paths.ranksPerDomain);
    }

    /// Integer division is the slowest operation here, so the usual case of one node in a unit avoids it.
    Count ranksOn(Count nodes) const {
        return fabric.scaleUpNodes == 1 ? nodes * unitRanks : nodes * unitRanks / fabric.scaleUpNodes;
    }
    Count membersAmong(Count ranks) const { return std::clamp<Count>(ranks / group.stride, 1, group.size); }
    double ringsAmong(Count ranks) const { return real(std::min(ranks, group.stride)); }
    double unitsOn(Count nodes) const { return real(nodes) / real(fabric.scaleUpNodes); }

    /// What an alltoall sends from one unit to another.
    double sentToEachUnit() const { return real(unitRanks * paths.ranksPerDomain) / real(group.size); }

    /// The flows that one byte of a ring or of an alltoall is hashed as; zero unless routing is static. A ring opens a
    /// connection on each port that it uses, and an alltoall one for each pair of ranks.
    double flowsOfRing() const {
        if (fabric.routing != Routing::Static) {
            return 0;
        }
        const Count ports = fabric.cuts.front().runs.front().links * unitNodes;
        return std::max(1.0, real(ports) / ringsAmong(unitRanks)) * real(fabric.flowsPerConnection);
    }
    double flowsOfAllToAll() const {
        return fabric.routing == Routing::Static ? real(group.size * fabric.flowsPerConnection) : 0;
    }
};

inline RandomSends ringSends(const SpreadGroup& spread) {
    if (spread.ownSends != nullptr) {
        return *spread.ownSends;
    }
    return {1, spread.ringsAmong(spread.unitRanks), spread.flowsOfRing(), spread.paths.domains == 2};
}

inline double leftToChanceAmong(const FabricModel& fabric, double peers) {
    return std::max(0.0, 1 - (peers - 1) / std::max(1.0, real(fabric.nodes) / real(fabric.scaleUpNodes) - 2));
}

inline RandomSends allToAllSends(const SpreadGroup& spread) {
    const double peers = real(spread.paths.domains - 1);
    return {peers, spread.sentToEachUnit(), spread.flowsOfAllToAll(), true, leftToChanceAmong(spread.fabric, peers)};
}

} // namespace scalewright
