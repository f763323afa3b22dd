#include "models/fabric/FoldedClos.h"

#include "models/design/Ids.h"
#include "models/design/Layout.h"
#include "models/design/QuantityText.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace scalewright {
namespace {

struct TierNames {
    const char* id;
    const char* name;
    /// The part of the cluster that one set of this tier's switches serves.
    const char* block;
    const char* plane;
};

constexpr std::array<TierNames, 5> tierNames{{{"leaves", "Leaves", "unit", "rail"},
                                              {"spines", "Spines", "pod", "plane"},
                                              {"cores", "Cores", "hall", "subplane"},
                                              {"tier4", "Fourth tier", "site", "strand"},
                                              {"tier5", "Fifth tier", "", ""}}};

/// The numbers of one tier of switches.
struct TierShape {
    ClosTier parts;
    /// How many blocks of the tier below one of its blocks holds, and how many of its blocks there are.
    Count blockSize = 0;
    Count blocks = 0;
    /// The switches that each switch of the tier below reaches.
    Count fanOut = 0;
};

Count radixOf(const ClosTier& tier, const Catalog& catalog) {
    return findById(catalog.switches, tier.switchType)->ports;
}

ClosTier partsOfTier(const ClosPlan& plan, std::size_t tier, const Catalog& catalog) {
    if (tier < plan.tiers.size()) {
        return plan.tiers[tier];
    }
    ClosTier parts = plan.tiers.back();
    parts.links = radixOf(parts, catalog) / 2;
    return parts;
}

/// The fewest switches that take `uplinks` evenly from each of `below` switches.
Count topTierWidth(Count below, Count uplinks, Count radix) {
    Count width = std::max<Count>(1, divideRoundingUp(below * uplinks, radix));
    while (uplinks % width != 0) {
        ++width;
    }
    return width;
}

Result<std::vector<TierShape>> shapeTiers(const ClosPlan& plan, const Catalog& catalog) {
    const Count units = divideRoundingUp(plan.nodes, plan.nodesPerUnit);
    std::vector<TierShape> shapes{
        {plan.tiers.front(), std::min(plan.nodes, plan.nodesPerUnit), units, plan.leavesPerUnit}};
    // The leaves of all rails meet in the spines. Higher up, each plane keeps to itself.
    Count switchesPerBlock = plan.leavesPerUnit;
    while (shapes.size() < tierNames.size()) {
        const ClosTier parts = partsOfTier(plan, shapes.size(), catalog);
        const Count radix = radixOf(parts, catalog);
        const Count blocksBelow = shapes.back().blocks;
        if (blocksBelow * switchesPerBlock <= radix) {
            shapes.push_back({parts, blocksBelow, 1, topTierWidth(blocksBelow * switchesPerBlock, parts.links, radix)});
            return shapes;
        }
        const Count downPorts = radix - partsOfTier(plan, shapes.size() + 1, catalog).links;
        const Count blockSize = std::min(downPorts, radix / 2) / switchesPerBlock;
        if (blockSize < 1) {
            break;
        }
        shapes.push_back({parts, blockSize, divideRoundingUp(blocksBelow, blockSize), parts.links});
        switchesPerBlock = 1;
    }
    return fail("{} on {} cannot be joined by switches of {} ports; use a larger radix", counted(plan.nodes, "node"),
                counted(plan.leavesPerUnit, "rail"), countText(radixOf(plan.tiers.back(), catalog)));
}

/// The dimensions that number the blocks of a tier, outermost first.
std::vector<Dimension> blockDimensions(const std::vector<TierShape>& shapes, std::size_t tier) {
    std::vector<Dimension> dimensions;
    for (std::size_t above = shapes.size() - 1; above > tier; --above) {
        dimensions.push_back({tierNames.at(above - 1).block, shapes[above].blockSize});
    }
    return dimensions;
}

Group groupOf(Group group, std::vector<Dimension> blocks, const std::vector<Dimension>& within, Count members) {
    group.dimensions = std::move(blocks);
    group.dimensions.insert(group.dimensions.end(), within.begin(), within.end());
    group.emptySlots = group.slotCount() - members;
    return group;
}

Count switchCount(const std::vector<TierShape>& shapes) {
    Count total = shapes.front().blocks * shapes.front().fanOut;
    Count perBlock = 1;
    for (std::size_t tier = 1; tier < shapes.size(); ++tier) {
        perBlock *= shapes[tier].fanOut;
        total += shapes[tier].blocks * perBlock;
    }
    return total;
}

} // namespace

