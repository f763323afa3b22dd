// A Slurm topology often has one root over everything, however many tiers the fabric really has. A fat tree of t tiers
// of switches with R ports has at most R × (R / 2)^(t - 1) cables into its top.

#include "models/core/QuantityText.h"
#include "models/fabric/import/DeviceGraph.h"

#include <cmath>
#include <map>

namespace scalewright {
namespace {

/// The cables that one pod of this height takes in. With a rail for each link of a node, leaves count nodes and not
/// cables.
double podCapacity(int tier, const ImportAnswers& answers, Count radix) {
    return std::pow(real(radix / 2), tier) * real(tier == 1 ? answers.linksPerNode : 1);
}

/// Moves neighbouring runs into pods, and returns the runs from the pods to the root.
std::vector<DeviceRun> gatherIntoPods(DeviceGraph& graph, const std::vector<DeviceRun>& runs,
                                      const ImportAnswers& answers, Count radix) {
    const DeviceIndex root = runs.front().to;
    const int tier = graph.tiers[root]++;
    std::vector<DeviceRun> uplinks;
    for (DeviceRun run : runs) {
        if (uplinks.empty() || real(uplinks.back().cables + run.cables) > podCapacity(tier, answers, radix)) {
            const DeviceIndex pod = addSwitchTo(graph, fmt::format("assumed-tier{}-{}", tier, uplinks.size()));
            graph.tiers[pod] = tier;
            uplinks.push_back({pod, root, 0, run.speed});
        }
        uplinks.back().cables += run.cables;
        run.to = uplinks.back().from;
        graph.runs.push_back(run);
    }
    for (DeviceRun& uplink : uplinks) {
        uplink.cables = static_cast<Count>(std::ceil(real(uplink.cables) / (tier == 1 ? answers.oversubscription : 1)));
    }
    return uplinks;
}

Count cablesIn(const std::vector<DeviceRun>& runs) {
    Count cables = 0;
    for (const DeviceRun& run : runs) {
        cables += run.cables;
    }
    return cables;
}

} // namespace

void addMissingTiers(DeviceGraph& graph, const ImportAnswers& answers, Count radix) {
    // More tiers of smaller switches would hold no more cables.
    constexpr Count leastRadix = 4;
    if (radix < leastRadix) {
        return;
    }
    std::vector<bool> leadsOn(graph.devices.size());
    for (const DeviceRun& run : graph.runs) {
        leadsOn[run.from] = true;
        leadsOn[run.to] = leadsOn[run.to] || graph.tiers[run.to] == graph.tiers[run.from];
    }
    const auto isTooMany = [&](Count cables, DeviceIndex root) {
        return real(cables) > 2 * podCapacity(graph.tiers[root], answers, radix);
    };
    const std::vector<Count> cables = cablesPerDevice(graph);
    std::map<DeviceIndex, std::vector<DeviceRun>> runsInto;
    for (const DeviceRun& run : std::exchange(graph.runs, {})) {
        (!leadsOn[run.to] && isTooMany(cables[run.to], run.to) ? runsInto[run.to] : graph.runs).push_back(run);
    }
    Count mostAdded = 0;
    for (auto& [root, runs] : runsInto) {
        for (Count added = 1; isTooMany(cablesIn(runs), root); ++added) {
            runs = gatherIntoPods(graph, runs, answers, radix);
            mostAdded = std::max(mostAdded, added);
        }
        graph.runs.insert(graph.runs.end(), runs.begin(), runs.end());
    }
    if (mostAdded > 0) {
        graph.notes.push_back(
            fmt::format("The file's tiers cannot join so many nodes with switches of {}, so {} assumed.",
                        counted(radix, "port"), counted(mostAdded, "further tier is", "further tiers are")));
    }
}

} // namespace scalewright
