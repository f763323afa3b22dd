#include "models/design/cluster/Layout.h"

#include "models/core/Ids.h"

#include <map>

namespace scalewright {
namespace {

constexpr double groupColumnPitch = 340;
constexpr double groupRowPitch = 130;
constexpr double phaseColumnPitch = 260;
constexpr double phaseRowPitch = 110;

template <class Box>
std::size_t indexOfBox(const std::vector<Box>& boxes, const std::string& id) {
    return static_cast<std::size_t>(findById(boxes, id) - boxes.data());
}

} // namespace

std::vector<int> tiersOf(const Cluster& cluster, bool computeNetworkOnly) {
    std::vector<std::vector<std::size_t>> neighbours(cluster.groups.size());
    for (const Bundle& bundle : cluster.bundles) {
        if (!computeNetworkOnly || bundle.network == Network::Compute) {
            const std::size_t from = indexOfBox(cluster.groups, bundle.from);
            const std::size_t to = indexOfBox(cluster.groups, bundle.to);
            neighbours[from].push_back(to);
            neighbours[to].push_back(from);
        }
    }
    std::vector<int> tiers(cluster.groups.size(), -1);
    std::vector<std::size_t> queue;
    for (std::size_t group = 0; group < cluster.groups.size(); ++group) {
        if (cluster.groups[group].kind == GroupKind::Node) {
            tiers[group] = 0;
            queue.push_back(group);
        }
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const std::size_t neighbour : neighbours[queue[next]]) {
            if (tiers[neighbour] < 0) {
                tiers[neighbour] = tiers[queue[next]] + 1;
                queue.push_back(neighbour);
            }
        }
    }
    return tiers;
}

void layOut(Cluster& cluster) {
    const std::vector<int> computeTiers = tiersOf(cluster, true);
    const std::vector<int> anyTiers = tiersOf(cluster, false);
    std::map<int, std::vector<Group*>> computeRows;
    std::map<int, std::vector<Group*>> sideRows;
    for (std::size_t index = 0; index < cluster.groups.size(); ++index) {
        Group& group = cluster.groups[index];
        if (group.kind == GroupKind::Storage) {
            sideRows[0].push_back(&group);
        } else if (computeTiers[index] >= 0) {
            computeRows[computeTiers[index]].push_back(&group);
        } else {
            sideRows[std::max(1, anyTiers[index])].push_back(&group);
        }
    }
    double rightEdge = 0;
    for (const auto& [tier, row] : computeRows) {
        double x = -groupColumnPitch * static_cast<double>(row.size() - 1) / 2;
        for (Group* group : row) {
            group->position = {x, -groupRowPitch * tier};
            rightEdge = std::max(rightEdge, x);
            x += groupColumnPitch;
        }
    }
    for (const auto& [tier, row] : sideRows) {
        double x = rightEdge;
        for (Group* group : row) {
            x += groupColumnPitch;
            group->position = {x, -groupRowPitch * tier};
        }
    }
}

void layOut(Workload& workload) {
    std::vector<int> columns(workload.phases.size(), 0);
    for (bool moved = true; moved;) {
        moved = false;
        for (const Edge& edge : workload.edges) {
            const int earliest = columns[indexOfBox(workload.phases, edge.from)] + 1;
            int& column = columns[indexOfBox(workload.phases, edge.to)];
            moved |= column < earliest;
            column = std::max(column, earliest);
        }
    }
    std::map<int, int> rowsUsed;
    for (std::size_t index = 0; index < workload.phases.size(); ++index) {
        const int row = rowsUsed[columns[index]]++;
        workload.phases[index].position = {phaseColumnPitch * columns[index], phaseRowPitch * row};
    }
}

} // namespace scalewright
