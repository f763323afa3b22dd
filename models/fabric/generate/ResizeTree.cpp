#include "models/fabric/generate/ResizeTree.h"

#include "models/core/Ids.h"
#include "models/fabric/Cabling.h"
#include "models/fabric/generate/FoldedClos.h"

#include <algorithm>

namespace scalewright {
namespace {

/// The compute network from the bottom up. Bundle i climbs from group i to group i + 1.
struct TreeChain {
    std::vector<const Group*> groups;
    std::vector<const Bundle*> bundles;

    Count endsOf(std::size_t tier) const { return *endsInReach(*bundles[tier], *groups[tier], *groups[tier + 1]); }
    double cablesInto(std::size_t tier) const { return real(groups[tier]->count() * bundles[tier]->links); }
};

Result<TreeChain> chainOfTree(const Cluster& cluster) {
    TreeChain chain{{&*std::ranges::find(cluster.groups, GroupKind::Node, &Group::kind)}};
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

/// The separate parts that a bundle stays within: blocks of nodes, and sets of the leaves within a block.
struct KeptApart {
    /// Zero if the bundle matches no dimension of the nodes.
    Count blocks = 0;
    Count strands = 1;
};

KeptApart keptApartBy(const TreeChain& chain, std::size_t tier) {
    KeptApart apart;
    for (const std::string& name : chain.bundles[tier]->match) {
        if (const Dimension* block = findById(chain.groups[0]->dimensions, name)) {
            apart.blocks = std::max<Count>(1, apart.blocks) * block->size;
        } else if (const Dimension* strand = findById(chain.groups[1]->dimensions, name)) {
            apart.strands *= strand->size;
        }
    }
    return apart;
}

/// Leaves with nothing above them do not show whether they were meant to meet, unless they are numbered by plane.
void inferPlanes(const TreeChain& chain, ClosPlan& plan) {
    const std::size_t top = chain.bundles.size() - 1;
    if (top == 0) {
        const Dimension* planes = findById(chain.groups[1]->dimensions, planeDimension);
        plan.planes = planes ? planes->size : 1;
        return;
    }
    plan.planes = keptApartBy(chain, top).strands;
    while (keptApartBy(chain, plan.railsMeetInTier).strands != plan.planes) {
        ++plan.railsMeetInTier;
    }
}

/// A tier between the leaves and the top keeps its blocks if they are drawn, and otherwise keeps its oversubscription.
void inferInnerTiers(const TreeChain& chain, Count units, ClosPlan& plan) {
    Count blocksBelow = units;
    for (std::size_t tier = 1; tier + 1 < chain.bundles.size(); ++tier) {
        ClosTier& parts = plan.tiers[tier];
        const Count blocks = keptApartBy(chain, tier).blocks;
        const bool isRegular =
            blocks > 0 && blocksBelow > 0 && blocksBelow % blocks == 0 && parts.links % chain.endsOf(tier) == 0;
        parts.oversubscription = std::max(1.0, chain.cablesInto(tier) / chain.cablesInto(tier + 1));
        parts.blockSize = isRegular ? blocksBelow / blocks : 0;
        parts.fanOut = isRegular ? chain.endsOf(tier) : 0;
        blocksBelow = isRegular ? blocks : 0;
    }
}

Result<ClosPlan> planOfTree(const Cluster& cluster, const TreeChain& chain, const Catalog& catalog, Count nodes) {
    const Group& drawnNodes = *chain.groups[0];
    const Bundle& access = *chain.bundles[0];
    ClosPlan plan{.nodeType = drawnNodes.part,
                  .nodes = nodes,
                  .leavesPerUnit = access.wiring == Wiring::Blocks ? 1 : std::min(access.links, chain.endsOf(0)),
                  .nodesPerDomain = findById(catalog.nodes, drawnNodes.part)->scaleUpNodes,
                  .leastTiers = nodes >= drawnNodes.count() ? chain.bundles.size() : 1};
    for (std::size_t tier = 0; tier < chain.bundles.size(); ++tier) {
        const Bundle& bundle = *chain.bundles[tier];
        plan.tiers.push_back({chain.groups[tier + 1]->part, bundle.links, bundle.speed, drawnLength(bundle)});
    }
    inferPlanes(chain, plan);
    if (plan.leavesPerUnit % plan.planes != 0) {
        return fail("the nodes do not reach every plane alike, so there is no rule to grow them by");
    }
    const Count units = chain.groups[1]->slotCount() / plan.leavesPerUnit;
    plan.nodesPerUnit = divideRoundingUp(drawnNodes.slotCount(), units);
    if (plan.tiers.size() == 1) {
        plan.tiers.push_back({chain.groups[1]->part, 0, access.speed, assumedLength(CableReach::Pod)});
        return withLeafTaper(plan, cluster.growthOversubscription, catalog);
    }
    if (units > 1) {
        inferInnerTiers(chain, units, plan);
        return plan;
    }
    // One unit does not show how full its leaves were meant to be.
    const double drawnTaper = chain.cablesInto(0) / chain.cablesInto(1);
    return withLeafTaper(plan, std::max(cluster.growthOversubscription, drawnTaper), catalog);
}

} // namespace

Result<Cluster> resizeTree(const Cluster& drawn, const Catalog& catalog, Count nodes) {
    const auto chain = chainOfTree(drawn);
    if (!chain) {
        return passOn(chain);
    }
    auto grown = planOfTree(drawn, *chain, catalog, nodes).and_then([&](const ClosPlan& plan) {
        return buildFoldedClos(plan, catalog);
    });
    if (!grown) {
        return grown;
    }
    // A unit that has grown may no longer stand in one rack.
    const Count nodesPerUnit = grown->groups.front().dimensions.back().size;
    if (nodesPerUnit * chain->groups[1]->slotCount() > chain->groups[0]->slotCount() * chain->endsOf(0)) {
        Bundle& access = grown->bundles.front();
        const CableLength needed = lengthAmong(nodesPerUnit, grown->groups.front().part, drawn.rack, catalog);
        access = needed.metres > access.length ? withLength(access, needed) : access;
    }
    return grown;
}

} // namespace scalewright
