#include "models/fabric/generate/FoldedClos.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <numeric>

namespace scalewright {
namespace {

struct TierNames {
    const char* id;
    const char* name;
    /// The part of the cluster that one set of this tier's switches serves.
    const char* block;
    /// The name of the dimension that numbers the switches of that set.
    const char* member;
};

constexpr std::array<TierNames, 5> tierNames{{{"leaves", "Leaves", "unit", "rail"},
                                              {"spines", "Spines", "pod", "spine"},
                                              {"cores", "Cores", "hall", "core"},
                                              {"tier4", "Fourth tier", "site", "strand"},
                                              {"tier5", "Fifth tier", "", ""}}};

constexpr double taperSlack = 1e-9;

/// The numbers of one tier of switches.
struct TierShape {
    /// The uplinks of each member of the tier below, and of each switch of this tier.
    Count links = 0;
    Count uplinks = 0;
    /// The number of blocks of the tier below in one block of this tier, and the number of blocks of this tier.
    Count blockSize = 0;
    Count blocks = 0;
    /// The switches that each member of the tier below reaches.
    Count fanOut = 0;
    Count switchesPerBlock = 0;
};

const ClosTier& partsOfTier(const ClosPlan& plan, std::size_t tier) {
    return plan.tiers[std::min(tier, plan.tiers.size() - 1)];
}

Count radixOf(const ClosTier& tier, const Catalog& catalog) {
    return findById(catalog.switches, tier.switchType)->ports;
}

Count linksPerLeaf(const ClosPlan& plan) {
    return divideRoundingUp(plan.tiers.front().links, plan.leavesPerUnit);
}

Count mostPortsDown(Count radix, double oversubscription) {
    return static_cast<Count>(std::floor(real(radix) * oversubscription / (oversubscription + 1) + taperSlack));
}

Count uplinksFor(Count down, double oversubscription) {
    return static_cast<Count>(std::ceil(real(down) / oversubscription - taperSlack));
}

/// The fewest switches that take `uplinks` evenly from each of `below` switches.
Count topTierWidth(Count below, Count uplinks, Count radix) {
    Count width = std::max<Count>(1, divideRoundingUp(below * uplinks, radix));
    while (uplinks % width != 0) {
        ++width;
    }
    return width;
}

/// A tier with another above it, which joins `rails` switches from each block below. Its blockSize is 0 if none fit.
TierShape innerTier(const ClosPlan& plan, const std::vector<TierShape>& lower, Count rails, Count radix) {
    const std::size_t tier = lower.size();
    const TierShape& below = lower.back();
    const ClosTier given = tier < plan.tiers.size() ? plan.tiers[tier] : ClosTier();
    TierShape shape{.links = below.uplinks, .blockSize = given.blockSize, .fanOut = given.fanOut};
    if (given.blockSize > 0) {
        shape.uplinks = plan.tiers.at(tier + 1).links;
    } else {
        Count nodesBelow = 1;
        for (const TierShape& each : lower) {
            nodesBelow *= each.blockSize;
        }
        shape.blockSize = linedUpWithDomains(mostPortsDown(radix, given.oversubscription) / rails,
                                             plan.nodesPerDomain / std::gcd(plan.nodesPerDomain, nodesBelow));
        shape.uplinks = uplinksFor(shape.blockSize * rails, given.oversubscription);
        shape.fanOut = shape.links;
    }
    if (shape.blockSize > 0) {
        shape.blocks = divideRoundingUp(below.blocks, shape.blockSize);
        shape.blockSize = plan.evensOutBlocks ? divideRoundingUp(below.blocks, shape.blocks) : shape.blockSize;
        shape.switchesPerBlock = below.switchesPerBlock / rails * shape.fanOut;
    }
    return shape;
}

/// Empty if the nodes cannot be joined.
std::vector<TierShape> shapeTiers(const ClosPlan& plan, const Catalog& catalog) {
    const Count rails = plan.leavesPerUnit / plan.planes;
    const Count access = plan.tiers.front().links;
    if (plan.leastTiers <= 1 && rails == 1 && plan.nodes * linksPerLeaf(plan) <= radixOf(plan.tiers.front(), catalog)) {
        return {{access, 0, plan.nodes, 1, plan.leavesPerUnit, plan.leavesPerUnit}};
    }
    std::vector<TierShape> shapes{{access, plan.tiers.at(1).links,
                                   plan.leastTiers > 2 ? plan.nodesPerUnit : std::min(plan.nodes, plan.nodesPerUnit),
                                   divideRoundingUp(plan.nodes, plan.nodesPerUnit), plan.leavesPerUnit,
                                   plan.leavesPerUnit}};
    for (std::size_t tier = 1; tier < tierNames.size() && shapes.back().blockSize > 0; ++tier) {
        const TierShape below = shapes.back();
        const Count radix = radixOf(partsOfTier(plan, tier), catalog);
        const Count railsApart = tier <= plan.railsMeetInTier ? rails : 1;
        if (tier + 1 >= plan.leastTiers && below.blocks * railsApart <= radix) {
            const Count width = topTierWidth(below.blocks * railsApart, below.uplinks, radix);
            shapes.push_back({below.uplinks, 0, below.blocks, 1, width, below.switchesPerBlock / railsApart * width});
            return shapes;
        }
        shapes.push_back(innerTier(plan, shapes, tier == plan.railsMeetInTier ? rails : 1, radix));
    }
    return {};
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
    if (group.dimensions.empty()) {
        group.dimensions = {{"switch", 1}};
    }
    group.emptySlots = group.slotCount() - members;
    return group;
}

/// Planes run fastest, so that the ports of one NIC go to different planes.
std::vector<Dimension> dimensionsOfUnit(const ClosPlan& plan) {
    std::vector<Dimension> dimensions{{tierNames.front().member, plan.leavesPerUnit / plan.planes},
                                      {std::string(planeDimension), plan.planes}};
    std::erase_if(dimensions, [](const Dimension& dimension) { return dimension.size == 1; });
    return dimensions;
}

Count switchCount(const std::vector<TierShape>& shapes) {
    Count total = 0;
    for (const TierShape& shape : shapes) {
        total += shape.blocks * shape.switchesPerBlock;
    }
    return total;
}

} // namespace

Result<Cluster> buildFoldedClos(const ClosPlan& plan, const Catalog& catalog) {
    const std::vector<TierShape> shapes = shapeTiers(plan, catalog);
    if (shapes.empty()) {
        return fail("{} on {} cannot be joined by switches of {} ports; use a larger radix",
                    counted(plan.nodes, "node"), counted(plan.leavesPerUnit, "rail"),
                    countText(radixOf(plan.tiers.back(), catalog)));
    }
    Cluster cluster;
    cluster.groups.push_back(groupOf({"nodes", "Nodes", GroupKind::Node, plan.nodeType}, blockDimensions(shapes, 0),
                                     {{"node", shapes.front().blockSize}}, plan.nodes));
    // The dimensions that number the switches within a block. A tier's links stay within those dimensions of the tier
    // below.
    std::vector<Dimension> within;
    for (std::size_t tier = 0; tier < shapes.size(); ++tier) {
        const TierShape& shape = shapes[tier];
        const TierNames& names = tierNames.at(tier);
        const ClosTier& parts = partsOfTier(plan, tier);
        const bool isTop = tier + 1 == shapes.size();
        if (isTop || tier == plan.railsMeetInTier) {
            std::erase_if(within, [](const Dimension& dimension) { return dimension.id == tierNames.front().member; });
        }
        Bundle bundle{.id = fmt::format("to-{}", names.id),
                      .from = cluster.groups.back().id,
                      .to = names.id,
                      .links = shape.links,
                      .speed = parts.speed,
                      .wiring = tier == 0 && shape.fanOut == shape.links ? Wiring::Rails : Wiring::Spread};
        const std::vector<Dimension> blocks = blockDimensions(shapes, tier);
        std::ranges::transform(blocks, std::back_inserter(bundle.match), &Dimension::id);
        std::ranges::transform(within, std::back_inserter(bundle.match), &Dimension::id);
        if (tier == 0) {
            within = dimensionsOfUnit(plan);
        } else {
            within.push_back({isTop ? "switch" : names.member, shape.fanOut});
        }
        cluster.groups.push_back(groupOf({names.id, names.name, GroupKind::Switch, parts.switchType}, blocks, within,
                                         shape.blocks * shape.switchesPerBlock));
        cluster.bundles.push_back(
            withLength(std::move(bundle), tier < plan.tiers.size() ? parts.length : assumedLength(CableReach::Hall)));
    }
    return cluster;
}

Result<ClosPlan> withLeafTaper(ClosPlan plan, double oversubscription, const Catalog& catalog, Count mostNodes) {
    const Count radix = radixOf(plan.tiers.front(), catalog);
    const Count links = linksPerLeaf(plan);
    const auto setUnit = [&](Count nodes) {
        plan.nodesPerUnit = nodes;
        plan.tiers.at(1).links = uplinksFor(nodes * links, oversubscription);
    };
    const Count largest =
        linedUpWithDomains(std::min(mostNodes, mostPortsDown(radix, oversubscription) / links), plan.nodesPerDomain);
    if (largest == 0) {
        return fail("a switch of {} cannot be split {}:1 for nodes with {} to it", counted(radix, "port"),
                    roundedText(oversubscription, Unit::None), counted(links, "link"));
    }
    setUnit(largest);
    if (largest * links + plan.tiers[1].links == radix) {
        return plan;
    }
    Count best = largest;
    Count fewest = 0;
    // A unit is at least a domain if a leaf can hold one, and is never under half of what a leaf can hold.
    const Count smallest = std::max(std::min(largest, plan.nodesPerDomain), divideRoundingUp(largest, 2));
    for (Count nodes = largest; nodes >= smallest; nodes -= plan.nodesPerDomain) {
        setUnit(nodes);
        const Count switches = switchCount(shapeTiers(plan, catalog));
        if (switches > 0 && (fewest == 0 || switches < fewest)) {
            fewest = switches;
            best = nodes;
        }
    }
    setUnit(best);
    return plan;
}

} // namespace scalewright
