#include "models/fabric/Resize.h"

#include "models/design/GraphEdits.h"
#include "models/design/Layout.h"
#include "models/fabric/Cabling.h"
#include "models/fabric/FoldedClos.h"

#include <algorithm>
#include <map>

namespace scalewright {
namespace {

/// The compute network from the bottom up. Bundle i climbs from group i to group i + 1.
struct Chain {
    std::vector<const Group*> groups;
    std::vector<const Bundle*> bundles;
};

Result<Chain> chainOf(const Cluster& cluster) {
    if (std::ranges::count(cluster.groups, GroupKind::Node, &Group::kind) != 1) {
        return fail("only a cluster with one group of nodes has a rule to grow by");
    }
    Chain chain{{&*std::ranges::find(cluster.groups, GroupKind::Node, &Group::kind)}};
    for (std::size_t tier = 0; tier < chain.groups.size(); ++tier) {
        const Group& lower = *chain.groups[tier];
        for (const Bundle& bundle : cluster.bundles) {
            const bool isOwn = bundle.from == lower.id || bundle.to == lower.id;
            if (!isOwn || bundle.network != Network::Compute || (tier > 0 && &bundle == chain.bundles[tier - 1])) {
                continue;
            }
            const Group* upper = findById(cluster.groups, bundle.to);
            if (bundle.from != lower.id || upper->kind != GroupKind::Switch || chain.bundles.size() > tier ||
                std::ranges::count(chain.groups, upper) > 0) {
                return fail("the compute network branches at {}, so there is no rule to grow it by", labelOf(lower));
            }
            chain.groups.push_back(upper);
            chain.bundles.push_back(&bundle);
        }
    }
    if (chain.bundles.empty()) {
        return fail("no compute network is drawn");
    }
    return chain;
}

Result<ClosPlan> planOf(const Cluster& cluster, const Chain& chain, const Catalog& catalog, Count nodes) {
    const Group& drawnNodes = *chain.groups[0];
    const Group& leaves = *chain.groups[1];
    const Bundle& access = *chain.bundles[0];
    const auto ends = endsInReach(access, drawnNodes, leaves);
    if (!ends) {
        return passOn(ends);
    }
    ClosPlan plan{.nodeType = drawnNodes.part, .transport = cluster.transport, .nodes = nodes};
    plan.leavesPerUnit = access.wiring == Wiring::Blocks ? 1 : std::min(access.links, *ends);
    for (std::size_t tier = 0; tier < chain.bundles.size(); ++tier) {
        const Bundle& bundle = *chain.bundles[tier];
        plan.tiers.push_back({chain.groups[tier + 1]->part, bundle.links, bundle.speed, bundle.length});
    }
    const Count units = leaves.slotCount() / plan.leavesPerUnit;
    plan.nodesPerUnit = divideRoundingUp(drawnNodes.slotCount(), units);
    if (plan.tiers.size() == 1) {
        plan.tiers.push_back(plan.tiers.front());
        return withLeafTaper(plan, cluster.growthOversubscription, catalog);
    }
    if (units > 1) {
        return plan;
    }
    // One unit does not show how full its leaves were meant to be.
    const double drawnTaper = real(drawnNodes.count() * access.links) / real(leaves.count() * plan.tiers[1].links);
    return withLeafTaper(plan, std::max(cluster.growthOversubscription, drawnTaper), catalog);
}

/// Copies what is not the compute network, `copies` times as large.
Result<> repeatTheRest(const Cluster& drawn, const Chain& chain, Count copies, Cluster& grown) {
    std::map<std::string, std::string> newIds{{chain.groups[0]->id, grown.groups[0].id},
                                              {chain.groups[1]->id, grown.groups[1].id}};
    for (const Group& group : drawn.groups) {
        if (std::ranges::count(chain.groups, &group) == 0) {
            Group repeated = group;
            repeated.dimensions = {{"index", group.count() * copies}};
            repeated.emptySlots = 0;
            newIds[group.id] = addBox(grown.groups, repeated, {});
        }
    }
    for (const Bundle& bundle : drawn.bundles) {
        if (std::ranges::count(chain.bundles, &bundle) > 0) {
            continue;
        }
        if (!newIds.contains(bundle.from) || !newIds.contains(bundle.to)) {
            return fail("storage hangs off the upper tiers, whose ports growth would need");
        }
        Bundle repeated = bundle;
        repeated.id = unusedId(grown.bundles, bundle.id);
        repeated.from = newIds[bundle.from];
        repeated.to = newIds[bundle.to];
        repeated.match.clear();
        repeated.wiring = Wiring::Spread;
        grown.bundles.push_back(std::move(repeated));
    }
    return {};
}

} // namespace

Result<Cluster> resize(const Cluster& cluster, const Catalog& catalog, Count nodes) {
    if (cluster.growth == Growth::Fixed) {
        return fail("the cluster is set never to grow");
    }
    const auto chain = chainOf(cluster);
    if (!chain) {
        return passOn(chain);
    }
    auto grown = planOf(cluster, *chain, catalog, nodes).and_then([&](const ClosPlan& plan) {
        return buildFoldedClos(plan, catalog);
    });
    if (!grown) {
        return grown;
    }
    if (const auto done = repeatTheRest(cluster, *chain, divideRoundingUp(nodes, cluster.nodeCount()), *grown); !done) {
        return passOn(done);
    }
    grown->growthOversubscription = cluster.growthOversubscription;
    layOut(*grown);
    return grown;
}

} // namespace scalewright
