#include "reports/content/topology/NetworkContent.h"

#include "models/core/Ids.h"
#include "models/core/Overloaded.h"
#include "models/core/QuantityText.h"
#include "models/design/cluster/Faults.h"
#include "reports/content/topology/TransportContent.h"
#include "reports/wording/FleetWording.h"
#include "reports/wording/SizeWording.h"

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

std::vector<ListedCell> fabricCells(const FabricReport& report) {
    const Table ofGraph = metricsTable(*report.metrics);
    std::vector<ListedCell> cells{countCell(report.workingGpus)};
    cells.insert(cells.end(), ofGraph.rows.front().cells.begin(), ofGraph.rows.front().cells.end());
    cells.insert(cells.end(), {quantityCell(report.allReduce), quantityCell(report.allToAll)});
    return cells;
}

std::string loadFinding(const Cluster& cluster, const LinkLoads& loads, bool limitsStep) {
    const std::string inside =
        loads.scaleUp > 0 ? fmt::format(" Scale-up links are busy for {}.", percentText(loads.scaleUp)) : "";
    const std::string busiest =
        loads.bottleneck ? fmt::format("On {}, the {} is {}, busy for {} of a step.", counted(loads.ranks, "GPU"),
                                       limitsStep ? "bottleneck" : "busiest set of links",
                                       bundleName(cluster, cluster.bundles[*loads.bottleneck]),
                                       percentText(loads.bundles[*loads.bottleneck]))
                         : fmt::format("On {}, the job sends nothing over the network.", counted(loads.ranks, "GPU"));
    return busiest + inside;
}

/// Requires a drawing that has its loads.
std::string faultEffect(const Cluster& cluster, const DrawingReport& drawing) {
    if (!drawing.repaired || !drawing.repaired->loads) {
        return "";
    }
    const double change = drawing.fabric.loads->step / drawing.repaired->loads->step - 1;
    return fmt::format(" With {}, a step takes {}.", faultsText(cluster),
                       std::abs(change) < 0.0005
                           ? "no longer"
                           : fmt::format("{:.1f}% {}", 100 * std::abs(change), change > 0 ? "longer" : "less"));
}

std::string replicaTraffic(const ServiceResult& serving, Count drawnNodes) {
    const FleetSize& size = serving.size();
    const Count nodesEach = divideRoundingUp(size.shape().gpus(), size.pools.back().gpusPerNode);
    const std::string grown = serving.isGrown && !serving.holdsGrowth() && size.nodes() > drawnNodes
                                  ? ", to which the design is enlarged"
                                  : "";
    const std::string fleet = fmt::format("The fleet{} has {}, in {}{}.", atTheStartText(serving), fleetText(size),
                                          counted(size.nodes(), "node"), grown);
    const std::string spanning =
        nodesEach > 1
            ? fmt::format(" A replica spans {} nodes, so the links between them delay every token.", nodesEach)
            : "";
    if (size.isDisaggregated()) {
        return fmt::format("{} Each request sends {} of KV cache between the pools.{}", fleet,
                           text(serving.fleet->handoverSize), spanning);
    }
    return fleet + (nodesEach > 1
                        ? spanning
                        : " No replica leaves its node, so it sends only requests and answers over the network.");
}

} // namespace

std::string bundleName(const Cluster& cluster, const Bundle& bundle) {
    const std::string& from = labelOf(*findById(cluster.groups, bundle.from));
    if (runsAlongDimension(bundle.wiring)) {
        return fmt::format("{} along {}", from, bundle.along);
    }
    return fmt::format("{} to {}", from, labelOf(*findById(cluster.groups, bundle.to)));
}

const LinkLoads* loadsOf(const OptionAssessment& assessed) {
    return assessed.drawing && assessed.drawing->fabric.loads ? &*assessed.drawing->fabric.loads : nullptr;
}

bool busiestBundleLimitsStep(const Cluster& cluster, const OptionAssessment& assessed) {
    constexpr double limitingShare = 0.25;
    const LinkLoads* loads = loadsOf(assessed);
    const Ladder* ladder = assessed.work.ladder();
    if (!loads || !ladder || !loads->bottleneck || loads->bundles[*loads->bottleneck] < limitingShare) {
        return false;
    }
    // The loads are of a smaller job if the drawing does not hold the whole one.
    const Rung* held = &ladder->target;
    for (const Rung& rung : ladder->rungs) {
        held = loads->ranks < ladder->target.ranks && rung.ranks <= loads->ranks ? &rung : held;
    }
    const StepTime& step = held->step;
    if (cluster.bundles[*loads->bottleneck].network == Network::Storage) {
        return step.terms[Term::Storage] / step.total() >= limitingShare;
    }
    return step.bottleneck != Bottleneck::ScaleUp && step.terms[Term::Bandwidth] / step.total() >= limitingShare;
}

