#include "models/core/QuantityText.h"
#include "models/fabric/import/DeviceGraph.h"

#include <algorithm>

namespace scalewright {
namespace {

/// Keeps the compute nodes of the part of the fabric that has the most. Returns how many are set aside.
Count keepLargestIsland(DeviceGraph& graph) {
    const auto forwards = [&](DeviceIndex device) {
        return graph.tiers[device] == 0 || graph.devices[device].kind == DeviceKind::Switch;
    };
    const std::vector<DeviceIndex> islands =
        componentsOf(graph, [&](const DeviceRun& run) { return forwards(run.from) && forwards(run.to); });
    std::vector<Count> nodesOn(islands.size());
    for (std::size_t device = 0; device < islands.size(); ++device) {
        nodesOn[islands[device]] += graph.tiers[device] == 0 ? 1 : 0;
    }
    const auto largest = std::ranges::max_element(nodesOn) - nodesOn.begin();
    Count stranded = 0;
    for (std::size_t device = 0; device < islands.size(); ++device) {
        if (graph.tiers[device] == 0 && std::cmp_not_equal(islands[device], largest)) {
            graph.tiers[device] = noTier;
            ++stranded;
        }
    }
    return stranded;
}

} // namespace

DeviceGraph graphOfCables(const FabricDescription& fabric, const ImportAnswers& answers) {
    DeviceGraph graph{.devices = fabric.devices, .blocks = fabric.blocks};
    for (const DeviceLink& link : fabric.links) {
        graph.runs.push_back({link.from, link.to, 1, link.speed.value > 0 ? link.speed : answers.linkSpeed});
    }
    const std::vector<Count> cables = cablesPerDevice(graph);
    for (std::size_t device = 0; device < cables.size(); ++device) {
        const DeviceKind kind = graph.devices[device].kind;
        const bool computes = kind == DeviceKind::Host
                                  ? cables[device] >= answers.fewestLinks
                                  : kind == DeviceKind::LoneAdapter && answers.loneAdaptersAreNodes;
        graph.tiers.push_back(computes ? 0 : noTier);
    }
    if (const Count stranded = keepLargestIsland(graph); stranded > 0) {
        graph.notes.push_back(
            fmt::format("{} cannot reach most nodes, and will not compute.", counted(stranded, "host")));
    }
    findSwitchTiers(graph);
    return graph;
}

} // namespace scalewright
