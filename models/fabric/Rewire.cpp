#include "models/fabric/Rewire.h"

#include "models/core/Ids.h"
#include "models/design/cluster/ClusterRule.h"
#include "models/design/cluster/Layout.h"
#include "models/fabric/Resize.h"
#include "models/fabric/RuleParts.h"
#include "models/fabric/generate/FloorPlan.h"
#include "models/fabric/generate/InferSpec.h"
#include "models/fabric/generate/KeepNames.h"
#include "models/fabric/generate/StorageNetwork.h"

#include <algorithm>
#include <utility>

namespace scalewright {
namespace {

class Rewirer {
public:
    Rewirer(const Cluster& drawn, const RuleChanges& changes, RuleChanges rule, const Catalog& catalog)
        : m_drawn(drawn), m_changes(changes), m_was(ruleOf(drawn)), m_rule(std::move(rule)), m_catalog(catalog),
          m_tiers(tiersOf(drawn, true)) {}

    Result<Cluster> run() const {
        auto cluster = keepsItsCables() ? resized(withPartsSwapped()) : generatedAgain();
        if (cluster && m_rule.oversubscription > 0) {
            cluster->growthOversubscription = m_rule.oversubscription;
        }
        return std::move(cluster).and_then([&](Cluster&& made) { return withChosenStorage(std::move(made)); });
    }

    Result<Cluster> runUntapered() const {
        return generatedAgain(false).map([](Cluster&& made) {
            made.growthOversubscription = 1;
            made.pattern = {};
            return std::move(made);
        });
    }

private:
    bool isComputeSwitch(std::size_t group) const {
        return m_drawn.groups[group].kind == GroupKind::Switch && m_tiers[group] > 0;
    }

    bool keepsItsCables() const {
        const auto domainOf = [&](const RuleChanges& rule) {
            return findById(m_catalog.nodes, rule.nodeType)->scaleUpNodes;
        };
        bool takesNewSwitch = true;
        for (std::size_t group = 0; group < m_tiers.size() && m_rule.switchType != m_was.switchType; ++group) {
            takesNewSwitch = takesNewSwitch &&
                             (!isComputeSwitch(group) || partOf(m_drawn.groups[group], m_catalog).ports ==
                                                             findById(m_catalog.switches, m_rule.switchType)->ports);
        }
        const bool hasUnits = !m_was.switchType.empty();
        return takesNewSwitch && m_rule.nics == m_was.nics && m_rule.oversubscription == m_was.oversubscription &&
               (!hasUnits || domainOf(m_rule) == domainOf(m_was));
    }

    Cluster withPartsSwapped() const {
        Cluster cluster = m_drawn;
        for (std::size_t index = 0; index < cluster.groups.size(); ++index) {
            Group& group = cluster.groups[index];
            if (group.kind == GroupKind::Node && m_rule.nodeType != m_was.nodeType) {
                group.part = m_rule.nodeType;
            } else if (isComputeSwitch(index) && m_rule.switchType != m_was.switchType) {
                group.part = m_rule.switchType;
            }
        }
        for (Bundle& bundle : cluster.bundles) {
            if (bundle.network == Network::Compute && m_rule.nicSpeed != m_was.nicSpeed) {
                bundle.speed = std::min({bundle.speed * (m_rule.nicSpeed / m_was.nicSpeed),
                                         partOf(*findById(cluster.groups, bundle.from), m_catalog).portSpeed,
                                         partOf(*findById(cluster.groups, bundle.to), m_catalog).portSpeed});
                bundle.sources.erase("speed");
            }
        }
        return cluster;
    }

    /// `Growth` holds back the ladder, and not the user.
    Result<Cluster> resized(Cluster cluster) const {
        if (m_rule.nodes == m_was.nodes) {
            return cluster;
        }
        cluster.growth = Growth::FollowDrawing;
        return resize(cluster, m_catalog, m_rule.nodes).map([&](Cluster&& made) {
            made.growth = m_drawn.growth;
            return std::move(made);
        });
    }

