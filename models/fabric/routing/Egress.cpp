#include "models/fabric/routing/Egress.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <unordered_map>

namespace scalewright {
namespace {

/// The working links between a domain and the rest, or between two domains.
struct LinkTally {
    BytesPerSecond rated;
    BytesPerSecond actual;
    Count links = 0;
    float leastHealth = 1;

    void add(const WiredBundle& bundle, const CableRun& run) {
        if (run.health > 0) {
            rated += inBytes(bundle.speed) * run.cables;
            actual += bundle.rateOf(run);
            links += run.cables;
            leastHealth = std::min(leastHealth, run.health);
        }
    }

    BytesPerSecond usable(bool isSplitEvenly) const { return isSplitEvenly ? rated * leastHealth : actual; }
};

struct Leaving {
    LinkTally tally;
    Count exits = 0;
    /// The traffic routed over the busiest link, divided by that link's rate.
    double busiest = 0;
};

void addLeaving(const Domains& domains, std::size_t index, const RoutedTraffic* routed, std::vector<Leaving>& leaving,
                std::vector<bool>& isExit) {
    const WiredBundle& bundle = domains.wired.bundles[index];
    for (std::size_t number = 0; number < bundle.runs.size(); ++number) {
        const CableRun& run = bundle.runs[number];
        if (run.health == 0 || domains.roots[run.from] == domains.roots[run.to]) {
            continue;
        }
        for (const Vertex end : {run.from, run.to}) {
            Leaving& own = leaving[domains.roots[end]];
            own.tally.add(bundle, run);
            own.exits += isExit[end] ? 0 : 1;
            isExit[end] = true;
            own.busiest = std::max(own.busiest, routed ? routed->loads[index][number] / bundle.rateOf(run).value : 0);
        }
    }
}

/// Runs between the same two members lie side by side.
bool hasSeveredPair(std::span<const CableRun> runs) {
    bool isAlive = true;
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const bool isNewPair =
            index == 0 || runs[index].from != runs[index - 1].from || runs[index].to != runs[index - 1].to;
        if (isNewPair && !isAlive) {
            return true;
        }
        isAlive = runs[index].health > 0 || (isAlive && !isNewPair);
    }
    return !isAlive;
}

} // namespace

std::vector<DomainRun> switchedEgress(const Domains& domains, std::span<const Stage> stages, bool isSplitEvenly,
                                      const RoutedTraffic* routed) {
    std::vector<Leaving> leaving(domains.roots.size());
    std::vector<bool> isExit(domains.roots.size());
    for (const Stage& stage : stages) {
        for (const std::size_t index : stage.bundles) {
            addLeaving(domains, index, routed, leaving, isExit);
        }
    }
    const Count allNodes = std::reduce(domains.nodes.begin(), domains.nodes.end());
    std::vector<DomainRun> egress(leaving.size());
    for (std::size_t root = 0; root < leaving.size(); ++root) {
        const Leaving& own = leaving[root];
        egress[root] = {1, domains.nodes[root], own.tally.usable(isSplitEvenly), own.tally.links, own.exits};
        const double unitsSent = real(domains.nodes[root]) * real(allNodes - domains.nodes[root]);
        if (unitsSent < own.busiest * egress[root].egress.value * (1 - 1e-9)) {
            egress[root].egress = BytesPerSecond(unitsSent / own.busiest);
        }
    }
    return egress;
}

NeighbourLinks neighbourLinks(const Domains& domains, const Stage& stage, Routing routing) {
    std::unordered_map<std::uint64_t, LinkTally> pairs;
    NeighbourLinks joined;
    for (const std::size_t index : stage.bundles) {
        const WiredBundle& bundle = domains.wired.bundles[index];
        for (const CableRun& run : bundle.runs) {
            const auto [low, high] = std::minmax(domains.roots[run.from], domains.roots[run.to]);
            if (low != high && domains.nodes[low] > 0 && domains.nodes[high] > 0) {
                pairs[std::uint64_t{low} << 32U | high].add(bundle, run);
            }
        }
        joined.hasGap |= hasSeveredPair(bundle.runs);
    }
    BytesPerSecond sum;
    BytesPerSecond slowest(std::numeric_limits<double>::max());
    for (const auto& [ends, tally] : pairs) {
        sum += tally.actual;
        slowest = tally.links > 0 ? std::min(slowest, tally.usable(true)) : slowest;
        joined.links = std::max(joined.links, tally.links);
    }
    if (joined.links > 0) {
        joined.rate = routing == Routing::Static ? slowest : sum / real(std::ssize(pairs));
    }
    return joined;
}

} // namespace scalewright
