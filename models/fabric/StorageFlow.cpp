#include "models/fabric/StorageFlow.h"

#include "models/design/Ids.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/edmonds_karp_max_flow.hpp>

#include <limits>

namespace scalewright {
namespace {

using FlowTraits = boost::adjacency_list_traits<boost::vecS, boost::vecS, boost::directedS>;
using FlowEdge = boost::property<boost::edge_capacity_t, double,
                                 boost::property<boost::edge_residual_capacity_t, double,
                                                 boost::property<boost::edge_reverse_t, FlowTraits::edge_descriptor>>>;
using FlowGraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, FlowEdge>;

void addArc(FlowGraph& graph, std::size_t from, std::size_t to, BytesPerSecond capacity) {
    const auto forward = boost::add_edge(from, to, FlowEdge(capacity.value), graph).first;
    const auto backward = boost::add_edge(to, from, FlowEdge(0), graph).first;
    boost::put(boost::edge_reverse, graph, forward, backward);
    boost::put(boost::edge_reverse, graph, backward, forward);
}

BytesPerSecond capacityOf(const WiredBundle& bundle) {
    return inBytes(bundle.speed) * real(bundle.cables);
}

/// Of a node group's storage links, or of its compute links if it has none.
BytesPerSecond readCapacity(const Cluster& cluster, const WiredCluster& wired, std::size_t group) {
    BytesPerSecond storage;
    BytesPerSecond compute;
    for (std::size_t index = 0; index < wired.bundles.size(); ++index) {
        const WiredBundle& bundle = wired.bundles[index];
        if (bundle.fromGroup == group || bundle.toGroup == group) {
            (cluster.bundles[index].network == Network::Storage ? storage : compute) += capacityOf(bundle);
        }
    }
    return storage.value > 0 ? storage : compute;
}

} // namespace

StoragePath findStoragePath(const Cluster& cluster, const Catalog& catalog, const WiredCluster& wired) {
    const std::size_t source = cluster.groups.size();
    const std::size_t sink = source + 1;
    FlowGraph graph(sink + 1);
    StoragePath path{.perNode = BytesPerSecond(std::numeric_limits<double>::max())};
    for (std::size_t index = 0; index < cluster.groups.size(); ++index) {
        const Group& group = cluster.groups[index];
        if (group.kind == GroupKind::Storage) {
            const StorageType& type = *findById(catalog.storage, group.part);
            addArc(graph, source, index, type.readRate * real(group.count()));
            path.latency = std::max(path.latency, type.latency);
        } else if (group.kind == GroupKind::Node) {
            const BytesPerSecond capacity = readCapacity(cluster, wired, index);
            addArc(graph, index, sink, capacity);
            path.perNode = std::min(path.perNode, capacity / real(group.count()));
        }
    }
    for (const WiredBundle& bundle : wired.bundles) {
        addArc(graph, bundle.fromGroup, bundle.toGroup, capacityOf(bundle));
        addArc(graph, bundle.toGroup, bundle.fromGroup, capacityOf(bundle));
    }
    if (path.perNode.value > 0) {
        path.total = BytesPerSecond(boost::edmonds_karp_max_flow(graph, source, sink));
    }
    return path;
}

} // namespace scalewright
