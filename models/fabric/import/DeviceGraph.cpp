#include "models/fabric/import/DeviceGraph.h"

#include <boost/pending/disjoint_sets.hpp>

#include <algorithm>
#include <numeric>

namespace scalewright {
namespace {

/// Real fabrics are joined within this many tiers; a long chain of switches is not sorted further.
constexpr int mostSortedTiers = 5;

} // namespace

DeviceIndex addSwitchTo(DeviceGraph& graph, std::string name) {
    graph.devices.push_back({DeviceKind::Switch, std::move(name)});
    graph.tiers.push_back(noTier);
    return static_cast<DeviceIndex>(graph.devices.size() - 1);
}

std::vector<DeviceIndex> componentsOf(const DeviceGraph& graph, const std::function<bool(const DeviceRun&)>& taken) {
    const std::size_t devices = graph.devices.size();
    boost::disjoint_sets_with_storage<> sets(devices);
    for (const HostBlock& block : graph.blocks) {
        for (const DeviceIndex host : block.hosts) {
            sets.union_set(std::size_t{host}, std::size_t{block.hosts.front()});
        }
    }
    for (const DeviceRun& run : graph.runs) {
        if (taken(run)) {
            sets.union_set(std::size_t{run.from}, std::size_t{run.to});
        }
    }
    std::vector<DeviceIndex> firstOfSet(devices, static_cast<DeviceIndex>(devices));
    std::vector<DeviceIndex> components(devices);
    for (DeviceIndex device = 0; device < devices; ++device) {
        DeviceIndex& first = firstOfSet[sets.find_set(std::size_t{device})];
        components[device] = first = std::min(first, device);
    }
    return components;
}

void findSwitchTiers(DeviceGraph& graph) {
    std::vector<std::vector<DeviceIndex>> neighbours(graph.devices.size());
    for (const DeviceRun& run : graph.runs) {
        neighbours[run.from].push_back(run.to);
        neighbours[run.to].push_back(run.from);
    }
    std::vector<DeviceIndex> queue;
    for (DeviceIndex device = 0; device < graph.devices.size(); ++device) {
        if (graph.tiers[device] == 0) {
            queue.push_back(device);
        } else {
            graph.tiers[device] = noTier;
        }
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const DeviceIndex neighbour : neighbours[queue[next]]) {
            if (graph.tiers[neighbour] == noTier && graph.devices[neighbour].kind == DeviceKind::Switch) {
                graph.tiers[neighbour] = graph.tiers[queue[next]] + 1;
                queue.push_back(neighbour);
            }
        }
    }
}

std::vector<Count> cablesPerDevice(const DeviceGraph& graph) {
    std::vector<Count> cables(graph.devices.size());
    for (const DeviceRun& run : graph.runs) {
        cables[run.from] += run.cables;
        cables[run.to] += run.cables;
    }
    return cables;
}

std::vector<DeviceIndex> neighbourOrder(const DeviceGraph& graph) {
    std::vector<DeviceIndex> order(graph.devices.size());
    std::iota(order.begin(), order.end(), 0);
    // Each pass keeps the order of the finer domains within the coarser ones.
    for (int tier = 0; tier <= mostSortedTiers; ++tier) {
        const std::vector<DeviceIndex> domains = componentsOf(graph, [&](const DeviceRun& run) {
            const auto [lower, upper] = std::minmax(graph.tiers[run.from], graph.tiers[run.to]);
            return lower != noTier && upper <= tier && lower < std::max(1, tier);
        });
        std::ranges::stable_sort(order, {}, [&](DeviceIndex device) { return domains[device]; });
    }
    return order;
}

} // namespace scalewright