    /// A generator cables every port at its full speed, so it is shown nodes that have just the links that are wanted.
    Catalog withLinksAsNics() const {
        Catalog shown = m_catalog;
        NodeType& node = *findById(shown.nodes, m_rule.nodeType);
        NicType& nic = *findById(shown.nics, node.nic);
        nic.ports = m_rule.nics % nic.ports == 0 ? nic.ports : 1;
        nic.portSpeed = m_rule.nicSpeed;
        node.nics = m_rule.nics / nic.ports;
        return shown;
    }

    /// Then the drawing is rail-optimized too, and a larger switch should not be left mostly empty.
    bool leafHadRoomForOneDomain() const {
        const Count domain = findById(m_catalog.nodes, m_was.nodeType)->scaleUpNodes;
        const double taper = std::max(1.0, m_was.oversubscription);
        return real(findById(m_catalog.switches, m_was.switchType)->ports) * taper / (1 + taper) < real(2 * domain);
    }

    Result<Cluster> generatedAgain(bool keepsTaperOfSpines = true) const {
        const Catalog shown = withLinksAsNics();
        FabricSpec spec = withNodeType(specOf(m_drawn, m_catalog), m_rule.nodeType, shown);
        if (spec.topology == Topology::RackScale && m_rule.switchType != m_was.switchType &&
            leafHadRoomForOneDomain()) {
            spec.topology = Topology::RailOptimized;
        }
        spec.switchType = m_rule.switchType;
        spec.nodes = m_rule.nodes;
        spec.oversubscription = std::max(1.0, m_rule.oversubscription);
        spec.spineOversubscription = keepsTaperOfSpines ? spec.spineOversubscription : 1;
        spec.storageType.clear();
        spec.rack = m_drawn.rack;
        const bool isListed = std::ranges::count(m_drawn.bundles, Wiring::Listed, &Bundle::wiring) > 0;
        return generate(spec, shown)
            .and_then([&](Cluster&& compute) {
                if (!isListed) {
                    return withStorageLike(std::move(compute), m_drawn, m_catalog);
                }
                return m_was.appliances == 0 ? Result<Cluster>(std::move(compute))
                                             : withNewStorage(std::move(compute), m_was.storageType, 0);
            })
            .map([&](Cluster&& made) { return withDrawnLengths(withGraphOf(m_drawn, std::move(made))); });
    }

    /// A length that kept a unit's cables inside one rack gives way if the new unit needs more.
    Cluster withDrawnLengths(Cluster cluster) const {
        for (Bundle& bundle : cluster.bundles) {
            const Bundle* old = findById(m_drawn.bundles, bundle.id);
            if (old != nullptr && old->length > assumedLength(CableReach::Rack).metres) {
                bundle.sources.erase("length");
                bundle = withLength(std::move(bundle), drawnLength(*old));
            }
        }
        return cluster;
    }

    /// With no number of appliances, they follow the drawn ones if there are any.
    Result<Cluster> withNewStorage(Cluster compute, const std::string& type, Count appliances) const {
        std::string switches = m_rule.switchType;
        for (std::size_t group = m_tiers.size(); group-- > 0;) {
            switches = m_drawn.groups[group].kind == GroupKind::Switch && m_tiers[group] < 0
                           ? m_drawn.groups[group].part
                           : switches;
        }
        if (switches.empty()) {
            return fail("it has no switch to build a storage network of; draw one, or start from New cluster");
        }
        return withStorageNetwork(std::move(compute), type, m_catalog, switches,
                                  appliances > 0 ? appliances
                                                 : appliancesFor(m_rule.nodes, m_was.appliances, m_was.nodes));
    }

    Result<Cluster> withChosenStorage(Cluster cluster) const {
        const RuleChanges now = ruleOf(cluster);
        if (m_rule.storageType == now.storageType &&
            (m_changes.appliances == 0 || m_changes.appliances == now.appliances)) {
            return cluster;
        }
        Cluster compute = withoutStorage(cluster);
        if (m_rule.storageType == noStorage) {
            return compute;
        }
        const std::vector<Group> kept = compute.groups;
        return withNewStorage(std::move(compute), m_rule.storageType, m_changes.appliances).map([&](Cluster&& made) {
            Cluster named = withGraphOf(cluster, std::move(made));
            // The compute network is as it was, however many groups of nodes it has.
            for (const Group& group : kept) {
                if (Group* same = findById(named.groups, group.id)) {
                    *same = group;
                }
            }
            return named;
        });
    }

