#include "models/fabric/Compile.h"

#include "models/design/Ids.h"
#include "models/design/QuantityText.h"
#include "models/fabric/ClusterChecks.h"
#include "models/fabric/Cuts.h"
#include "models/fabric/StorageFlow.h"

#include <algorithm>

namespace scalewright {
namespace {

GpuRates ratesOf(const Accelerator& gpu) {
    return {gpu.matmulRate, gpu.memory, gpu.memoryRate, gpu.scaleUpRate, gpu.scaleUpRate * gpu.inSwitchShare};
}

GpuRates slowerOf(const GpuRates& a, const GpuRates& b) {
    return {std::min(a.matmul, b.matmul), std::min(a.memory, b.memory), std::min(a.memoryRate, b.memoryRate),
            std::min(a.scaleUp, b.scaleUp), std::min(a.inSwitch, b.inSwitch)};
}

FabricModel describeParts(const Cluster& cluster, const Catalog& catalog, std::vector<Problem>& problems) {
    const Transport& transport = *findById(catalog.transports, cluster.transport);
    FabricModel fabric{.hopLatency = transport.hopLatency, .linkEfficiency = transport.efficiency};
    const std::string* firstPart = nullptr;
    double failuresPerSecond = 0;
    for (const Group& group : cluster.groups) {
        if (group.kind == GroupKind::Switch) {
            fabric.switchLatency = std::max(fabric.switchLatency, findById(catalog.switches, group.part)->latency);
        }
        if (group.kind != GroupKind::Node) {
            continue;
        }
        const NodeType& node = *findById(catalog.nodes, group.part);
        const GpuRates rates = ratesOf(*findById(catalog.accelerators, node.accelerator));
        fabric.gpu = firstPart ? slowerOf(fabric.gpu, rates) : rates;
        fabric.gpusPerNode = firstPart ? std::min(fabric.gpusPerNode, node.gpus) : node.gpus;
        fabric.nodes += group.count();
        failuresPerSecond += real(group.count()) / node.mtbf.value;
        firstPart = firstPart ? firstPart : &group.part;
        if (group.part != *firstPart) {
            problems.push_back({Severity::Warning,
                                fmt::format("{}: with mixed node types, every node is taken to be as slow and as small "
                                            "as the least of them.",
                                            labelOf(group)),
                                "groups." + group.id});
        }
    }
    fabric.nodeMtbf = Seconds(real(fabric.nodes) / failuresPerSecond);
    return fabric;
}

} // namespace

CompiledCluster compile(const Cluster& cluster, const Catalog& catalog) {
    CompiledCluster compiled{.cables = std::vector<Count>(cluster.bundles.size())};
    const auto refused = [&](std::string message) {
        compiled.problems.push_back({.message = std::move(message)});
        return compiled;
    };
    const auto wired = wire(cluster, catalog);
    if (!wired) {
        return refused(wired.error().message);
    }
    std::ranges::transform(wired->bundles, compiled.cables.begin(), &WiredBundle::cables);
    if (cluster.nodeCount() == 0) {
        return refused("The cluster has no nodes. Drag some in, or start from New cluster.");
    }
    compiled.problems = checkWiring(cluster, catalog, *wired);

    FabricModel fabric = describeParts(cluster, catalog, compiled.problems);
    if (fabric.gpus() > maxGpus) {
        return refused(fmt::format("The cluster has {} GPUs; at most {} can be evaluated.", countText(fabric.gpus()),
                                   countText(maxGpus)));
    }
    Locality locality = findCuts(cluster, *wired);
    // A bundle that could not be laid explains the disconnection already.
    const bool isExplained = std::ranges::count(compiled.cables, 0) > 0 && firstError(compiled.problems) != nullptr;
    for (const std::size_t index : isExplained ? std::vector<std::size_t>() : locality.strandedGroups) {
        const Group& group = cluster.groups[index];
        compiled.problems.push_back({Severity::Error,
                                     fmt::format("{}: disconnected: not every node can reach the others. Link them to "
                                                 "switches, and join those with a tier of spines.",
                                                 labelOf(group)),
                                     "groups." + group.id});
    }
    if (locality.strandedGroups.empty()) {
        fabric.cuts = std::move(locality.cuts);
        fabric.storage = findStoragePath(cluster, catalog, *wired);
        compiled.fabric = std::move(fabric);
    }
    return compiled;
}

} // namespace scalewright
