#include "models/fabric/routing/Membership.h"

#include "models/core/Ids.h"
#include "models/fabric/routing/Components.h"

#include <algorithm>
#include <set>

namespace scalewright {
namespace {

GroupKind kindOfEnd(const Cluster& cluster, const std::string& id) {
    return findById(cluster.groups, id)->kind;
}

/// Visits each node with its group's index and its number in that group.
template <class Visit>
void forEachNode(const Cluster& cluster, const WiredCluster& wired, Visit visit) {
    for (std::size_t group = 0; group < cluster.groups.size(); ++group) {
        const Count members = cluster.groups[group].kind == GroupKind::Node ? cluster.groups[group].count() : 0;
        for (Vertex member = 0; std::cmp_less(member, members); ++member) {
            visit(wired.firstVertex[group] + member, group, member);
        }
    }
}

} // namespace

bool carriesCompute(const Cluster& cluster, const Bundle& bundle) {
    return bundle.network == Network::Compute && kindOfEnd(cluster, bundle.from) != GroupKind::Storage &&
           kindOfEnd(cluster, bundle.to) != GroupKind::Storage;
}

bool hasDirectLinks(const Cluster& cluster) {
    return std::ranges::any_of(cluster.bundles, [&](const Bundle& bundle) {
        return bundle.network == Network::Compute && kindOfEnd(cluster, bundle.from) == GroupKind::Node &&
               kindOfEnd(cluster, bundle.to) == GroupKind::Node;
    });
}

Membership findMembers(const Cluster& cluster, const WiredCluster& wired) {
    Components live(wired.vertices);
    std::vector<CableRun> down;
    for (std::size_t index = 0; index < wired.bundles.size(); ++index) {
        if (carriesCompute(cluster, cluster.bundles[index])) {
            live.joinLive(wired.bundles[index]);
            std::ranges::copy_if(wired.bundles[index].runs, std::back_inserter(down),
                                 [](const CableRun& run) { return run.health == 0; });
        }
    }
    const std::vector<Vertex> liveRoots = live.roots();
    std::ranges::for_each(down, [&](const CableRun& run) { live.join(run); });
    const std::vector<Vertex> builtRoots = down.empty() ? liveRoots : live.roots();

    Membership members;
    std::vector<Vertex> nodesUnder(wired.vertices);
    std::optional<Vertex> firstRoot;
    forEachNode(cluster, wired, [&](Vertex node, std::size_t group, Vertex member) {
        firstRoot = firstRoot.value_or(builtRoots[node]);
        std::vector<std::size_t>& stranded = members.strandedGroups;
        if (builtRoots[node] != *firstRoot && (stranded.empty() || stranded.back() != group)) {
            stranded.push_back(group);
        }
        if (!covers(cluster.groups[group].failed, member)) {
            members.working.push_back(node);
            ++nodesUnder[liveRoots[node]];
        }
    });
    members.up = std::ssize(members.working);
    const auto largest = static_cast<Vertex>(std::ranges::max_element(nodesUnder) - nodesUnder.begin());
    std::erase_if(members.working, [&](Vertex node) { return liveRoots[node] != largest; });
    return members;
}

Count countPlanes(const Cluster& cluster, const WiredCluster& wired, const std::vector<Vertex>& working) {
    if (hasDirectLinks(cluster)) {
        return 1;
    }
    Components switches(wired.vertices);
    std::vector<Vertex> reached;
    for (std::size_t index = 0; index < wired.bundles.size(); ++index) {
        const WiredBundle& bundle = wired.bundles[index];
        if (!carriesCompute(cluster, cluster.bundles[index])) {
            continue;
        }
        if (cluster.groups[bundle.fromGroup].kind == cluster.groups[bundle.toGroup].kind) {
            switches.joinLive(bundle);
        }
        for (const CableRun& run : bundle.runs) {
            if (run.health > 0 && (run.from == working.front() || run.to == working.front())) {
                reached.push_back(run.from == working.front() ? run.to : run.from);
            }
        }
    }
    const std::vector<Vertex> roots = switches.roots();
    std::set<Vertex> planes;
    std::ranges::transform(reached, std::inserter(planes, planes.end()), [&](Vertex leaf) { return roots[leaf]; });
    return std::max<Count>(1, std::ssize(planes));
}

} // namespace scalewright
