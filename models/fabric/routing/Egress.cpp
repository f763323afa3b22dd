#include "models/fabric/routing/Egress.h"

#include "models/fabric/routing/CableTally.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace scalewright {
namespace {

struct Leaving {
    CableTally tally;
    std::map<Vertex, CableTally> pools;
    Count exits = 0;
    /// The traffic routed over the busiest link, divided by that link's rate.
    double busiest = 0;
    /// The links that have lost twins between the same two switches, and the most by which that raises their load.
    Count bereftLinks = 0;
    double bereftLoad = 1;

    void addTwins(const CableTally& twins) {
        if (twins.links > 0 && twins.rated < twins.built) {
            bereftLinks += twins.links;
            bereftLoad = std::max(bereftLoad, twins.built / twins.rated);
        }
    }

    /// A pool that has lost all its links is sent nothing.
    BytesPerSecond usable(bool isSplitEvenly) const {
        BytesPerSecond built;
        double leastLeft = 1;
        for (const auto& [pool, own] : pools) {
            if (own.links > 0) {
                built += own.built;
                leastLeft =
                    std::min(leastLeft, (isSplitEvenly ? own.rated * tally.leastHealth : own.actual) / own.built);
            }
        }
        return pools.size() > 1 ? built * leastLeft : tally.usable(isSplitEvenly);
    }
};

void addLeaving(const Domains& domains, std::size_t index, const EgressSharing& sharing, std::vector<Leaving>& leaving,
                std::vector<bool>& isExit) {
    const RoutedTraffic* routed = sharing.routed;
    const WiredBundle& bundle = domains.wired.bundles[index];
    for (std::size_t number = 0; number < bundle.runs.size(); ++number) {
        const CableRun& run = bundle.runs[number];
        if (domains.roots[run.from] == domains.roots[run.to]) {
            continue;
        }
        for (const Vertex end : {run.from, run.to}) {
            Leaving& own = leaving[domains.roots[end]];
            if (!sharing.pools.empty() && domains.nodes[domains.roots[end]] > 0) {
                own.pools[sharing.pools[end]].add(bundle, run);
            }
            own.tally.add(bundle, run);
            if (run.health == 0) {
                continue;
            }
            own.exits += isExit[end] ? 0 : 1;
            isExit[end] = true;
            own.busiest = std::max(own.busiest, routed ? routed->loads[index][number] / bundle.rateOf(run).value : 0);
        }
    }
}

/// Runs between the same two members lie side by side.
void addTwins(const Domains& domains, const WiredBundle& bundle, std::vector<Leaving>& leaving) {
    CableTally twins;
    for (std::size_t index = 0; index < bundle.runs.size(); ++index) {
        const CableRun& run = bundle.runs[index];
        twins.add(bundle, run);
        if (index + 1 == bundle.runs.size() || bundle.runs[index + 1].from != run.from ||
            bundle.runs[index + 1].to != run.to) {
            if (domains.roots[run.from] != domains.roots[run.to]) {
                leaving[domains.roots[run.from]].addTwins(twins);
                leaving[domains.roots[run.to]].addTwins(twins);
            }
            twins = {};
        }
    }
}

/// With an even split, the links that are left in a pool which has lost some carry more. So does one whose twin is
/// down, since the switches that send to it do not know. The run's egress is that of its busiest routed link so far.
void findCrowding(const Leaving& leaving, bool hasTierAbove, DomainRun& run) {
    const BytesPerSecond even = leaving.tally.usable(true);
    const BytesPerSecond ofPools = leaving.usable(true);
    if (run.links == 0) {
        return;
    }
    const BytesPerSecond ofTwins = even * (leaving.tally.built / leaving.tally.rated) / leaving.bereftLoad;
    if (leaving.bereftLinks > 0 && ofTwins < ofPools) {
        run.egress = std::min(run.egress, ofTwins);
        run.crowdedLinks = leaving.bereftLinks;
    } else if (run.egress < ofPools) {
        run.crowdedLinks = run.links;
        run.isCrowdedFromAbove = hasTierAbove;
    } else if (ofPools < even * (1 - 1e-9)) {
        for (const auto& [pool, own] : leaving.pools) {
            run.crowdedLinks += own.rated < own.built ? own.links : 0;
        }
    }
    run.crowding = run.crowdedLinks > 0 ? even / run.egress : 1;
}

double openShareOf(const Leaving& leaving) {
    const auto open = std::ranges::count_if(leaving.pools, [](const auto& pool) { return pool.second.links > 0; });
    return open > 0 ? real(open) / real(std::ssize(leaving.pools)) : 1;
}

} // namespace

std::vector<DomainRun> switchedEgress(const Domains& domains, std::span<const Stage> stages,
                                      const EgressSharing& sharing) {
    std::vector<Leaving> leaving(domains.roots.size());
    std::vector<bool> isExit(domains.roots.size());
    for (const Stage& stage : stages) {
        for (const std::size_t index : stage.bundles) {
            addLeaving(domains, index, sharing, leaving, isExit);
            if (sharing.isEven && !sharing.pools.empty()) {
                addTwins(domains, domains.wired.bundles[index], leaving);
            }
        }
    }
    const Count allNodes = std::reduce(domains.nodes.begin(), domains.nodes.end());
    std::vector<DomainRun> egress(leaving.size());
    for (std::size_t root = 0; root < leaving.size(); ++root) {
        const Leaving& own = leaving[root];
        egress[root] = {1,         domains.nodes[root], own.usable(sharing.isEven), own.tally.links,
                        own.exits, own.tally.slowLinks, own.tally.leastHealth};
        const double unitsSent = real(domains.nodes[root]) * real(allNodes - domains.nodes[root]);
        const bool isAsRouted = !sharing.keepsToRails || own.exits == 1 || sharing.pools.empty();
        egress[root].openShare = sharing.isOfLeaves ? openShareOf(own) : 1;
        if (isAsRouted && unitsSent < own.busiest * egress[root].egress.value * (1 - 1e-9)) {
            egress[root].egress = BytesPerSecond(unitsSent / own.busiest);
        }
        if (sharing.isEven) {
            findCrowding(own, sharing.hasTierAbove, egress[root]);
        }
    }
    return egress;
}

} // namespace scalewright
