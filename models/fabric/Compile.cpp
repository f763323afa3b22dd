#include "models/fabric/Compile.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/design/catalog/Protocols.h"
#include "models/fabric/ClusterChecks.h"
#include "models/fabric/FailureRates.h"
#include "models/fabric/GpuRates.h"
#include "models/fabric/ScaleUpDomains.h"
#include "models/fabric/routing/Membership.h"
#include "models/fabric/routing/RegularClos.h"
#include "models/fabric/routing/StorageFlow.h"

#include <algorithm>
#include <limits>
#include <ranges>

namespace scalewright {
namespace {

/// Compiles one cluster that has nodes.
class Compiler {
public:
    Compiler(const Cluster& cluster, const Catalog& catalog) : m_cluster(cluster), m_catalog(catalog) {
        m_compiled.cables.resize(cluster.bundles.size());
    }

    CompiledCluster run(Analysis analysis) {
        auto regular = analysis == Analysis::BySymmetry ? analyseRegularClos(m_cluster, m_catalog) : std::nullopt;
        if (regular && describe(regular->bundles)) {
            finish(std::move(regular->locality), regular->bundles);
        } else if (!regular) {
            expand();
        }
        return std::move(m_compiled);
    }

private:
    void report(Severity severity, std::string message, const Group* group = nullptr) {
        m_compiled.problems.push_back({severity, std::move(message), group ? "groups." + group->id : ""});
    }

    void expand() {
        const auto wired = wire(m_cluster, m_catalog);
        if (!wired) {
            report(Severity::Error, wired.error().message);
            return;
        }
        if (!describe(wired->bundles)) {
            return;
        }
        std::ranges::move(checkPorts(m_cluster, m_catalog, *wired), std::back_inserter(m_compiled.problems));
        const Membership members = findMembers(m_cluster, *wired);
        const bool needsNetwork = m_cluster.nodeCount() > m_fabric.scaleUpNodes;
        if (members.up == 0) {
            report(Severity::Error, "Every node has failed. Repair some.");
        } else if (!needsNetwork && (!members.strandedGroups.empty() || std::ssize(members.working) < members.up)) {
            finish({.nodes = members.up}, wired->bundles);
        } else if (!members.strandedGroups.empty()) {
            reportStranded(members);
        } else {
            if (const Count lost = members.up - std::ssize(members.working); lost > 0) {
                report(Severity::Warning,
                       fmt::format("The failures cut {} off from the rest, and the job does without.",
                                   counted(lost, "node")));
            }
            finish(findCuts(m_cluster, *wired, members.working, m_fabric.routing).locality, wired->bundles);
        }
    }

    void reportStranded(const Membership& members) {
        // A bundle that could not be laid explains the disconnection already.
        if (std::ranges::count(m_compiled.cables, 0) > 0 && firstError(m_compiled.problems) != nullptr) {
            return;
        }
        for (const std::size_t index : members.strandedGroups) {
            const Group& group = m_cluster.groups[index];
            report(Severity::Error,
                   fmt::format("{}: disconnected: not every node can reach the others. Link them to switches, and join "
                               "those with a tier of spines.",
                               labelOf(group)),
                   &group);
        }
    }

    /// Fills in the figures that depend only on the parts. Returns false if the cluster cannot be evaluated.
    bool describe(std::span<const WiredBundle> bundles) {
        std::ranges::transform(bundles, m_compiled.cables.begin(), &WiredBundle::cables);
        if (m_cluster.nodeCount() == 0) {
            report(Severity::Error, "The cluster has no nodes. Drag some in, or start from New cluster.");
            return false;
        }
        m_compiled.problems = checkDrawing(m_cluster, m_catalog, bundles);
        const Transport& transport = *findById(m_catalog.transports, m_cluster.transport);
        const RoutingRule rule = routingOf(m_cluster, m_catalog);
        m_fabric = {.routing = rule.routing,
                    .flowsPerConnection = rule.flowsPerConnection,
                    .hopLatency = transport.hopLatency,
                    .linkEfficiency = transport.efficiency,
                    .isTransportMeasured = isMeasured(transport.sources, "efficiency"),
                    .eagerLimit = transport.eagerLimit};
        for (const Group& group : m_cluster.groups) {
            if (group.kind == GroupKind::Switch) {
                m_fabric.switchLatency =
                    std::max(m_fabric.switchLatency, findById(m_catalog.switches, group.part)->latency);
            } else if (group.kind == GroupKind::Node) {
                addNodes(group);
            }
        }
        m_fabric.scaleUpNodes = domainSizeByRacks(m_cluster, m_fabric.scaleUpNodes);
        const FailureRates failures = countFailures(m_cluster, m_catalog, bundles);
        m_fabric.nodeMtbf = failures.mtbf * real(m_fabric.nodes);
        m_fabric.failureShares = failures.shares;
        if (m_fabric.gpus() > maxGpus) {
            report(Severity::Error, fmt::format("The cluster has {} GPUs; at most {} can be evaluated.",
                                                countText(m_fabric.gpus()), countText(maxGpus)));
        }
        return m_fabric.gpus() <= maxGpus;
    }

