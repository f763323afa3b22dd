#include "models/fabric/routing/RegularClos.h"

#include "models/core/Ids.h"
#include "models/fabric/routing/Membership.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace scalewright {
namespace {

constexpr Count mostRegularSlots = 4 * maxGpus;

bool matches(const Bundle& bundle, const Dimension& dimension) {
    return std::ranges::count(bundle.match, dimension.id) > 0;
}

/// How many of the nodes' leading dimensions a bundle stays within. Empty if it stays within a later one as well.
std::optional<std::size_t> blockDepth(const Bundle& bundle, const Group& nodes) {
    const auto isMatched = [&](const Dimension& dimension) { return matches(bundle, dimension); };
    if (!std::ranges::is_partitioned(nodes.dimensions, isMatched)) {
        return std::nullopt;
    }
    return std::ranges::count_if(nodes.dimensions, isMatched);
}

Count slotsPerBlock(const Group& group, std::size_t depth) {
    return std::accumulate(group.dimensions.begin() + static_cast<std::ptrdiff_t>(depth), group.dimensions.end(),
                           Count{1},
                           [](Count product, const Dimension& dimension) { return product * dimension.size; });
}

/// Whether the group is numbered by the nodes' blocks, and is complete in exactly those blocks that hold a node.
bool followsBlocks(const Group& group, const Group& nodes, std::size_t depth) {
    return group.dimensions.size() >= depth &&
           std::equal(nodes.dimensions.begin(), nodes.dimensions.begin() + static_cast<std::ptrdiff_t>(depth),
                      group.dimensions.begin()) &&
           group.count() == divideRoundingUp(nodes.count(), slotsPerBlock(nodes, depth)) * slotsPerBlock(group, depth);
}

/// Counts cables and ports by arithmetic. It gives up on any case that needs the cables to be laid.
class RegularAnalysis {
public:
    RegularAnalysis(const Cluster& cluster, const Catalog& catalog, const Group& nodes)
        : m_cluster(cluster), m_catalog(catalog), m_nodes(nodes),
          m_found{{.nodes = nodes.count()}, unlaidBundles(cluster, catalog)}, m_ports(cluster.groups.size()),
          m_isWhollyCabled(cluster.groups.size()) {}

    std::optional<RegularClos> run() {
        for (std::size_t index = 0; index < m_cluster.bundles.size(); ++index) {
            if (!tally(index)) {
                return std::nullopt;
            }
        }
        return portsSuffice() && climb() ? std::optional(std::move(m_found)) : std::nullopt;
    }

private:
    /// Whether every link of the bundle is sure to end at a member that is there.
    bool landsOnMembers(const Bundle& bundle, const Group& from, const Group& to) const {
        const auto depth = blockDepth(bundle, m_nodes);
        if (to.emptySlots == 0 || !depth || !followsBlocks(to, m_nodes, *depth)) {
            return to.emptySlots == 0;
        }
        for (std::size_t own = *depth; own <= m_nodes.dimensions.size(); ++own) {
            if (followsBlocks(from, m_nodes, own)) {
                return true;
            }
        }
        return false;
    }

    bool tally(std::size_t index) {
        const Bundle& bundle = m_cluster.bundles[index];
        WiredBundle& laid = m_found.bundles[index];
        const Group& from = m_cluster.groups[laid.fromGroup];
        const Group& to = m_cluster.groups[laid.toGroup];
        if (bundle.wiring > Wiring::Blocks || !bundle.degraded.empty() || !checkFit(bundle, from, to) ||
            !landsOnMembers(bundle, from, to) || to.kind == GroupKind::Node) {
            return false;
        }
        const Count ends = *endsInReach(bundle, from, to);
        const Count blocks = to.slotCount() / ends;
        if (!isComplete(bundle, ends) && bundle.wiring != Wiring::Spread) {
            return false;
        }
        laid.cables = from.count() * bundle.links;
        if (from.kind == GroupKind::Node && bundle.network == Network::Storage) {
            m_storageNics += bundle.links;
        } else {
            m_ports[laid.fromGroup] += bundle.links;
        }
        m_ports[laid.toGroup] +=
            divideRoundingUp(std::min(from.count(), from.slotCount() / blocks) * bundle.links, ends);
        m_isWhollyCabled[laid.fromGroup] = true;
        if (isComplete(bundle, ends) || ((blocks == 1 || from.emptySlots == 0) && laid.cables >= to.slotCount())) {
            m_isWhollyCabled[laid.toGroup] = true;
        }
        return true;
    }

