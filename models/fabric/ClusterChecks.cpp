#include "models/fabric/ClusterChecks.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/design/catalog/Protocols.h"
#include "models/design/cluster/Layout.h"

namespace scalewright {
namespace {

bool reachesPast(const std::vector<IndexRange>& ranges, Count count) {
    return std::ranges::any_of(ranges, [&](const IndexRange& range) { return range.last >= count; });
}

void checkBundle(const Cluster& cluster, const Bundle& bundle, const WiredBundle& laid,
                 std::vector<Problem>& problems) {
    const Group& from = cluster.groups[laid.fromGroup];
    const Group& to = cluster.groups[laid.toGroup];
    const auto report = [&](Severity severity, const std::string& cause) {
        problems.push_back(
            {severity, fmt::format("{} to {}: {}.", labelOf(from), labelOf(to), cause), "bundles." + bundle.id});
    };
    if (const auto fits = checkFit(bundle, from, to); !fits) {
        report(Severity::Error, fits.error().message);
        return;
    }
    if (laid.speed < bundle.speed) {
        report(Severity::Warning,
               fmt::format("the links are {}, but a port holds them to {}", text(bundle.speed), text(laid.speed)));
    }
    if (reachesPast(bundle.degraded, laid.cables)) {
        report(Severity::Warning,
               fmt::format("a degraded cable is not there: the {} are numbered from 0", counted(laid.cables, "cable")));
    }
    if (bundle.network == Network::Compute && from.kind == GroupKind::Node && bundle.wiring == Wiring::Spread) {
        if (const Count ends = *endsInReach(bundle, from, to); ends > bundle.links && ends % bundle.links != 0) {
            report(Severity::Warning,
                   fmt::format("{} do not divide {} switches into sets, so the uplinks are not seen as a bottleneck",
                               counted(bundle.links, "link"), countText(ends)));
        }
    }
}

/// Empty if the bundle's ends, and on the compute network the transport, speak one protocol. A node's storage ports
/// are taken to suit their switches.
std::string protocolFault(const Cluster& cluster, const Catalog& catalog, const Bundle& bundle,
                          const WiredBundle& laid) {
    const auto protocolAt = [&](std::size_t index) {
        const Group& group = cluster.groups[index];
        const bool isStoragePort = group.kind == GroupKind::Node && bundle.network == Network::Storage;
        return isStoragePort ? Protocol::Unstated : partOf(group, catalog).protocol;
    };
    const Protocol from = protocolAt(laid.fromGroup);
    const Protocol to = protocolAt(laid.toGroup);
    if (!canJoin(from, to)) {
        return fmt::format("{} ports cannot be cabled to {} ports. Choose parts that speak one protocol",
                           protocolText(from), protocolText(to));
    }
    const Transport& transport = *findById(catalog.transports, cluster.transport);
    const Protocol misfit = canJoin(to, transport.protocol) ? from : to;
    if (bundle.network == Network::Compute && !canJoin(misfit, transport.protocol)) {
        return fmt::format("{} ports do not carry the transport {}. Change the transport, or the parts",
                           protocolText(misfit), labelOf(transport));
    }
    return "";
}

/// For each vertex, the number of cables that it has in one network.
std::vector<Count> cablesAt(const Cluster& cluster, const WiredCluster& wired, Network network) {
    std::vector<Count> cables(wired.vertices);
    for (std::size_t index = 0; index < wired.bundles.size(); ++index) {
        if (cluster.bundles[index].network == network) {
            for (const CableRun& run : wired.bundles[index].runs) {
                cables[run.from] += run.cables;
                cables[run.to] += run.cables;
            }
        }
    }
    return cables;
}

} // namespace

std::vector<Problem> checkDrawing(const Cluster& cluster, const Catalog& catalog,
                                  std::span<const WiredBundle> bundles) {
    std::vector<Problem> problems;
    for (std::size_t index = 0; index < bundles.size(); ++index) {
        checkBundle(cluster, cluster.bundles[index], bundles[index], problems);
        if (const std::string fault = protocolFault(cluster, catalog, cluster.bundles[index], bundles[index]);
            !fault.empty()) {
            problems.push_back({Severity::Error,
                                fmt::format("{} to {}: {}.", labelOf(cluster.groups[bundles[index].fromGroup]),
                                            labelOf(cluster.groups[bundles[index].toGroup]), fault),
                                "bundles." + cluster.bundles[index].id});
        }
    }
    const Transport& transport = *findById(catalog.transports, cluster.transport);
    if (!transport.platform.empty() && !bundles.empty() && platformOf(cluster, catalog) != transport.platform) {
        problems.push_back({Severity::Error,
                            fmt::format("The transport {} needs switches and NICs of the platform {}. Change the "
                                        "transport, or the parts.",
                                        labelOf(transport), transport.platform),
                            "transport"});
    }
    const std::vector<int> tiers = tiersOf(cluster, false);
    const std::vector<int> computeTiers = tiersOf(cluster, true);
    for (std::size_t index = 0; index < cluster.groups.size(); ++index) {
        const Group& group = cluster.groups[index];
        const auto report = [&](Severity severity, const std::string& cause) {
            problems.push_back({severity, fmt::format("{}: {}.", labelOf(group), cause), "groups." + group.id});
        };
        if (tiers[index] < 0) {
            report(Severity::Warning, "not connected to any node, but counted in the cost. Connect it, or delete it");
        }
        if (reachesPast(group.failed, group.count())) {
            report(Severity::Warning,
                   fmt::format("a failed member is not there: the {} are numbered from 0", countText(group.count())));
        }
        if (cluster.reducesInNetwork && group.kind == GroupKind::Switch && computeTiers[index] > 0 &&
            !findById(catalog.switches, group.part)->canReduce) {
            report(Severity::Error, "these switches cannot reduce. Choose others, or turn in-network reduction off");
        }
    }
    return problems;
}

std::vector<Problem> checkPorts(const Cluster& cluster, const Catalog& catalog, const WiredCluster& wired) {
    std::vector<Problem> problems;
    const std::vector<Count> compute = cablesAt(cluster, wired, Network::Compute);
    const std::vector<Count> storage = cablesAt(cluster, wired, Network::Storage);
    const std::vector<int> tiers = tiersOf(cluster, false);
    for (std::size_t index = 0; index < cluster.groups.size(); ++index) {
        const Group& group = cluster.groups[index];
        Count mostCompute = 0;
        Count mostStorage = 0;
        Count most = 0;
        Count unused = 0;
        for (Count vertex = wired.firstVertex[index]; vertex < wired.firstVertex[index] + group.count(); ++vertex) {
            mostCompute = std::max(mostCompute, compute[vertex]);
            mostStorage = std::max(mostStorage, storage[vertex]);
            most = std::max(most, compute[vertex] + storage[vertex]);
            unused += compute[vertex] + storage[vertex] == 0 ? 1 : 0;
        }
        const auto report = [&](Severity severity, const std::string& cause) {
            problems.push_back({severity, fmt::format("{}: {}.", labelOf(group), cause), "groups." + group.id});
        };
        const auto requirePorts = [&](Count needed, Count present, std::string_view port, std::string_view fix) {
            if (needed > present) {
                report(Severity::Error, fmt::format("too few ports: {} but {} on each. {}", counted(needed, "link"),
                                                    counted(present, port), fix));
            }
        };
        if (group.kind == GroupKind::Node) {
            const NodeType& node = *findById(catalog.nodes, group.part);
            requirePorts(mostCompute, partOf(group, catalog).ports, "compute NIC port",
                         "Use fewer links, add NICs, or put the links to storage on the storage network");
            requirePorts(mostStorage, node.storageNics, "storage NIC", "Use fewer links, or add NICs");
            continue;
        }
        requirePorts(most, partOf(group, catalog).ports, "port", "Add more of them, or use fewer links");
        if (tiers[index] >= 0 && unused > 0) {
            report(Severity::Warning,
                   fmt::format("no link reaches {} of the {}", countText(unused), countText(group.count())));
        }
    }
    return problems;
}

} // namespace scalewright