    const Cluster& m_drawn;
    const RuleChanges& m_changes;
    RuleChanges m_was;
    RuleChanges m_rule;
    const Catalog& m_catalog;
    std::vector<int> m_tiers;
};

/// The earlier changes with the new ones. An earlier choice that a new one contradicts gives way.
RuleChanges accumulated(RuleChanges earlier, const RuleChanges& asked, const Catalog& catalog) {
    if (!asked.nodeType.empty()) {
        earlier.nics = 0;
        earlier.nicSpeed = {};
    }
    if (asked.storageType == noStorage) {
        earlier.appliances = 0;
    }
    const RuleChanges both = withChanges(earlier, asked);
    if (const SwitchType* type = findById(catalog.switches, both.switchType);
        type != nullptr && type->portSpeed < both.nicSpeed && !asked.switchType.empty()) {
        earlier.nicSpeed = {};
    }
    return withChanges(earlier, asked);
}

/// A switch that the user chose earlier gives way to a faster one of its protocol.
void followSpeed(RuleChanges& changes, const RuleChanges& asked, const Cluster& present, Catalog& catalog) {
    if (!changes.switchType.empty() && asked.switchType.empty() && asked.nicSpeed.value > 0) {
        const auto rule = ruleAfter(present, {.nicSpeed = asked.nicSpeed}, catalog);
        changes.switchType = rule ? rule->switchType : changes.switchType;
    }
}

/// A rack type that the user chose stays, as long as it holds a scale-up domain.
void followNodeType(Cluster& cluster, const std::string& oldType, const Catalog& catalog) {
    const std::string type = ruleOf(cluster).nodeType;
    const RackType* rack = findById(catalog.racks, cluster.rack);
    if (rack != nullptr && type != oldType &&
        (cluster.rack == rackSuiting(oldType, catalog) ||
         membersPerRack(partOf(GroupKind::Node, type, catalog), *rack) < findById(catalog.nodes, type)->scaleUpNodes)) {
        const std::string suiting = rackSuiting(type, catalog);
        cluster.rack = suiting.empty() ? cluster.rack : suiting;
    }
}

} // namespace

Result<Cluster> rewire(const Cluster& drawn, const RuleChanges& changes, Catalog& catalog) {
    if (drawn.nodeCount() == 0) {
        return fail("it has no nodes; start from New cluster");
    }
    return ruleAfter(drawn, changes, catalog).and_then([&](RuleChanges&& rule) {
        return Rewirer(drawn, changes, std::move(rule), catalog).run();
    });
}

Result<Cluster> withoutTaper(const Cluster& drawn, const Catalog& catalog) {
    const RuleChanges changes{.oversubscription = 1};
    return Rewirer(drawn, changes, withChanges(ruleOf(drawn), changes), catalog).runUntapered();
}

Result<Cluster> withRuleApplied(Cluster cluster, Catalog& catalog) {
    const RuleChanges asked = std::exchange(cluster.asked, {});
    if (differingFrom(ruleOf(cluster), asked) == RuleChanges()) {
        return cluster;
    }
    Pattern pattern = std::exchange(cluster.pattern, {});
    Cluster origin = cluster;
    origin.groups = std::move(pattern.groups);
    origin.bundles = std::move(pattern.bundles);
    if (const auto again = rewire(origin, pattern.changes, catalog); !again || !isWiredAlike(*again, cluster)) {
        origin = cluster;
        pattern.changes = {};
    }
    copyMarks(origin, cluster);
    RuleChanges changes = accumulated(pattern.changes, asked, catalog);
    followSpeed(changes, asked, cluster, catalog);
    return rewire(origin, changes, catalog).map([&](Cluster&& made) {
        copyMarks(made, cluster);
        followNodeType(made, ruleOf(cluster).nodeType, catalog);
        if (!isWiredAlike(made, origin)) {
            made.pattern = {std::move(origin.groups), std::move(origin.bundles), std::move(changes)};
        }
        return std::move(made);
    });
}

} // namespace scalewright
