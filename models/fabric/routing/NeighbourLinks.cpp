#include "models/fabric/routing/NeighbourLinks.h"

#include "models/fabric/routing/CableTally.h"

#include <functional>
#include <unordered_map>

namespace scalewright {
namespace {

using PairTallies = std::unordered_map<std::uint64_t, CableTally>;

std::uint64_t pairKey(Vertex a, Vertex b) {
    return std::uint64_t{std::min(a, b)} << 32U | std::max(a, b);
}

/// The cables of a stage between each two ends, by what `endOf` makes of their vertices. `isWanted` is asked of roots.
template <class EndOf, class IsWanted>
PairTallies tallyPairs(const Domains& domains, const Stage& stage, EndOf endOf, IsWanted isWanted) {
    PairTallies pairs;
    for (const std::size_t index : stage.bundles) {
        const WiredBundle& bundle = domains.wired.bundles[index];
        for (const CableRun& run : bundle.runs) {
            const Vertex from = domains.roots[run.from];
            const Vertex to = domains.roots[run.to];
            if (endOf(run.from) != endOf(run.to) && (isWanted(from) && isWanted(to))) {
                pairs[pairKey(endOf(run.from), endOf(run.to))].add(bundle, run);
            }
        }
    }
    return pairs;
}

NeighbourLinks ratesOf(const PairTallies& pairs, Routing routing, bool isDirect) {
    NeighbourLinks joined;
    BytesPerSecond actual;
    BytesPerSecond built;
    BytesPerSecond leastBuilt = unlimitedRate;
    BytesPerSecond mostBuilt;
    double leastLeft = 1;
    for (const auto& [ends, tally] : pairs) {
        actual += tally.actual;
        built += tally.built;
        leastBuilt = std::min(leastBuilt, tally.built);
        mostBuilt = std::max(mostBuilt, tally.built);
        leastLeft = std::min(leastLeft, tally.links > 0 ? tally.usable(true) / tally.built : 1);
        joined.links = std::max(joined.links, tally.links);
    }
    if (joined.links > 0 && routing == Routing::Adaptive) {
        joined.soundRate = built / real(std::ssize(pairs));
        joined.rate = actual / real(std::ssize(pairs));
    } else if (joined.links > 0) {
        // A grid's partly filled slab has fewer links, but also fewer nodes to use them.
        joined.soundRate = isDirect ? mostBuilt : leastBuilt;
        joined.rate = joined.soundRate * leastLeft;
    }
    return joined;
}

std::vector<PairFault> faultsAmong(const PairTallies& pairs, Routing routing) {
    std::vector<PairFault> faults;
    for (const auto& [ends, tally] : pairs) {
        if (tally.actual < tally.built) {
            faults.push_back({static_cast<Count>(ends >> 32U), static_cast<Vertex>(ends),
                              tally.usable(routing != Routing::Adaptive) / tally.built, tally.links, tally.slowLinks,
                              tally.leastHealth});
        }
    }
    return faults;
}

} // namespace

NeighbourLinks neighbourLinks(const Domains& domains, const Stage& stage, Routing routing, bool byMember) {
    const auto hasNodes = [&](Vertex root) { return domains.nodes[root] > 0; };
    const PairTallies pairs = tallyPairs(domains, stage, [&](Vertex end) { return domains.roots[end]; }, hasNodes);
    const bool isDirect = stage.switchesCrossed == 0;
    NeighbourLinks joined = ratesOf(pairs, routing, isDirect);
    bool hasFaults = false;
    for (const std::size_t index : stage.bundles) {
        const WiredBundle& bundle = domains.wired.bundles[index];
        for (const CableRun& run : bundle.runs) {
            const bool isOfFirstPair = run.from == bundle.runs.front().from && run.to == bundle.runs.front().to;
            joined.memberRate += inBytes(bundle.speed) * (isOfFirstPair ? run.cables : 0);
            hasFaults |= run.health < 1;
        }
    }
    if (hasFaults) {
        // In a direct network, a node that is down can be a domain of its own.
        const auto isThere = [&](Vertex root) { return isDirect || hasNodes(root); };
        joined.faults = faultsAmong(byMember ? tallyPairs(domains, stage, std::identity(), isThere) : pairs, routing);
    }
    return joined;
}

} // namespace scalewright
