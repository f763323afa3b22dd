#include "models/fabric/collectives/DragonflyPaths.h"

#include "models/fabric/collectives/MeshTraffic.h"
#include "models/fabric/routing/ShapedCuts.h"

#include <cmath>
#include <numbers>

namespace scalewright {
namespace {

/// No group can send faster than all its links, and what does not fit a pair's own link crosses two others.
double packedLoadBetweenGroups(const MeshTraffic& traffic) {
    const ShapedCrossing& way = traffic.way;
    const SpreadGroup& spread = traffic.spread;
    const auto [most, rest] = traffic.leavingEachOf(way);
    if (traffic.bytesOf(most) <= 0) {
        return 0;
    }
    const double mean = std::lerp(traffic.bytesOf(rest), traffic.bytesOf(most), most.count / (most.count + rest.count));
    const double others = real(way.cut.peers - 1);
    const double ofRing = way.distance == std::floor(way.distance) ? 1 : 2;
    const double ofAllToAll =
        real(spread.span) / real(way.ranks) / way.distance - (spread.span % way.ranks == 0 ? 1 : 0);
    const double reached = std::clamp(traffic.isRing ? ofRing : ofAllToAll, 1.0, others);
    const double busy = std::min(1.0, real(spread.group.jobRanks) / real(way.ranks * way.cut.peers));
    return std::max(traffic.bytesOf(most) / others, 2 * mean * busy / (others + reached * busy));
}

/// The load of the busiest link between two neighbours.
double adaptiveLoad(const MeshTraffic& traffic) {
    const ShapedCrossing& way = traffic.way;
    const double toAll = way.crossings * uniformLinkLoad(way.cut, way.active, Routing::Adaptive);
    if (traffic.spread.isScattered) {
        // What a link has above the mean detours, and so crosses two. That is a half-normal's mean.
        const double mean = traffic.ownUnits * traffic.sends.peers * traffic.sends.size * toAll * traffic.allUnits /
                            std::max(1.0, traffic.allUnits - 1);
        const double variance = traffic.busiestPairs().traffic.variance +
                                (traffic.above != nullptr ? traffic.transit(traffic.meanGatewayShare()).variance : 0);
        return mean + std::min(mean, std::sqrt(variance / (2 * std::numbers::pi)));
    }
    if (traffic.above == nullptr) {
        return packedLoadBetweenGroups(traffic);
    }
    if (traffic.isRing && !way.keepsItsPlace) {
        return traffic.leavingEachOf(way).front().rings / meshLinks(way.cut, way.active, 1, Routing::Adaptive);
    }
    return (traffic.isRing ? traffic.ownUnits * traffic.sends.size : real(way.ranks)) * toAll;
}

/// A path takes any one of the cables between its two groups, and one local link at each end.
class MinimalLoads {
public:
    MinimalLoads(const MeshTraffic& traffic, CutLoads& loads)
        : m_traffic(traffic), m_way(traffic.way), m_loads(loads), m_sound(m_way.run), m_busiest(traffic.busiestPairs()),
          m_transit(traffic.above != nullptr ? traffic.transit(traffic.meanGatewayShare()) : ChanceLoad()),
          // The links of a packed ring's last domain in a group carry what leaves it, and nothing else.
          m_besides(traffic.isPackedRing() ? ChanceLoad() : m_transit) {
        m_sound.egress = m_way.soundRate();
    }

    void add() {
        LikeLinks soundPairs = m_busiest;
        for (const PairFault& fault : m_way.cut.faults) {
            soundPairs.count -= addFault(fault);
        }
        addPairs(m_sound, soundPairs, m_besides);
        if (m_traffic.switches > 1) {
            addPairs(m_sound, m_traffic.withinDomains(), m_besides);
        }
        if (m_transit.mean > 0) {
            addTransit();
        }
    }

private:
    void addTransit() {
        const SpreadGroup& spread = m_traffic.spread;
        const LikeLinks idle{real(m_way.domains * (m_way.cut.peers - 1))};
        if (m_traffic.isPackedRing() || m_traffic.switches > 1) {
            addPairs(m_sound, idle, m_transit);
        }
        // The cables are dealt round the switches, so some have one more than the others.
        const double each = m_traffic.gatewayCables() / m_traffic.switchesOfGroup();
        if (const double fuller = each - std::floor(each); each > 1 && fuller > 0) {
            LikeLinks pairs = m_traffic.isPackedRing() ? idle : m_busiest;
            pairs.count *= fuller * fuller;
            addPairs(m_sound, pairs, m_traffic.transit(std::ceil(each) / m_traffic.gatewayCables()));
        }
        if (m_traffic.isPackedRing() && !m_way.keepsItsPlace) {
            // From a group's last domain to its first, what leaves meets what comes in.
            addPairs(m_sound, {real(m_traffic.above->domains) * std::min(1.0, each * each)}, m_transit + m_transit);
            // Where one ring ends and the next begins, the same switches send both ways.
            const Count ends = spread.span % m_traffic.above->ranks != 0 ? spread.group.jobRanks / spread.span - 1 : 0;
            addPairs(m_sound, {2 * real(ends), m_busiest.traffic}, m_transit);
        }
    }

