#include "models/fabric/generate/Dragonfly.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/fabric/generate/FloorPlan.h"

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

struct DragonflyLinks {
    Count links = 0;
    BitsPerSecond speed;
    CableLength length;
};

struct DragonflyPlan {
    std::string nodeType;
    std::string switchType;
    Count nodes = 0;
    Count nodesPerGroup = 0;
    Count switchesPerGroup = 0;
    /// The links from each node, those between each pair of switches in a group, and those between each pair of groups.
    DragonflyLinks access;
    DragonflyLinks local;
    DragonflyLinks global;
    /// If global.links is 0: the cables that a group should have to all the others.
    double globalPerGroup = 0;
};

DragonflyLinks linksAsDrawn(const Bundle& bundle) {
    return {bundle.links, bundle.speed, drawnLength(bundle)};
}

/// Cables between each pair of groups.
Result<Count> globalLinksOf(const DragonflyPlan& plan, Count groups, Count radix) {
    const Count toNodes = divideRoundingUp(plan.nodesPerGroup * plan.access.links, plan.switchesPerGroup);
    const Count inGroup = (plan.switchesPerGroup - 1) * plan.local.links;
    if (toNodes + inGroup > radix) {
        return fail("a switch has {}, but needs {} for nodes and {} within its group; use smaller groups",
                    counted(radix, "port"), countText(toNodes), countText(inGroup));
    }
    if (groups == 1) {
        return 0;
    }
    const Count free = (radix - toNodes - inGroup) * plan.switchesPerGroup;
    const Count least = std::max<Count>(1, plan.global.links);
    if (least * (groups - 1) > free) {
        return fail("{} need {}, but a group has ports to reach only {}; use a larger radix",
                    counted(plan.nodes, "node"), counted(groups, "dragonfly group"), counted(free / least, "other"));
    }
    const Count wanted = std::llround(plan.globalPerGroup / real(groups - 1));
    return plan.global.links > 0 ? plan.global.links : std::clamp<Count>(wanted, 1, free / (groups - 1));
}

Result<Cluster> buildDragonfly(const DragonflyPlan& plan, const Catalog& catalog) {
    const Count groups = divideRoundingUp(plan.nodes, plan.nodesPerGroup);
    const auto globalLinks = globalLinksOf(plan, groups, findById(catalog.switches, plan.switchType)->ports);
    if (!globalLinks) {
        return passOn(globalLinks);
    }
    Group nodes{"nodes", "Nodes", GroupKind::Node, plan.nodeType, {{"group", groups}, {"node", plan.nodesPerGroup}}};
    nodes.emptySlots = nodes.slotCount() - plan.nodes;
    const Group switches{"switches",
                         "Switches",
                         GroupKind::Switch,
                         plan.switchType,
                         {{"group", groups}, {"switch", plan.switchesPerGroup}}};
    Cluster cluster{.groups = {nodes, switches}};
    const auto join = [&](Bundle bundle, const DragonflyLinks& links) {
        bundle.to = switches.id;
        bundle.speed = links.speed;
        cluster.bundles.push_back(withLength(std::move(bundle), links.length));
    };
    join({.id = "to-switches", .from = nodes.id, .links = plan.access.links, .match = {"group"}}, plan.access);
    if (plan.switchesPerGroup > 1) {
        join({.id = "local",
              .from = switches.id,
              .links = plan.local.links,
              .wiring = Wiring::Mesh,
              .match = {"group"},
              .along = "switch"},
             plan.local);
    }
    if (groups > 1) {
        join({.id = "global", .from = switches.id, .links = *globalLinks, .wiring = Wiring::Mesh, .along = "group"},
             plan.global);
    }
    return cluster;
}

/// Chooses the size of a group if the plan does not give it, and asks for global links to suit that size.
Result<Cluster> buildBalanced(DragonflyPlan plan, double oversubscription, const std::string& rack,
                              const Catalog& catalog) {
    const Count radix = findById(catalog.switches, plan.switchType)->ports;
    const Count portsForNodes = std::max<Count>(1, radix / 4);
    // A node's links then go to one set of switches, on which a job's neighbours can keep to their rails.
    const Count rails = plan.access.links;
    const Count most = radix / 2 / plan.local.links;
    const Count inWholeSets = most > rails ? most / rails * rails : most;
    if (plan.nodesPerGroup == 0) {
        const Count switches = plan.switchesPerGroup > 0 ? plan.switchesPerGroup : inWholeSets;
        plan.nodesPerGroup =
            std::min(plan.nodes, linedUpWithDomains(switches * portsForNodes / plan.access.links,
                                                    findById(catalog.nodes, plan.nodeType)->scaleUpNodes));
    }
    if (plan.nodesPerGroup == 0) {
        return fail("a group of these switches has too few ports for one node's {}; use a larger radix",
                    counted(plan.access.links, "link"));
    }
    if (plan.switchesPerGroup == 0) {
        const Count least = divideRoundingUp(plan.nodesPerGroup * rails, portsForNodes);
        plan.switchesPerGroup = least > rails && least < inWholeSets ? divideRoundingUp(least, rails) * rails : least;
    }
    plan.globalPerGroup = real(plan.nodesPerGroup * plan.access.links) / oversubscription;
    plan.access.length = lengthAmong(plan.nodesPerGroup, plan.nodeType, rack, catalog);
    plan.local.length = plan.access.length;
    plan.global.length = assumedLength(CableReach::Pod);
    return buildDragonfly(plan, catalog);
}

