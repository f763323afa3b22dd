#include "models/core/QuantityText.h"
#include "models/fabric/import/DeviceGraph.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace scalewright {
namespace {

/// Half of the most ports that a switch type may have, which leaves room for cables that do not divide evenly.
constexpr Count mostPortsOfOneSwitch = 32768;
constexpr Count mostCables = 4 * maxGpus;

/// Adds a leaf for each block or ring whose nodes are under no switch. A single ring or torus needs none.
void addMissingLeaves(DeviceGraph& graph) {
    const auto components = componentsOf(graph, [](const DeviceRun&) { return true; });
    if (graph.blocks.empty() && std::ranges::count(components, 0U) == std::ssize(components)) {
        return;
    }
    std::vector<bool> hasLeaf(components.size());
    for (const DeviceRun& run : graph.runs) {
        hasLeaf[run.from] = hasLeaf[run.from] || graph.tiers[run.to] != 0;
    }
    std::map<DeviceIndex, DeviceIndex> leafOf;
    for (DeviceIndex host = 0; host < components.size(); ++host) {
        if (graph.tiers[host] == 0 && !hasLeaf[host]) {
            if (!leafOf.contains(components[host])) {
                const DeviceIndex leaf = addSwitchTo(graph, fmt::format("assumed-leaf-{}", leafOf.size()));
                leafOf[components[host]] = leaf;
            }
            graph.runs.push_back({host, leafOf[components[host]]});
        }
    }
    if (!leafOf.empty()) {
        graph.notes.emplace_back(
            "The file puts some nodes under no switch, so a leaf is assumed for each block or ring.");
    }
}

/// Lifts each parent above its highest child, unless children form a cycle.
void liftParents(DeviceGraph& graph) {
    std::vector<int> heights = graph.tiers;
    std::vector<std::vector<DeviceIndex>> parents(heights.size());
    std::vector<Count> childrenLeft(heights.size());
    for (const DeviceRun& run : graph.runs) {
        if (heights[run.from] > 0) {
            parents[run.from].push_back(run.to);
            ++childrenLeft[run.to];
        }
    }
    std::vector<DeviceIndex> ready;
    for (DeviceIndex device = 0; device < heights.size(); ++device) {
        if (childrenLeft[device] == 0) {
            ready.push_back(device);
        }
    }
    for (std::size_t next = 0; next < ready.size(); ++next) {
        for (const DeviceIndex parent : parents[ready[next]]) {
            heights[parent] = std::max(heights[parent], heights[ready[next]] + 1);
            if (--childrenLeft[parent] == 0) {
                ready.push_back(parent);
            }
        }
    }
    if (ready.size() == heights.size()) {
        graph.tiers = std::move(heights);
    }
}

/// If no switch joins the parts of the fabric, adds one above the highest switches of each part.
void addMissingRoot(DeviceGraph& graph) {
    const std::vector<HostBlock> blocks = std::exchange(graph.blocks, {});
    const auto components = componentsOf(graph, [](const DeviceRun&) { return true; });
    graph.blocks = blocks;
    std::map<DeviceIndex, int> topTier;
    for (std::size_t device = 0; device < components.size(); ++device) {
        if (graph.tiers[device] > 0) {
            topTier[components[device]] = std::max(topTier[components[device]], graph.tiers[device]);
        }
    }
    if (topTier.size() < 2) {
        return;
    }
    const DeviceIndex root = addSwitchTo(graph, "assumed-root");
    for (DeviceIndex device = 0; device < root; ++device) {
        if (graph.tiers[device] > 0 && graph.tiers[device] == topTier[components[device]]) {
            graph.runs.push_back({device, root});
            graph.tiers[root] = std::max(graph.tiers[root], graph.tiers[device] + 1);
        }
    }
    graph.notes.push_back(fmt::format("Nothing in the file joins its {} parts, so a switch above them is assumed.",
                                      countText(std::ssize(topTier))));
}

/// Spreads each node's links round-robin over its switches, and the links that enter each switch over the switches
/// above and beside it. Two nodes that are joined directly get one cable.
void dealCables(DeviceGraph& graph, const ImportAnswers& answers) {
    const std::vector<int>& tiers = graph.tiers;
    std::vector<Count> waysOn(tiers.size());
    for (DeviceRun& run : graph.runs) {
        if (tiers[run.from] > tiers[run.to]) {
            std::swap(run.from, run.to);
        }
        run.speed = answers.linkSpeed;
        waysOn[run.from] += tiers[run.to] > 0 ? 1 : 0;
        waysOn[run.to] += tiers[run.to] > 0 && tiers[run.to] == tiers[run.from] ? 1 : 0;
    }
    std::ranges::stable_sort(graph.runs, {}, [&](const DeviceRun& run) { return tiers[run.from]; });
    std::vector<double> linksIn(tiers.size());
    std::vector<Count> waysDealt(tiers.size());
    for (DeviceRun& run : graph.runs) {
        if (tiers[run.to] <= 0) {
            continue;
        }
        constexpr double roundingSlack = 1e-6;
        const Count links = tiers[run.from] == 0 ? answers.linksPerNode
                                                 : static_cast<Count>(std::ceil(linksIn[run.from] - roundingSlack));
        const Count ways = waysOn[run.from];
        const Count share = links / ways + (waysDealt[run.from]++ < links % ways ? 1 : 0);
        run.cables = std::max<Count>(1, share);
        if (tiers[run.from] == 0) {
            linksIn[run.to] += real(run.cables) / answers.oversubscription;
        } else if (tiers[run.from] < tiers[run.to]) {
            linksIn[run.to] += real(share);
        }
    }
}

/// Spreads the cables of the first piece round-robin over all the pieces. Each run starts one piece further on, so that
/// the pieces stay connected.
void dealRoundPieces(DeviceGraph& graph, const std::vector<DeviceIndex>& pieces) {
    const DeviceIndex whole = pieces.front();
    Count turn = 0;
    for (const DeviceRun& run : std::exchange(graph.runs, {})) {
        if (run.from != whole && run.to != whole) {
            graph.runs.push_back(run);
            continue;
        }
        const Count ways = std::min(run.cables, std::ssize(pieces));
        for (Count way = 0; way < ways; ++way) {
            DeviceRun& share = graph.runs.emplace_back(run);
            (run.from == whole ? share.from : share.to) = pieces[(turn + way) % std::ssize(pieces)];
            share.cables = run.cables / ways + (way < run.cables % ways ? 1 : 0);
        }
        ++turn;
    }
}

/// Replaces each switch that has too many cables by several.
void splitLargeSwitches(DeviceGraph& graph) {
    const std::vector<Count> cables = cablesPerDevice(graph);
    for (DeviceIndex whole = 0; whole < cables.size(); ++whole) {
        if (cables[whole] <= mostPortsOfOneSwitch || graph.devices[whole].kind != DeviceKind::Switch) {
            continue;
        }
        std::vector<DeviceIndex> pieces{whole};
        while (std::ssize(pieces) * mostPortsOfOneSwitch < cables[whole]) {
            pieces.push_back(addSwitchTo(graph, fmt::format("{}-{}", graph.devices[whole].name, pieces.size())));
            graph.tiers.back() = graph.tiers[whole];
        }
        dealRoundPieces(graph, pieces);
    }
}

} // namespace

Result<DeviceGraph> graphOfHierarchy(const FabricDescription& fabric, const ImportAnswers& answers, Count radix) {
    DeviceGraph graph{.devices = fabric.devices, .blocks = fabric.blocks};
    for (const Device& device : graph.devices) {
        graph.tiers.push_back(device.kind == DeviceKind::Host ? 0 : noTier);
    }
    for (const DeviceLink& link : fabric.links) {
        graph.runs.push_back({link.from, link.to});
    }
    addMissingLeaves(graph);
    findSwitchTiers(graph);
    if (fabric.linksPointUp) {
        liftParents(graph);
    }
    addMissingRoot(graph);
    dealCables(graph, answers);
    addMissingTiers(graph, answers, radix);
    // A cluster with more cables could not be evaluated, and would take long to split.
    const std::vector<Count> cables = cablesPerDevice(graph);
    if (std::reduce(cables.begin(), cables.end()) > 2 * mostCables) {
        return fail("that makes more than {} cables; give fewer links a node", countText(mostCables));
    }
    splitLargeSwitches(graph);
    return graph;
}

} // namespace scalewright