    void addNodes(const Group& group) {
        const NodeType& node = *findById(m_catalog.nodes, group.part);
        if (m_firstNode == nullptr) {
            m_firstNode = &node;
            m_fabric.gpu = ratesOf(node, m_catalog);
            m_fabric.gpusPerNode = node.gpus;
            m_fabric.scaleUpNodes = node.scaleUpNodes;
            m_fabric.nicsPerNode = node.nics;
        } else if (m_firstNode != &node) {
            m_fabric.gpu = slowerOf(m_fabric.gpu, ratesOf(node, m_catalog));
            m_fabric.gpusPerNode = std::min(m_fabric.gpusPerNode, node.gpus);
            m_fabric.scaleUpNodes = std::min(m_fabric.scaleUpNodes, node.scaleUpNodes);
            m_fabric.nicsPerNode = std::min(m_fabric.nicsPerNode, node.nics);
            report(
                Severity::Warning,
                fmt::format(
                    "{}: with mixed node types, every node is taken to be as slow and as small as the least of them.",
                    labelOf(group)),
                &group);
        }
        if (node.injectionLimit.value > 0) {
            m_fabric.mostInjected = std::min(m_fabric.mostInjected, node.injectionLimit);
        }
        m_fabric.nodes += group.count();
    }

    /// Flows reach the tiers above the leaves at random, so there only the planes keep their hashes apart.
    void poolUpperExits(Count planes) {
        for (Cut& cut : m_fabric.cuts | std::views::drop(2)) {
            for (DomainRun& run : cut.runs) {
                run.exits = std::min(run.exits, planes);
            }
        }
    }

    void finish(Locality locality, std::span<const WiredBundle> bundles) {
        m_fabric.nodes = locality.nodes;
        m_fabric.cuts = std::move(locality.cuts);
        m_fabric.isDirect = locality.isDirect;
        m_fabric.failedSlots = std::move(locality.failedSlots);
        m_fabric.reducesInNetwork = m_cluster.reducesInNetwork && !locality.isDirect;
        if (!m_fabric.cuts.empty()) {
            std::vector<DomainRun>& nodes = m_fabric.cuts.front().runs;
            const double portsPerGpu = std::max(1.0, real(nodes.front().links) / real(m_fabric.gpusPerNode));
            m_fabric.forwardedShare =
                m_fabric.gpusPerNode > 1 ? std::max(0.0, 1 - portsPerGpu / real(locality.planes)) : 0;
            m_fabric.mostInjected = std::min(m_fabric.mostInjected, m_fabric.gpu.toNics * real(m_fabric.gpusPerNode));
            for (DomainRun& run : nodes) {
                run.egress = std::min(run.egress, m_fabric.mostInjected);
            }
            poolUpperExits(locality.planes);
        }
        m_fabric.storage = findStoragePath(m_cluster, m_catalog, bundles);
        m_compiled.fabric = std::move(m_fabric);
    }

    const Cluster& m_cluster;
    const Catalog& m_catalog;
    CompiledCluster m_compiled;
    FabricModel m_fabric;
    const NodeType* m_firstNode = nullptr;
};

} // namespace

CompiledCluster compile(const Cluster& cluster, const Catalog& catalog, Analysis analysis) {
    return Compiler(cluster, catalog).run(analysis);
}

} // namespace scalewright