Table metricsTable(const FabricMetrics& metrics) {
    Table table{{{"Hops, most (mean)", true}, {"Injection", true}, {"Bisection", true}, {"Oversubscription", true}}};
    table.add(
        {fmt::format("{} ({})", countText(metrics.diameter), roundedText(metrics.meanHops, Unit::None)),
         quantityCell(metrics.injection), quantityCell(metrics.bisection),
         numberCell(metrics.oversubscription, Unit::None, roundedText(metrics.oversubscription, Unit::None) + ":1")});
    return table;
}

Table fabricTable(const OptionAssessment& assessed) {
    if (!assessed.drawing || !assessed.drawing->fabric.metrics) {
        return {};
    }
    const DrawingReport& drawing = *assessed.drawing;
    Table table{{{"GPUs", true}, {"all_reduce", true}, {"alltoall", true}}};
    const std::vector<Column> ofGraph = metricsTable(*drawing.fabric.metrics).columns;
    table.columns.insert(table.columns.begin() + 1, ofGraph.begin(), ofGraph.end());
    table.add(fabricCells(drawing.fabric));
    if (drawing.repaired && drawing.repaired->metrics) {
        table.add(fabricCells(*drawing.repaired));
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            Cell& now = table.rows[0].cells[column];
            now.ink = now.text == table.rows[1].cells[column].text ? Ink::Text : Ink::Error;
        }
        table.columns.insert(table.columns.begin(), Column{});
        table.rows[0].cells.insert(table.rows[0].cells.begin(), Cell{"With faults"});
        table.rows[1].cells.insert(table.rows[1].cells.begin(), Cell{"Repaired"});
    }
    return table;
}

std::string clusterSummary(const Option& option, const OptionAssessment& assessed) {
    constexpr double leastTaperNamed = 1.005;
    std::string size = fmt::format("{} in {}", counted(assessed.drawing->fabric.workingGpus, "GPU"),
                                   counted(option.cluster.nodeCount(), "node"));
    const std::optional<FabricMetrics>& metrics = assessed.drawing->fabric.metrics;
    if (!metrics) {
        return size;
    }
    return metrics->oversubscription < leastTaperNamed
               ? size + ", on a non-blocking network"
               : fmt::format("{}, on a network oversubscribed {}:1", size,
                             roundedText(metrics->oversubscription, Unit::None));
}

std::string fabricFinding(const Option& option, const OptionAssessment& assessed) {
    const auto loadFindingOr = [&](const char* ifUnknown) {
        const LinkLoads* loads = loadsOf(assessed);
        return loads ? loadFinding(option.cluster, *loads, busiestBundleLimitsStep(option.cluster, assessed)) +
                           faultEffect(option.cluster, *assessed.drawing)
                     : ifUnknown;
    };
    return gpuCountsText(assessed) + " " +
           std::visit(
               Overloaded{
                   [&](const Untimed&) { return loadFindingOr("Once the job can run, its load colours the bundles."); },
                   [&](const SteppedResult&) {
                       return loadFindingOr("The job's plan does not run on the design's nodes alone, so the load on "
                                            "their links is not known.");
                   },
                   [&](const SweepResult&) {
                       return loadFindingOr(
                           "This job is based on measured run times, so the load on its links is not known.");
                   },
                   [&](const ServiceResult& serving) { return replicaTraffic(serving, option.cluster.nodeCount()); }},
               assessed.work.result);
}

std::string fabricSettings(const Option& option, const Catalog& catalog) {
    const Cluster& cluster = option.cluster;
    return fmt::format(
        "Routing is {}, in-network reduction (SHARP) is {}, and the job's nodes are {}. Injection bandwidth is per "
        "node; all_reduce and alltoall are the bus bandwidths of large messages over all GPUs.",
        routingText(cluster, catalog), cluster.reducesInNetwork ? "on" : "off",
        option.placement.nodes == NodeOrder::Packed ? "packed" : "scattered");
}

} // namespace scalewright
