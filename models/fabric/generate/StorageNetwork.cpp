#include "models/fabric/generate/StorageNetwork.h"

#include "models/design/cluster/ClusterRule.h"
#include "models/design/cluster/GraphEdits.h"
#include "models/design/cluster/Layout.h"
#include "models/fabric/generate/FoldedClos.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

namespace scalewright {
namespace {

/// Assumed. An appliance of 80 GB/s then gives 32 nodes the 40 GB/s of the DGX H100 SuperPOD's middle grade.
constexpr Count nodesPerAppliance = 64;

/// The DGX H100 SuperPOD's storage fabric is 4:3.
constexpr double storageOversubscription = 4.0 / 3;

struct StoragePlan {
    Group appliances;
    /// Their ends are filled in when they are added.
    Bundle applianceLinks;
    Bundle nodeLinks;
    /// The switch type and the uplinks of each leaf. Zero links mean the usual oversubscription.
    ClosTier uplinks;
    /// If it is not zero, so many switches side by side will do in place of a tree, if they have the ports.
    Count unjoinedSwitches = 0;
};

/// A tree of switches for that many cables. It has no empty slot, so that the cables can be spread round-robin over its
/// leaves.
Result<Cluster> storageTree(Count cables, Count groups, ClosTier uplinks, const Catalog& catalog) {
    const Count radix = findById(catalog.switches, uplinks.switchType)->ports;
    if (uplinks.links == 0) {
        uplinks.links = std::llround(real(radix) / (storageOversubscription + 1));
    }
    // Each group is spread over the leaves separately, so a leaf can get one more cable than its share from each but
    // one.
    const Count cablesPerLeaf = radix - uplinks.links - (groups - 1);
    if (cablesPerLeaf < 1) {
        return fail("these switches have too few ports for a storage network");
    }
    ClosPlan plan{.nodes = cables, .nodesPerUnit = cablesPerLeaf, .evensOutBlocks = true};
    plan.tiers.push_back({uplinks.switchType, 1});
    plan.tiers.push_back(std::move(uplinks));
    return buildFoldedClos(plan, catalog).map_error([](const Error&) {
        return Error{"the storage network cannot be joined by these switches; use a larger radix"};
    });
}

/// In the form that storageTree gives. Empty unless the ports suffice, and every switch gets a link to an appliance.
std::optional<Cluster> unjoinedStorageSwitches(const StoragePlan& plan, Count nodes, const Catalog& catalog) {
    const Count switches = plan.unjoinedSwitches;
    const Count toAppliances = plan.appliances.count() * plan.applianceLinks.links;
    if (switches == 0 || toAppliances < switches ||
        divideRoundingUp(nodes * plan.nodeLinks.links, switches) + divideRoundingUp(toAppliances, switches) >
            findById(catalog.switches, plan.uplinks.switchType)->ports) {
        return std::nullopt;
    }
    Cluster tier;
    tier.groups = {{}, {"leaves", "", GroupKind::Switch, plan.uplinks.switchType, {{"switch", switches}}}};
    tier.bundles.resize(1);
    return tier;
}

Result<Cluster> withStorage(Cluster cluster, StoragePlan plan, const Catalog& catalog) {
    const Count cables =
        cluster.nodeCount() * plan.nodeLinks.links + plan.appliances.count() * plan.applianceLinks.links;
    const auto unjoined = unjoinedStorageSwitches(plan, cluster.nodeCount(), catalog);
    auto tree = unjoined ? *unjoined
                         : storageTree(cables, std::ranges::count(cluster.groups, GroupKind::Node, &Group::kind) + 1,
                                       plan.uplinks, catalog);
    if (!tree) {
        return tree;
    }
    const std::string leaves = unusedId(cluster.groups, "storage-switches");
    std::string below = leaves;
    for (std::size_t tier = 0; tier < tree->bundles.size(); ++tier) {
        Group& group = cluster.groups.emplace_back(std::move(tree->groups[tier + 1]));
        group.name = tier == 0 ? "Storage switches" : "Storage " + group.id;
        group.id = tier == 0 ? leaves : unusedId(cluster.groups, "storage-" + group.id);
        group.emptySlots = 0;
        if (tier > 0) {
            Bundle& bundle = cluster.bundles.emplace_back(std::move(tree->bundles[tier]));
            bundle.id = "to-" + group.id;
            bundle.from = std::exchange(below, group.id);
            bundle.to = group.id;
            bundle.network = Network::Storage;
        }
    }
    const auto attach = [&](const std::string& from, const Bundle& like) {
        cluster.bundles.push_back(withLength({.id = fmt::format("{}-to-{}", from, leaves),
                                              .from = from,
                                              .to = leaves,
                                              .links = like.links,
                                              .speed = like.speed,
                                              .network = Network::Storage},
                                             drawnLength(like)));
    };
    attach(addBox(cluster.groups, std::move(plan.appliances), {}), plan.applianceLinks);
    for (const Group& group : cluster.groups) {
        if (group.kind == GroupKind::Node) {
            attach(group.id, plan.nodeLinks);
        }
    }
    return cluster;
}

Group inProportion(const Group& group, const Cluster& drawn, const Cluster& grown) {
    const Count count = divideRoundingUp(group.count() * grown.nodeCount(), drawn.nodeCount());
    return {group.id, group.name, group.kind, group.part, {{"index", count}}};
}

/// Empty unless the one group of appliances and the nodes each have one storage bundle, into the same storage switches.
std::optional<StoragePlan> planOfStorage(const Cluster& drawn, const Cluster& grown) {
    const std::vector<int> computeTiers = tiersOf(drawn, true);
    std::map<GroupKind, std::vector<const Bundle*>> leaving;
    for (const Bundle& bundle : drawn.bundles) {
        if (bundle.network == Network::Storage) {
            const Group* to = findById(drawn.groups, bundle.to);
            if (to->kind != GroupKind::Switch ||
                computeTiers[static_cast<std::size_t>(to - drawn.groups.data())] >= 0) {
                return std::nullopt;
            }
            leaving[findById(drawn.groups, bundle.from)->kind].push_back(&bundle);
        }
    }
    if (leaving[GroupKind::Node].size() != 1 || leaving[GroupKind::Storage].size() != 1 ||
        leaving[GroupKind::Node].front()->to != leaving[GroupKind::Storage].front()->to) {
        return std::nullopt;
    }
    const Bundle& nodeLinks = *leaving[GroupKind::Node].front();
    const Bundle& applianceLinks = *leaving[GroupKind::Storage].front();
    ClosTier uplinks{findById(drawn.groups, nodeLinks.to)->part, 0, std::max(nodeLinks.speed, applianceLinks.speed),
                     assumedLength(CableReach::Pod)};
    for (const Bundle* bundle : leaving[GroupKind::Switch]) {
        if (bundle->from == nodeLinks.to) {
            uplinks = {uplinks.switchType, bundle->links, bundle->speed, drawnLength(*bundle)};
        }
    }
    // A smaller cluster needs no tier that the drawing does without.
    const bool staysFlat = leaving[GroupKind::Switch].empty() && grown.nodeCount() <= drawn.nodeCount();
    const Count switches = inProportion(*findById(drawn.groups, nodeLinks.to), drawn, grown).count();
    const Group& drawnAppliances = *findById(drawn.groups, applianceLinks.from);
    Group appliances = inProportion(drawnAppliances, drawn, grown);
    appliances.dimensions.front().size = appliancesFor(grown.nodeCount(), drawnAppliances.count(), drawn.nodeCount());
    return StoragePlan{std::move(appliances), applianceLinks, nodeLinks, uplinks, staysFlat ? switches : 0};
}

/// Copies everything but the compute network, in proportion to the nodes.
Result<Cluster> withTheRestRepeated(Cluster grown, const Cluster& drawn) {
    const std::vector<int> tiers = tiersOf(drawn, true);
    std::map<std::string, std::string> newIds;
    for (std::size_t index = 0; index < drawn.groups.size(); ++index) {
        const Group& group = drawn.groups[index];
        if (tiers[index] < 0) {
            Group repeated = inProportion(group, drawn, grown);
            repeated.dimensions.front().size = group.count() * divideRoundingUp(grown.nodeCount(), drawn.nodeCount());
            newIds[group.id] = addBox(grown.groups, std::move(repeated), {});
        } else if (tiers[index] <= 1) {
            newIds[group.id] = grown.groups.at(static_cast<std::size_t>(tiers[index])).id;
        }
    }
    for (const Bundle& bundle : drawn.bundles) {
        const auto from = static_cast<std::size_t>(findById(drawn.groups, bundle.from) - drawn.groups.data());
        if (bundle.network == Network::Compute && tiers[from] >= 0) {
            continue;
        }
        if (!newIds.contains(bundle.from) || !newIds.contains(bundle.to)) {
            return fail("storage hangs off the upper tiers, whose ports growth would need");
        }
        if (bundle.from == bundle.to) {
            return fail("{} are joined to each other, so there is no rule to grow them by",
                        labelOf(drawn.groups[from]));
        }
        grown.bundles.push_back(withLength({.id = unusedId(grown.bundles, bundle.id),
                                            .from = newIds[bundle.from],
                                            .to = newIds[bundle.to],
                                            .links = bundle.links,
                                            .speed = bundle.speed,
                                            .network = bundle.network},
                                           drawnLength(bundle)));
    }
    return grown;
}

} // namespace

Result<Cluster> withStorageNetwork(Cluster cluster, const std::string& storageType, const Catalog& catalog,
                                   const std::string& switchType, Count appliances) {
    const Group nodes = *std::ranges::find(cluster.groups, GroupKind::Node, &Group::kind);
    const NodeType& node = *findById(catalog.nodes, nodes.part);
    if (node.storageNics < 1) {
        return fail("{} has no storage NIC; leave the storage network out", labelOf(node));
    }
    const SwitchType& switches =
        *findById(catalog.switches, switchType.empty() ? cluster.groups.at(1).part : switchType);
    const StorageType& storage = *findById(catalog.storage, storageType);
    const auto linksOf = [&](Count links, BitsPerSecond speed) {
        return withLength({.links = links, .speed = std::min(speed, switches.portSpeed)},
                          assumedLength(CableReach::Row));
    };
    appliances = appliances > 0 ? appliances : divideRoundingUp(cluster.nodeCount(), nodesPerAppliance);
    StoragePlan plan{{"storage", "Storage", GroupKind::Storage, storageType, {{"appliance", appliances}}},
                     linksOf(storage.ports, storage.portSpeed),
                     linksOf(1, partOf(nodes, catalog).portSpeed)};
    plan.uplinks = {switches.id, 0, std::max(plan.applianceLinks.speed, plan.nodeLinks.speed),
                    assumedLength(CableReach::Pod)};
    auto joined = withStorage(std::move(cluster), std::move(plan), catalog);
    if (joined) {
        layOut(*joined);
    }
    return joined;
}

Count appliancesFor(Count nodes, Count appliances, Count drawnNodes) {
    return appliances == divideRoundingUp(drawnNodes, nodesPerAppliance)
               ? divideRoundingUp(nodes, nodesPerAppliance)
               : divideRoundingUp(appliances * nodes, drawnNodes);
}

Result<Cluster> withStorageLike(Cluster grown, const Cluster& drawn, const Catalog& catalog) {
    auto plan = planOfStorage(drawn, grown);
    return plan ? withStorage(std::move(grown), std::move(*plan), catalog)
                : withTheRestRepeated(std::move(grown), drawn);
}

Cluster withoutStorage(Cluster cluster) {
    const std::vector<int> computeTiers = tiersOf(cluster, true);
    const std::vector<int> anyTiers = tiersOf(cluster, false);
    Selection storage;
    for (std::size_t index = 0; index < cluster.groups.size(); ++index) {
        const Group& group = cluster.groups[index];
        if (holdsData(group) || (group.kind == GroupKind::Switch && computeTiers[index] < 0 && anyTiers[index] >= 0)) {
            storage.boxes.insert(group.id);
        }
    }
    removeSelected(cluster.groups, cluster.bundles, storage);
    return cluster;
}

} // namespace scalewright