    static bool isComplete(const Bundle& bundle, Count ends) {
        return bundle.wiring == Wiring::Spread ? bundle.links % ends == 0
                                               : ends == (bundle.wiring == Wiring::Rails ? bundle.links : 1);
    }

    bool portsSuffice() const {
        for (std::size_t index = 0; index < m_cluster.groups.size(); ++index) {
            if (!m_isWhollyCabled[index] || m_ports[index] > partOf(m_cluster.groups[index], m_catalog).ports) {
                return false;
            }
        }
        return m_storageNics <= findById(m_catalog.nodes, m_nodes.part)->storageNics;
    }

    /// Follows the compute bundles up from the nodes, making a cut of each.
    bool climb() {
        std::vector<std::size_t> left;
        for (std::size_t index = 0; index < m_cluster.bundles.size(); ++index) {
            if (carriesCompute(m_cluster, m_cluster.bundles[index])) {
                left.push_back(index);
            }
        }
        std::set<const Group*> climbed{&m_nodes};
        const Group* lower = &m_nodes;
        std::size_t depth = m_nodes.dimensions.size();
        while (!left.empty() && climbed.size() < maxCuts) {
            const auto next =
                std::ranges::find(left, lower->id, [&](std::size_t index) { return m_cluster.bundles[index].from; });
            if (next == left.end()) {
                return false;
            }
            const Bundle& bundle = m_cluster.bundles[*next];
            const Group& upper = m_cluster.groups[m_found.bundles[*next].toGroup];
            const auto upperDepth = blockDepth(bundle, m_nodes);
            if (!climbed.insert(&upper).second || !upperDepth || *upperDepth > depth ||
                !followsBlocks(upper, m_nodes, *upperDepth) ||
                !isComplete(bundle, *endsInReach(bundle, *lower, upper))) {
                return false;
            }
            addCut(*next, *lower, depth, std::ssize(climbed) * 2 - 3);
            narrowPlanes(bundle, upper, *upperDepth, lower == &m_nodes);
            lower = &upper;
            depth = *upperDepth;
            left.erase(next);
        }
        m_found.locality.planes = Group{.dimensions = m_planes}.slotCount();
        return left.empty() && slotsPerBlock(m_nodes, depth) >= m_nodes.count();
    }

    void addCut(std::size_t index, const Group& lower, std::size_t depth, Count switchesCrossed) {
        const Count nodesEach = slotsPerBlock(m_nodes, depth);
        if (nodesEach >= m_nodes.count()) {
            return;
        }
        const Count exits = slotsPerBlock(lower, depth);
        const Count links = exits * m_cluster.bundles[index].links;
        const BytesPerSecond egress = inBytes(m_found.bundles[index].speed) * real(links);
        const Count rest = m_nodes.count() % nodesEach;
        Cut& cut = m_found.locality.cuts.emplace_back(Cut{.switchesCrossed = switchesCrossed, .bundles = {index}});
        appendDomains(cut.runs, {m_nodes.count() / nodesEach, nodesEach, egress, links, exits});
        appendDomains(cut.runs, {rest > 0 ? 1 : 0, rest, egress, links, exits});
    }

    /// Keeps the dimensions of the leaves that every bundle above them stays within.
    void narrowPlanes(const Bundle& bundle, const Group& upper, std::size_t depth, bool isLeaves) {
        if (isLeaves) {
            m_planes.assign(upper.dimensions.begin() + static_cast<std::ptrdiff_t>(depth), upper.dimensions.end());
        } else {
            std::erase_if(m_planes, [&](const Dimension& dimension) { return !matches(bundle, dimension); });
        }
    }

    const Cluster& m_cluster;
    const Catalog& m_catalog;
    const Group& m_nodes;
    RegularClos m_found;
    /// For each group, an upper bound on the ports that its busiest member uses.
    std::vector<Count> m_ports;
    Count m_storageNics = 0;
    std::vector<bool> m_isWhollyCabled;
    std::vector<Dimension> m_planes;
};

} // namespace

std::optional<RegularClos> analyseRegularClos(const Cluster& cluster, const Catalog& catalog) {
    const bool isPlain = std::ranges::all_of(cluster.groups, [](const Group& group) {
        return group.failed.empty() && group.slotCount() <= mostRegularSlots;
    });
    if (!isPlain || std::ranges::count(cluster.groups, GroupKind::Node, &Group::kind) != 1) {
        return std::nullopt;
    }
    return RegularAnalysis(cluster, catalog, *std::ranges::find(cluster.groups, GroupKind::Node, &Group::kind)).run();
}

} // namespace scalewright
