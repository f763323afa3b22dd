#include "models/fabric/Cuts.h"

#include "models/design/Layout.h"

#include <boost/pending/disjoint_sets.hpp>

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>

namespace scalewright {
namespace {

/// Bundles by the number of switches on a path that climbs no higher than them.
using Stages = std::map<int, std::vector<const WiredBundle*>>;

struct Level {
    int switchesCrossed = 0;
    /// For each node, the first node of its domain.
    std::vector<Vertex> domainOf;
    /// For each node, its domain's.
    std::vector<BytesPerSecond> egress;
};

Stages stagesOf(const Cluster& cluster, const WiredCluster& wired) {
    const std::vector<int> tiers = tiersOf(cluster, true);
    Stages stages;
    for (std::size_t index = 0; index < wired.bundles.size(); ++index) {
        const WiredBundle& bundle = wired.bundles[index];
        const bool toStorage = cluster.groups[bundle.fromGroup].kind == GroupKind::Storage ||
                               cluster.groups[bundle.toGroup].kind == GroupKind::Storage;
        if (cluster.bundles[index].network == Network::Compute && !toStorage && tiers[bundle.fromGroup] >= 0) {
            stages[tiers[bundle.fromGroup] + tiers[bundle.toGroup]].push_back(&bundle);
        }
    }
    return stages;
}

/// For each vertex, one that stands for its component.
std::vector<Vertex> rootsOf(boost::disjoint_sets_with_storage<>& components, Vertex vertices) {
    std::vector<Vertex> roots(vertices);
    for (Vertex vertex = 0; vertex < vertices; ++vertex) {
        roots[vertex] = static_cast<Vertex>(components.find_set(std::size_t{vertex}));
    }
    return roots;
}

Level levelBelow(Stages::const_iterator stage, Stages::const_iterator end, const std::vector<Vertex>& roots,
                 const std::vector<Vertex>& nodes) {
    Level level{.switchesCrossed = stage->first};
    std::vector<BytesPerSecond> egress(roots.size());
    for (; stage != end; ++stage) {
        for (const WiredBundle* bundle : stage->second) {
            for (const CableRun& run : bundle->runs) {
                if (roots[run.from] != roots[run.to]) {
                    egress[roots[run.from]] += inBytes(bundle->speed) * run.cables;
                    egress[roots[run.to]] += inBytes(bundle->speed) * run.cables;
                }
            }
        }
    }
    std::vector<Vertex> firstNode(roots.size(), static_cast<Vertex>(nodes.size()));
    for (Vertex node = 0; node < nodes.size(); ++node) {
        const Vertex root = roots[nodes[node]];
        firstNode[root] = std::min(firstNode[root], node);
        level.domainOf.push_back(firstNode[root]);
        level.egress.push_back(egress[root]);
    }
    return level;
}

/// The order in which a packed job takes the nodes: every domain is then one stretch.
std::vector<Vertex> packedOrder(const std::vector<Level>& levels, std::size_t nodes) {
    const auto comesFirst = [&](Vertex a, Vertex b) {
        for (const Level& level : std::views::reverse(levels)) {
            if (level.domainOf[a] != level.domainOf[b]) {
                return level.domainOf[a] < level.domainOf[b];
            }
        }
        return false;
    };
    std::vector<Vertex> order(nodes);
    std::iota(order.begin(), order.end(), 0);
    if (!std::ranges::is_sorted(order, comesFirst)) {
        std::ranges::sort(order, comesFirst);
    }
    return order;
}

Cut cutOf(const Level& level, const std::vector<Vertex>& order) {
    Cut cut{.switchesCrossed = level.switchesCrossed};
    for (auto first = order.begin(); first != order.end();) {
        const auto last = std::find_if(first, order.end(),
                                       [&](Vertex node) { return level.domainOf[node] != level.domainOf[*first]; });
        const DomainRun domain{1, last - first, level.egress[*first]};
        if (!cut.runs.empty() && cut.runs.back().nodesEach == domain.nodesEach &&
            cut.runs.back().egress == domain.egress) {
            ++cut.runs.back().domains;
        } else {
            cut.runs.push_back(domain);
        }
        first = last;
    }
    return cut;
}

} // namespace

Locality findCuts(const Cluster& cluster, const WiredCluster& wired) {
    std::vector<Vertex> nodes;
    std::vector<std::size_t> groupOfNode;
    for (std::size_t group = 0; group < cluster.groups.size(); ++group) {
        const Count members = cluster.groups[group].kind == GroupKind::Node ? cluster.groups[group].count() : 0;
        for (Vertex member = 0; member < members; ++member) {
            nodes.push_back(wired.firstVertex[group] + member);
            groupOfNode.push_back(group);
        }
    }

    boost::disjoint_sets_with_storage<> components(wired.vertices);
    std::vector<Vertex> roots = rootsOf(components, wired.vertices);
    const auto isStranded = [&](Vertex node) { return roots[node] != roots[nodes.front()]; };
    const Stages stages = stagesOf(cluster, wired);
    std::vector<Level> levels;
    for (auto stage = stages.begin(); stage != stages.end() && std::ranges::any_of(nodes, isStranded); ++stage) {
        levels.push_back(levelBelow(stage, stages.end(), roots, nodes));
        for (const WiredBundle* bundle : stage->second) {
            for (const CableRun& run : bundle->runs) {
                components.union_set(std::size_t{run.from}, std::size_t{run.to});
            }
        }
        roots = rootsOf(components, wired.vertices);
    }

    Locality locality;
    const std::vector<Vertex> order = packedOrder(levels, nodes.size());
    for (const Level& level : levels) {
        locality.cuts.push_back(cutOf(level, order));
    }
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        std::vector<std::size_t>& stranded = locality.strandedGroups;
        if (isStranded(nodes[node]) && (stranded.empty() || stranded.back() != groupOfNode[node])) {
            stranded.push_back(groupOfNode[node]);
        }
    }
    return locality;
}

} // namespace scalewright