Result<Cluster> buildFoldedClos(const ClosPlan& plan, const Catalog& catalog) {
    const auto shapes = shapeTiers(plan, catalog);
    if (!shapes) {
        return passOn(shapes);
    }
    Cluster cluster{.transport = plan.transport};
    cluster.groups.push_back(groupOf({"nodes", "Nodes", GroupKind::Node, plan.nodeType}, blockDimensions(*shapes, 0),
                                     {{"node", shapes->front().blockSize}}, plan.nodes));
    std::vector<Dimension> planes;
    for (std::size_t tier = 0; tier < shapes->size(); ++tier) {
        const TierShape& shape = (*shapes)[tier];
        const TierNames& names = tierNames.at(tier);
        Bundle bundle{.id = fmt::format("to-{}", names.id),
                      .from = cluster.groups.back().id,
                      .to = names.id,
                      .links = shape.parts.links,
                      .speed = shape.parts.speed,
                      .wiring = tier == 0 && shape.fanOut == shape.parts.links ? Wiring::Rails : Wiring::Spread,
                      .length = shape.parts.length};
        std::vector<Dimension> shared = blockDimensions(*shapes, tier);
        shared.insert(shared.end(), planes.begin(), planes.end());
        std::ranges::transform(shared, std::back_inserter(bundle.match), &Dimension::id);

        const Dimension own{tier + 1 == shapes->size() ? "switch" : names.plane, shape.fanOut};
        const Count perBlock = Group{.dimensions = planes}.slotCount() * shape.fanOut;
        cluster.groups.push_back(groupOf({names.id, names.name, GroupKind::Switch, shape.parts.switchType}, shared,
                                         {own}, shape.blocks * perBlock));
        cluster.bundles.push_back(std::move(bundle));
        if (tier > 0) {
            planes.push_back(own);
        }
    }
    layOut(cluster);
    return cluster;
}

Result<ClosPlan> withLeafTaper(ClosPlan plan, double oversubscription, const Catalog& catalog) {
    const Count radix = radixOf(plan.tiers.front(), catalog);
    const Count linksPerLeaf = divideRoundingUp(plan.tiers.front().links, plan.leavesPerUnit);
    const auto wholePart = [](double value) { return static_cast<Count>(std::floor(value + 1e-9)); };
    Result<ClosPlan> best = fail("a switch of {} ports cannot be split {}:1 for nodes with {} to it", countText(radix),
                                 roundedText(oversubscription, Unit::None), counted(linksPerLeaf, "link"));
    Count fewest = 0;
    for (Count uplinks = wholePart(real(radix) / (oversubscription + 1)); uplinks > 0; --uplinks) {
        const Count down = wholePart(real(uplinks) * oversubscription);
        plan.tiers.at(1).links = uplinks;
        plan.nodesPerUnit = down / linksPerLeaf;
        if (plan.nodesPerUnit == 0) {
            break;
        }
        if (down + uplinks == radix) {
            return plan;
        }
        const auto shapes = shapeTiers(plan, catalog);
        if (shapes && (!best || switchCount(*shapes) < fewest)) {
            fewest = switchCount(*shapes);
            best = plan;
        }
    }
    return best;
}

Result<Cluster> buildRailOptimized(const RailOptimizedSpec& spec, const Catalog& catalog) {
    const NodeType& node = *findById(catalog.nodes, spec.nodeType);
    const PartFacts nics = partOf(GroupKind::Node, spec.nodeType, catalog);
    const BitsPerSecond portSpeed = findById(catalog.switches, spec.switchType)->portSpeed;
    if (spec.nodes < 1 || spec.nodes > maxGpus / node.gpus) {
        return fail("a cluster has from 1 to {} of these nodes", countText(maxGpus / node.gpus));
    }
    const ClosPlan plan{.nodeType = spec.nodeType,
                        .transport = spec.transport,
                        .nodes = spec.nodes,
                        .leavesPerUnit = nics.ports,
                        .tiers = {{spec.switchType, nics.ports, std::min(nics.portSpeed, portSpeed)},
                                  {spec.switchType, 0, std::min(nics.portSpeed, portSpeed)}}};
    auto cluster = withLeafTaper(plan, spec.oversubscription, catalog).and_then([&](const ClosPlan& tapered) {
        return buildFoldedClos(tapered, catalog);
    });
    if (cluster) {
        cluster->growthOversubscription = spec.oversubscription;
    }
    return cluster;
}

} // namespace scalewright
