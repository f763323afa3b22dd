#include "models/fabric/generate/Trees.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/fabric/generate/FoldedClos.h"

#include <algorithm>
#include <iterator>

namespace scalewright {
namespace {

struct LeafLayout {
    Count leavesPerUnit = 1;
    Count planes = 1;
    Count mostNodesPerUnit = maxGpus;
};

Count portsOfNode(const FabricSpec& spec, const Catalog& catalog) {
    return partOf(GroupKind::Node, spec.nodeType, catalog).ports;
}

Result<Cluster> drawTree(const FabricSpec& spec, const Catalog& catalog, const LeafLayout& layout) {
    const PartFacts node = partOf(GroupKind::Node, spec.nodeType, catalog);
    const BitsPerSecond speed = std::min(node.portSpeed, findById(catalog.switches, spec.switchType)->portSpeed);
    ClosPlan bare{.nodeType = spec.nodeType,
                  .nodes = spec.nodes,
                  .leavesPerUnit = layout.leavesPerUnit,
                  .planes = layout.planes,
                  .nodesPerDomain = findById(catalog.nodes, spec.nodeType)->scaleUpNodes,
                  .leastTiers = static_cast<std::size_t>(spec.tiers)};
    bare.tiers.push_back({spec.switchType, node.ports, speed});
    bare.tiers.push_back({spec.switchType, 0, speed, assumedLength(CableReach::Pod), spec.spineOversubscription});
    auto cluster = withLeafTaper(std::move(bare), spec.oversubscription, catalog, layout.mostNodesPerUnit)
                       .and_then([&](const ClosPlan& plan) { return buildFoldedClos(plan, catalog); });
    if (!cluster) {
        return cluster;
    }
    if (spec.tiers > 0 && std::ssize(cluster->bundles) > spec.tiers) {
        return fail("{} need {} of these switches, not {}; allow more tiers, or use a larger radix",
                    counted(spec.nodes, "node"), counted(std::ssize(cluster->bundles), "tier"), spec.tiers);
    }
    const Count nodesPerUnit = cluster->groups.front().dimensions.back().size;
    Bundle& access = cluster->bundles.front();
    access = withLength(access, lengthAmong(nodesPerUnit, spec.nodeType, spec.rack, catalog));
    return cluster;
}

} // namespace

Result<Cluster> drawRailOptimized(const FabricSpec& spec, const Catalog& catalog) {
    return drawTree(spec, catalog, {.leavesPerUnit = portsOfNode(spec, catalog)});
}

Result<Cluster> drawFatTree(const FabricSpec& spec, const Catalog& catalog) {
    return drawTree(spec, catalog, {.leavesPerUnit = 1});
}

Result<Cluster> drawRailOnly(const FabricSpec& spec, const Catalog& catalog) {
    const Count ports = portsOfNode(spec, catalog);
    return drawTree(spec, catalog, {.leavesPerUnit = ports, .planes = ports});
}

Result<Cluster> drawMultiPlane(const FabricSpec& spec, const Catalog& catalog) {
    const Count ports = portsOfNode(spec, catalog);
    const Count portsPerNic = ports / findById(catalog.nodes, spec.nodeType)->nics;
    const Count planes = spec.planes > 0 ? spec.planes : std::max<Count>(2, portsPerNic);
    if (ports % planes != 0) {
        return fail("a node's {} cannot be shared equally among {}", counted(ports, "port"), counted(planes, "plane"));
    }
    return drawTree(spec, catalog, {.leavesPerUnit = ports, .planes = planes});
}

Result<Cluster> drawRackScale(const FabricSpec& spec, const Catalog& catalog) {
    const NodeType& node = *findById(catalog.nodes, spec.nodeType);
    if (node.scaleUpNodes < 2) {
        return fail("the scale-up domain of {} ends at the node; choose a rack-scale node type, or another shape",
                    labelOf(node));
    }
    return drawTree(spec, catalog,
                    {.leavesPerUnit = portsOfNode(spec, catalog), .mostNodesPerUnit = node.scaleUpNodes});
}

} // namespace scalewright
