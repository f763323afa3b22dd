#include "models/fabric/collectives/MeshTraffic.h"

#include "models/core/KnownResults.h"
#include "models/fabric/routing/ShapedCuts.h"

#include <boost/container_hash/hash.hpp>

#include <cmath>

namespace scalewright {
namespace {

double bytesBetween(const MeshTraffic& traffic, RankStretch from, RankStretch to) {
    const RankTraffic sent = between(traffic.spread.group, from, to);
    return traffic.bytesOf({1, real(sent.rings), real(sent.pairs)});
}

LikeLinks busiestScatteredPairs(const MeshTraffic& traffic) {
    const double all = traffic.allUnits;
    const double own = traffic.ownUnits;
    // The second of two groups may be the smaller.
    const double other = traffic.above == nullptr ? std::min(own, all - own) : own;
    const double mean = own * traffic.sends.peers * other / std::max(1.0, all - 1);
    const double variance = mean * (1 - own / all) * (1 - other / all) * traffic.sends.leftToChance;
    const double whole = std::max(2.0, std::floor(all / own));
    return {whole * std::min(whole - 1, real(traffic.way.cut.peers - 1)) / (traffic.sends.isMutual ? 2 : 1),
            steppedLoad(mean, variance, 1) * traffic.sends.size};
}

std::vector<RankStretch> domainsOfJob(const SpreadGroup& spread, const Cut& cut) {
    std::vector<RankStretch> domains;
    Count placed = 0;
    for (const DomainRun& run : cut.runs) {
        for (Count domain = 0; domain < run.domains && placed < spread.jobNodes; ++domain) {
            domains.push_back({spread.ranksOn(placed), spread.ranksOn(run.nodesEach)});
            placed += run.nodesEach;
        }
    }
    return domains;
}

/// Looks at the job's first few domains, and at its last, which may be smaller.
LikeLinks countPackedPairs(const MeshTraffic& traffic) {
    constexpr std::size_t sampledAtEachEnd = 8;
    const std::vector<RankStretch> domains = domainsOfJob(traffic.spread, traffic.way.cut);
    const auto peers = static_cast<std::size_t>(traffic.way.cut.peers);
    double most = 0;
    double squares = 0;
    double senders = 0;
    for (std::size_t from = 0; from < domains.size(); ++from) {
        if (from >= sampledAtEachEnd && from + sampledAtEachEnd < domains.size()) {
            continue;
        }
        ++senders;
        const std::size_t first = from - from % peers;
        for (std::size_t to = first; to < std::min(domains.size(), first + peers); ++to) {
            const double bytes = to == from ? 0 : bytesBetween(traffic, domains[from], domains[to]);
            most = std::max(most, bytes);
            squares += bytes * bytes;
        }
    }
    return {most > 0 ? squares / (most * most) * real(std::ssize(domains)) / senders : 0, {most}};
}

/// The count takes microseconds, and the plans of a search ask for the same few again and again.
LikeLinks busiestPackedPairs(const MeshTraffic& traffic) {
    static KnownResults<std::vector<Count>, LikeLinks> known;
    const SpreadGroup& spread = traffic.spread;
    std::vector<Count> asked{spread.group.jobRanks, spread.group.size,     spread.group.stride,
                             spread.unitRanks,      spread.jobNodes,       spread.fabric.scaleUpNodes,
                             traffic.way.cut.peers, traffic.isRing ? 1 : 0};
    for (const DomainRun& run : traffic.way.cut.runs) {
        asked.insert(asked.end(), {run.domains, run.nodesEach});
    }
    return known.get(
        boost::hash_value(asked), [&](const std::vector<Count>& key) { return key == asked; },
        [&] { return std::pair(asked, countPackedPairs(traffic)); });
}

} // namespace

MeshTraffic::MeshTraffic(const SpreadGroup& group, const ShapedCrossing& mesh, const ShapedCrossing* next, bool ofRing)
    : spread(group), way(mesh), above(next), isRing(ofRing), sends(ofRing ? ringSends(group) : allToAllSends(group)),
      allUnits(group.unitsOn(group.fabric.nodes)), ownUnits(group.unitsOn(mesh.run.nodesEach)),
      switches(real(switchesOfDomain(group.fabric, mesh.index, mesh.run))) {}

std::array<LikeDomains, 2> MeshTraffic::leavingEachOf(const ShapedCrossing& mesh) const {
    const Count ranks = std::min(mesh.ranks, spread.group.jobRanks);
    return leavingEach(spread.group, {0, ranks}, spread.group.jobRanks / ranks);
}

LikeLinks MeshTraffic::busiestPairs() const {
    return spread.isScattered ? busiestScatteredPairs(*this) : busiestPackedPairs(*this);
}

LikeLinks MeshTraffic::packedPairs(Count low, Count high) const {
    const RankStretch a{spread.ranksOn(low), std::min(way.ranks, spread.ranksOn(high - low))};
    const RankStretch b{spread.ranksOn(high), way.ranks};
    const double there = bytesBetween(*this, a, b);
    const double back = bytesBetween(*this, b, a);
    return {there == back ? 2.0 : 1.0, {std::max(there, back)}};
}

LikeLinks MeshTraffic::withinDomains() const {
    if (isRing) {
        return {0};
    }
    if (spread.isScattered) {
        const double mean = ownUnits * sends.peers * std::max(0.0, ownUnits - 1) / std::max(1.0, allUnits - 1);
        return {real(way.domains), steppedLoad(mean, 2 * mean * sends.leftToChance, 2) * sends.size};
    }
    const Count ranks = std::min(way.ranks, spread.group.jobRanks);
    const Count pairs =
        ranks * (spread.group.size - spread.paths.ranksPerDomain) - leaving(spread.group, {0, ranks}).pairs;
    return {real(way.domains), {bytesOf({.pairs = real(std::max<Count>(0, pairs))})}};
}

double MeshTraffic::gatewayCables() const {
    const double targets = isPackedRing() ? 1 : std::max(1.0, real(above->active) / above->distance - 1);
    return targets * real(above->run.links);
}

ChanceLoad MeshTraffic::transit(double share) const {
    const double leaves = spread.isScattered ? 0 : bytesOf(leavingEachOf(*above).front());
    const double outside = std::max(above->crossings, leaves / real(std::min(above->ranks, spread.span)));
    const double sent =
        isPackedRing() ? std::min(leaves, spread.ringsAmong(way.ranks)) : ownUnits * sends.peers * sends.size * outside;
    if (sent <= 0) {
        return {};
    }
    // Only those transfers can pass that go to a group which this switch has a cable to.
    const double passes = spread.isScattered ? std::min(1.0, share * real(above->run.links)) : 1;
    ChanceLoad offered{sent * passes / switches};
    if (spread.isScattered) {
        const ChanceLoad transfers = binomialLoad(ownUnits * sends.peers, passes * above->crossings);
        offered = steppedLoad(transfers.mean, transfers.variance * sends.leftToChance, 1) * (sends.size / switches);
    }
    const ChanceLoad load = sends.flowsPerByte > 0
                                ? thinned(offered, std::min(1 / sends.flowsPerByte, sent / switches), share / passes)
                                : offered * (share / passes);
    // In a packed ring the switches that send out are not those that take in, unless all of them do both.
    const bool doesBoth = (!isPackedRing() || way.keepsItsPlace) && gatewayCables() > 1;
    return (doesBoth ? load + load : load) * (switches * switches);
}

} // namespace scalewright