    LikeLinks pairsOver(const PairFault& fault) const {
        if (m_traffic.isRing && m_way.index == 1 && !fault.isOnRail) {
            return {2};
        }
        if (fault.from == fault.to) {
            return {2, m_traffic.withinDomains().traffic};
        }
        return m_traffic.spread.isScattered ? LikeLinks{m_traffic.sends.isMutual ? 1.0 : 2.0, m_busiest.traffic}
                                            : m_traffic.packedPairs(fault.from, fault.to);
    }

    /// Returns how many of the busiest pairs it takes the place of.
    double addFault(const PairFault& fault) {
        if (!m_traffic.spread.isScattered && fault.from >= m_traffic.spread.jobNodes) {
            return 0;
        }
        LikeLinks pairs = pairsOver(fault);
        pairs.count *= real(m_way.cut.faultyPairs) / real(std::ssize(m_way.cut.faults));
        if (fault.links == 0) {
            // What has no link goes through each of the other switches or groups.
            const double others = std::max(1.0, m_traffic.switchesOfGroup() - 2);
            addPairs(m_sound, {pairs.count * 2 * others, m_busiest.traffic + pairs.traffic * (1 / others)},
                     m_besides * (1 + 1 / others), 1);
            return 0;
        }
        // It is given as if each two switches of its domains had the same fault.
        const auto alike = static_cast<Count>(m_traffic.switches * m_traffic.switches);
        addPairs({1, m_sound.nodesEach, m_sound.egress * fault.left, fault.links * alike, 1, fault.slowLinks * alike,
                  fault.slowest},
                 pairs, m_besides, 1);
        return alike == 1 && pairs.traffic == m_busiest.traffic ? pairs.count : 0;
    }

    /// Between two domains of several switches, a ring keeps to its rails, and an alltoall uses every link. Of those,
    /// `mostLinks` count.
    void addPairs(DomainRun run, const LikeLinks& pairs, ChanceLoad transit, double mostLinks = maxGpus) {
        const double switches = m_traffic.switches;
        const bool isScattered = m_traffic.spread.isScattered;
        ChanceLoad direct = pairs.traffic * (m_traffic.isRing ? switches : 1);
        if (isScattered && transit.mean > 0) {
            // A transfer that happens to take this link to its end takes none of its share of the transit.
            const double mean = direct.mean;
            direct = direct * std::max(0.0, 1 - 2 * m_traffic.meanGatewayShare() * (m_traffic.isRing ? 1 : switches));
            transit.mean += mean - direct.mean;
        }
        if (direct.mean + transit.mean <= 0) {
            return;
        }
        run.exits = std::min(run.links, static_cast<Count>(switches * switches));
        // Hashes tell the links of a pair apart, though they all have the same direct traffic.
        const bool isMostlyHashed = m_traffic.sends.flowsPerByte > 0 && transit.variance > direct.variance;
        const double used = m_traffic.isRing && direct.mean > 0 ? switches : switches * switches;
        const double ways = m_traffic.sends.isMutual && isScattered ? 2 : 1;
        const double apart = isMostlyHashed ? std::min(used, mostLinks) * ways : 1;
        m_loads.add(m_way.index, run, {pairs.count * apart, m_traffic.sends.flowsPerByte, ways}, direct, transit);
    }

    const MeshTraffic& m_traffic;
    const ShapedCrossing& m_way;
    CutLoads& m_loads;
    DomainRun m_sound;
    LikeLinks m_busiest;
    ChanceLoad m_transit;
    /// The transit that shares the links of the traffic within a group.
    ChanceLoad m_besides;
};

void addMeshLoads(const MeshTraffic& traffic, CutLoads& loads) {
    if (traffic.spread.fabric.routing != Routing::Adaptive) {
        MinimalLoads(traffic, loads).add();
    } else if (const double load = adaptiveLoad(traffic); load > 0) {
        loads.add(traffic.way.index, load, traffic.way.run.egress);
    }
}

} // namespace

void crossDragonfly(SpreadGroup& spread, std::span<const ShapedCrossing> meshes) {
    for (std::size_t level = 0; level < meshes.size(); ++level) {
        const ShapedCrossing* above = level + 1 < meshes.size() ? &meshes[level + 1] : nullptr;
        addMeshLoads({spread, meshes[level], above, true}, spread.ring);
        if (spread.wanted == PathRates::All) {
            addMeshLoads({spread, meshes[level], above, false}, spread.allToAll);
        }
    }
}

} // namespace scalewright
