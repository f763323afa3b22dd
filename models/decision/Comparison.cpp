#include "models/decision/Comparison.h"

#include "models/design/QuantityText.h"

#include <algorithm>

namespace scalewright {
namespace {

/// A run that uses part of each node keeps only those GPUs' share of the NICs.
Result<RankGroup> groupOfRun(Count ranks, Count nodes, Count gpusPerNode) {
    const Count perNode = divideRoundingUp(ranks, nodes);
    if (ranks < 2 || nodes > ranks || ranks > maxGpus) {
        return fail("{} on {} cannot be modelled.", counted(ranks, "rank"), counted(nodes, "node"));
    }
    if (nodes == divideRoundingUp(ranks, gpusPerNode) && (nodes == 1 || ranks % nodes != 0)) {
        return RankGroup{ranks, ranks, 1};
    }
    if (ranks % nodes != 0 || gpusPerNode % perNode != 0) {
        return fail("{} on {} do not spread evenly over this design's nodes of {}.", counted(ranks, "rank"),
                    counted(nodes, "node"), counted(gpusPerNode, "GPU"));
    }
    return RankGroup{nodes * gpusPerNode, ranks, gpusPerNode / perNode};
}

std::string whatIsMissing(const CollectiveRun& run) {
    if (!run.collective && !run.ranks) {
        return "The file names neither its collective nor its ranks, so the line is an all_reduce on the whole "
               "cluster.";
    }
    if (!run.collective) {
        return "The file does not name its collective, so the line is an all_reduce.";
    }
    if (!run.ranks) {
        return "The file does not give its ranks, so the line is for the whole cluster.";
    }
    return run.nodes ? "" : "The file does not give its nodes, so they are taken to be full.";
}

} // namespace

RunComparison compare(const CollectiveRun& run, ClusterSizes& sizes, const Option& option, const Profile& profile) {
    const std::optional<FabricModel>& drawn = sizes.drawn().compiled.fabric;
    const Collective collective = run.collective.value_or(Collective::AllReduce);
    if (!drawn) {
        return {.caveat = "There is no modelled curve until the cluster is connected."};
    }
    if (!isModelled(collective)) {
        return {.caveat = fmt::format("{} is not modelled.", nameOf(collective))};
    }
    const Count ranks = run.ranks.value_or(drawn->gpus());
    const Count nodes = run.ranks && run.nodes ? *run.nodes : drawn->nodesFor(ranks);
    const auto group = groupOfRun(ranks, nodes, drawn->gpusPerNode);
    if (!group) {
        return {.caveat = group.error().message};
    }
    const auto sized = sizes.holding(nodes);
    if (!sized) {
        return {.caveat = fmt::format("The run is larger than the drawing, and {}.", sized.error().message)};
    }
    const FabricModel fabric = adjusted(*(*sized)->compiled.fabric, option.whatIf, option.placement);
    RunComparison comparison{.model = modelSCurve(fabric, profile, collective, *group), .caveat = whatIsMissing(run)};
    const auto largest = std::ranges::max_element(run.rows, {}, &CollectiveRow::size);
    if (run.collective && run.ranks && largest != run.rows.end() && largest->size.value > 0) {
        comparison.shareOfModel =
            largest->timing().busbw / modelledBusbw(fabric, profile, collective, *group, largest->size);
    }
    return comparison;
}

} // namespace scalewright
