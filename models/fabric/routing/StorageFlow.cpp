#include "models/fabric/routing/StorageFlow.h"

#include "models/core/Ids.h"
#include "models/fabric/routing/MaxFlow.h"

#include <algorithm>
#include <limits>

namespace scalewright {
namespace {

/// What the bundle's cables carry together, less those that are degraded or end at a failed member.
BytesPerSecond capacityOf(const WiredBundle& bundle) {
    BytesPerSecond capacity = bundle.runs.empty() ? inBytes(bundle.speed) * real(bundle.cables) : BytesPerSecond();
    for (const CableRun& run : bundle.runs) {
        capacity += bundle.rateOf(run);
    }
    return capacity;
}

/// The capacity of a node group's storage links, or of its compute links if it has none.
BytesPerSecond readCapacity(const Cluster& cluster, std::span<const WiredBundle> bundles, std::size_t group) {
    BytesPerSecond storage;
    BytesPerSecond compute;
    for (std::size_t index = 0; index < bundles.size(); ++index) {
        if (bundles[index].fromGroup == group || bundles[index].toGroup == group) {
            (cluster.bundles[index].network == Network::Storage ? storage : compute) += capacityOf(bundles[index]);
        }
    }
    return storage.value > 0 ? storage : compute;
}

} // namespace

StoragePath findStoragePath(const Cluster& cluster, const Catalog& catalog, std::span<const WiredBundle> bundles) {
    const std::size_t source = cluster.groups.size();
    const std::size_t sink = source + 1;
    // Links carry as much one way as the other, so writes too can be solved from the storage to the nodes.
    MaxFlow flow(sink + 1);
    MaxFlow writes(sink + 1);
    for (const WiredBundle& bundle : bundles) {
        const BytesPerSecond capacity = capacityOf(bundle);
        flow.addLink(bundle.fromGroup, bundle.toGroup, capacity);
        writes.addLink(bundle.fromGroup, bundle.toGroup, capacity);
    }
    StoragePath path{.perNode = BytesPerSecond(std::numeric_limits<double>::max()),
                     .bundleUse = std::vector<double>(bundles.size())};
    for (std::size_t index = 0; index < cluster.groups.size(); ++index) {
        const Group& group = cluster.groups[index];
        const Count up = group.count() - countCovered(group.failed, group.count());
        if (group.kind == GroupKind::Storage) {
            const StorageType& type = *findById(catalog.storage, group.part);
            flow.addLink(source, index, type.readRate * real(up));
            writes.addLink(source, index, (type.writeRate.value > 0 ? type.writeRate : type.readRate) * real(up));
            path.latency = std::max(path.latency, type.latency);
        } else if (group.kind == GroupKind::Node && up > 0) {
            const BytesPerSecond capacity = readCapacity(cluster, bundles, index);
            flow.addLink(index, sink, capacity);
            writes.addLink(index, sink, capacity);
            path.perNode = std::min(path.perNode, capacity / real(up));
        }
    }
    if (path.perNode.value > 0) {
        path.total = flow.solve(source, sink);
        path.totalWrite = writes.solve(source, sink);
        for (std::size_t index = 0; index < bundles.size(); ++index) {
            path.bundleUse[index] = flow.flowOn(index).value > 0 ? flow.flowOn(index) / capacityOf(bundles[index]) : 0;
        }
    }
    return path;
}

} // namespace scalewright