/// The compute bundles of a drawing, by their place in a dragonfly.
struct DragonflyBundles {
    const Bundle* access = nullptr;
    const Bundle* local = nullptr;
    const Bundle* global = nullptr;
};

Result<DragonflyBundles> bundlesOfDragonfly(const Cluster& drawn, const Group& nodes) {
    const auto isAccess = [&](const Bundle& bundle) {
        return bundle.network == Network::Compute && bundle.from == nodes.id && bundle.to != nodes.id;
    };
    const auto access = std::ranges::find_if(drawn.bundles, isAccess);
    const auto irregular = fail("the links are neither a tree, a torus of nodes nor a dragonfly of one switch group, "
                                "so there is no rule to grow them by");
    if (access == drawn.bundles.end() || access->match.size() > 1 ||
        findById(drawn.groups, access->to)->kind != GroupKind::Switch) {
        return irregular;
    }
    DragonflyBundles found{&*access};
    for (const Bundle& bundle : drawn.bundles) {
        if (bundle.network != Network::Compute || &bundle == found.access) {
            continue;
        }
        const bool isGlobal = access->match == std::vector{bundle.along} && bundle.match.empty();
        const Bundle*& place = isGlobal ? found.global : found.local;
        if (place || bundle.wiring != Wiring::Mesh || bundle.from != access->to ||
            (!isGlobal && bundle.match != access->match)) {
            return irregular;
        }
        place = &bundle;
    }
    return found;
}

} // namespace

Result<Cluster> drawDragonfly(const FabricSpec& spec, const Catalog& catalog) {
    const PartFacts node = partOf(GroupKind::Node, spec.nodeType, catalog);
    const Count domain = findById(catalog.nodes, spec.nodeType)->scaleUpNodes;
    if (spec.nodesPerGroup % domain != 0) {
        return fail("a group holds whole scale-up domains, so its nodes are a multiple of {}", countText(domain));
    }
    const BitsPerSecond speed = std::min(node.portSpeed, findById(catalog.switches, spec.switchType)->portSpeed);
    return buildBalanced({spec.nodeType,
                          spec.switchType,
                          spec.nodes,
                          spec.nodesPerGroup,
                          spec.switchesPerGroup,
                          {node.ports, speed},
                          {1, speed},
                          {spec.globalLinks, speed}},
                         spec.oversubscription, spec.rack, catalog);
}

Result<Cluster> resizeDragonfly(const Cluster& drawn, const Catalog& catalog, Count nodes) {
    const Group& drawnNodes = *std::ranges::find(drawn.groups, GroupKind::Node, &Group::kind);
    const auto bundles = bundlesOfDragonfly(drawn, drawnNodes);
    if (!bundles) {
        return passOn(bundles);
    }
    const Group& switches = *findById(drawn.groups, bundles->access->to);
    DragonflyPlan plan{drawnNodes.part, switches.part, nodes};
    plan.access = linksAsDrawn(*bundles->access);
    plan.local = bundles->local ? linksAsDrawn(*bundles->local) : DragonflyLinks{1, plan.access.speed};
    plan.global = bundles->global ? linksAsDrawn(*bundles->global) : plan.local;
    plan.global.links = 0;
    const Count groups = bundles->global ? findById(switches.dimensions, bundles->global->along)->size : 1;
    if (groups == 1) {
        return buildBalanced(plan, drawn.growthOversubscription, drawn.rack, catalog);
    }
    plan.nodesPerGroup = drawnNodes.slotCount() / groups;
    plan.switchesPerGroup = switches.slotCount() / groups;
    plan.globalPerGroup = real(bundles->global->links * (groups - 1));
    return buildDragonfly(plan, catalog);
}

} // namespace scalewright
