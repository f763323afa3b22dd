#include "models/diagnosis/judge/JudgeCollective.h"

#include "models/core/QuantityText.h"
#include "models/diagnosis/findings/CurveFindings.h"
#include "models/diagnosis/judge/JudgeLinks.h"
#include "models/evidence/nccl/Settings.h"
#include "models/fabric/PartOfNode.h"

namespace scalewright {
namespace {

/// Where latency rules, healthy sites lie a factor of two apart. Twice that is no longer health.
constexpr double leastShareOfSmallRun = 0.25;

/// The GPUs of each node that were at work, and the run's own ranks among them.
struct RunLayout {
    Count gpusInUse = 0;
    RankGroup group;
};

/// Without a device list, ranks that cannot be even fill the nodes in turn, as launchers place them. An error is a
/// sentence.
Result<RunLayout> layoutOfRun(const CollectiveRun& run, Count ranks, Count nodes, Count gpusPerNode) {
    if (ranks < 2 || nodes > ranks || ranks > maxGpus) {
        return fail("{} on {} cannot be modelled.", counted(ranks, "rank"), counted(nodes, "node"));
    }
    if (run.split == GroupSplit::UnlikeGroups) {
        return fail("Its times are the mean over groups of different sizes or spans, so they are of none of them.");
    }
    const Count even = divideRoundingUp(ranks, nodes);
    const bool fillsInTurn = ranks % nodes != 0 && nodes == divideRoundingUp(ranks, gpusPerNode);
    // The user may have entered other nodes than the list names, as when containers share a host name.
    const bool isListed =
        run.ranksPerNode >= even && (run.split != GroupSplit::None || *run.ranksPerNode + nodes - 1 <= ranks);
    const Count unlisted = fillsInTurn ? gpusPerNode : even;
    const Count inUse = isListed ? *run.ranksPerNode : unlisted;
    if (inUse > gpusPerNode) {
        return fail("It has {} on one node, and the system's nodes have {}.", counted(inUse, "rank"),
                    counted(gpusPerNode, "GPU"));
    }
    if (run.split == GroupSplit::LikeGroups && ranks % nodes == 0 && inUse % even == 0) {
        return RunLayout{inUse, {nodes * inUse, ranks, nodes > 1 ? inUse / even : 1}};
    }
    if (run.split == GroupSplit::None && nodes == divideRoundingUp(ranks, inUse)) {
        return RunLayout{inUse, {ranks, ranks, 1}};
    }
    return fail("{} on {} are spread too unevenly to be modelled.", counted(ranks, "rank"), counted(nodes, "node"));
}

void noteWhatItUsed(StoredResult& result, const CurveSample& sample, const FabricModel& whole) {
    const Count inUse = sample.fabric.gpusPerNode;
    if (inUse < whole.gpusPerNode && sample.crossesNetwork()) {
        result.comparison.add(fmt::format(
            "It uses {} of each node's {}, and each is taken to have a NIC of its own while there are enough.",
            countText(inUse), counted(whole.gpusPerNode, "GPU")));
    }
    if (result.run.split != GroupSplit::None) {
        result.comparison.add("Its times are the mean over groups that ran at once, so one slow group can hide.");
    }
    if (const std::string forced = forcedText(result.run); !forced.empty()) {
        result.comparison.add(fmt::format("It ran {}, and is held to that.", forced));
    }
}

std::string whatIsMissing(const CollectiveRun& run) {
    if (!run.collective && !run.ranks) {
        return "The file names neither its collective nor its ranks, so the line is an all_reduce on the whole "
               "cluster. Enter both to have it judged.";
    }
    if (!run.collective) {
        return "The file does not name its collective, so the line is an all_reduce. Enter it to have the run judged.";
    }
    if (!run.ranks) {
        return "The file does not give its ranks, so the line is for the whole cluster. Enter them to have it judged.";
    }
    return run.nodes ? "" : "The file does not give its nodes, so they are taken to be full.";
}

/// From the bandwidths, which keep their digits where a printed time does not, and are never host time.
std::vector<TimedSize> timedSizesOf(const CollectiveRun& run) {
    /// Under this, two decimals of GB/s are too few.
    constexpr BytesPerSecond leastExactRate{0.5e9};
    std::vector<TimedSize> points;
    for (const CollectiveRow& row : run.rows) {
        const CollectiveTiming& timing = row.timing();
        const Seconds time = timing.busbw >= leastExactRate
                                 ? row.size * busFactor(*run.collective, *run.ranks) / timing.busbw
                                 : timing.time;
        if (row.size.value > 0 && time.value > 0) {
            points.push_back({row.size, time});
        }
    }
    std::ranges::stable_sort(points, {}, &TimedSize::size);
    return points;
}

void holdToCeiling(StoredResult& result, const CurveSample& sample, const ReferenceSystem& reference) {
    const Profile& profile = reference.design().profile;
    const ReviewRules& rules = reference.design().rules;
    const auto modelled = [&](Bytes size) {
        return modelledBusbw(sample.fabric, profile, sample.collective, sample.group, size);
    };
    const TimedSize& largest = sample.points.back();
    const BytesPerSecond expected = modelled(largest.size);
    const BytesPerSecond reached = largest.size * busFactor(sample.collective, sample.group.size) / largest.time;
    const BytesPerSecond ceiling = result.comparison.curve->ceiling;
    if (result.run.peakBusbw() > ceiling * rules.impossibleShare) {
        result.findings.push_back(impossibleRate(result.run.peakBusbw(), ceiling, reference));
        return;
    }
    const double share = result.comparison.share.emplace(reached / expected);
    for (Kpi& figure : result.figures) {
        if (figure.kind.key == kpi::messageTime.key) {
            const Bytes smallest = std::ranges::min(result.run.rows, {}, &CollectiveRow::size).size;
            figure.predicted =
                timeCollective(sample.fabric, profile, sample.collective, sample.group, smallest).total().value;
        } else {
            figure.predicted = expected.value;
        }
    }
    const bool showsCeiling = expected >= ceiling / 2;
    result.isHeldToStandard = showsCeiling;
    if (result.run.peakBusbw() < expected * (showsCeiling ? rules.healthyShare : leastShareOfSmallRun)) {
        result.findings.insert(
            result.findings.begin() + (result.run.failedValidation ? 1 : 0),
            {FindingKind::Gap,
             fmt::format("At {} it gives {}, which is {} of the {} that {} should reach there. The ceiling is {}.",
                         binarySizeText(largest.size), text(reached), percentText(share), text(expected),
                         reference.quotedName(), text(ceiling)),
             sample.crossesNetwork() ? "Run it with NCCL_DEBUG=INFO, and check that the network plug-in, every NIC and "
                                       "GPUDirect RDMA are in use. Then run ib_write_bw on each NIC."
                                     : "Run nvbandwidth (TransferBench on AMD GPUs) on the node, and check with "
                                       "NCCL_DEBUG=INFO that peer-to-peer "
                                       "copies and in-switch reduction are on."});
    } else if (!showsCeiling) {
        result.comparison.add(fmt::format("It stops at {}, too soon to show the ceiling; run it to 8 GiB.",
                                          binarySizeText(largest.size)));
    }
}

} // namespace

std::optional<CurveSample> judgeCollective(StoredResult& result, ReferenceSystem& reference) {
    const CollectiveRun& run = result.run;
    const FabricModel& drawn = *reference.fabric();
    const Collective collective = run.collective.value_or(Collective::AllReduce);
    ModelComparison& comparison = result.comparison;
    if (run.isOfOneRank()) {
        return std::nullopt;
    }
    if (!isModelled(collective)) {
        comparison.caveat = fmt::format("{} is not modelled.", nameOf(collective));
        return std::nullopt;
    }
    const Count ranks = run.ranks.value_or(drawn.gpus());
    const Count nodes = run.ranks && run.nodes ? *run.nodes : drawn.nodesFor(ranks);
    const auto layout = layoutOfRun(run, ranks, nodes, drawn.gpusPerNode);
    auto fabric = layout.and_then([&](const RunLayout&) { return reference.holding(nodes); });
    if (!fabric) {
        comparison.caveat = fabric.error().message;
        return std::nullopt;
    }
    fabric->allowed = nccl::allowedBy(run.settings, collective);
    CurveSample sample{reference.calibrationKey(), partlyUsed(std::move(*fabric), layout->gpusInUse), collective,
                       layout->group};
    comparison.curve = reference.curveOf(sample.fabric, collective, sample.group);
    comparison.caveat = whatIsMissing(run);
    if (const auto other = reference.otherDevice(run.device)) {
        comparison.caveat = *other;
        return std::nullopt;
    }
    if (!run.collective || !run.ranks) {
        return std::nullopt;
    }
    result.label.nodes = nodes;
    sample.points = timedSizesOf(run);
    if (sample.points.empty()) {
        comparison.caveat = "It has no row with a size and a time above zero.";
        return std::nullopt;
    }
    if (collective == Collective::SendRecv && sample.crossesNetwork()) {
        comparison.caveat = "Between nodes, sendrecv is often held to a few channels, so it has no pass mark.";
        return std::nullopt;
    }
    holdToCeiling(result, sample, reference);
    noteWhatItUsed(result, sample, drawn);
    if (!run.nodes && result.has(FindingKind::Gap)) {
        std::erase_if(result.findings, [](const Finding& finding) { return finding.kind == FindingKind::Gap; });
        comparison.caveat = fmt::format("On full nodes it would be only {} of the model, but the file does not give "
                                        "its nodes. Enter them to have it judged.",
                                        percentText(*std::exchange(comparison.share, std::nullopt)));
        result.isHeldToStandard = false;
    }
    return comparison.share && !run.failedValidation ? std::optional(std::move(sample)) : std::nullopt;
}

} // namespace scalewright
