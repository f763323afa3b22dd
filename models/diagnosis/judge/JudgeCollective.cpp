#include "models/diagnosis/judge/JudgeCollective.h"

#include "models/diagnosis/findings/CurveFindings.h"
#include "models/diagnosis/findings/FindingFacts.h"
#include "models/diagnosis/judge/SystemCaveats.h"
#include "models/evidence/nccl/Settings.h"
#include "models/fabric/PartOfNode.h"

namespace scalewright {
namespace {

/// How many GPUs of each node were in use, and which of them form one group of ranks.
struct RunLayout {
    Count gpusInUse = 0;
    RankGroup group;
};

/// Without a device list, ranks that do not divide evenly among the nodes fill one node after another, as launchers
/// place them.
OrCaveat<RunLayout> layoutOfRun(const CollectiveRun& run, Count ranks, Count nodes, Count gpusPerNode) {
    if (ranks < 2 || nodes > ranks || ranks > maxGpus) {
        return stoppedBy(caveat::ImpossibleLayout{ranks, nodes});
    }
    if (run.split == GroupSplit::UnlikeGroups) {
        return stoppedBy(caveat::UnlikeGroups{});
    }
    const Count even = divideRoundingUp(ranks, nodes);
    const bool fillsInTurn = ranks % nodes != 0 && nodes == divideRoundingUp(ranks, gpusPerNode);
    // The user may have entered other nodes than the list names, as when containers share a host name.
    const bool isListed =
        run.ranksPerNode >= even && (run.split != GroupSplit::None || *run.ranksPerNode + nodes - 1 <= ranks);
    const Count unlisted = fillsInTurn ? gpusPerNode : even;
    const Count inUse = isListed ? *run.ranksPerNode : unlisted;
    if (inUse > gpusPerNode) {
        return stoppedBy(caveat::MoreRanksThanGpus{inUse, gpusPerNode});
    }
    if (run.split == GroupSplit::LikeGroups && ranks % nodes == 0 && inUse % even == 0) {
        return RunLayout{inUse, {nodes * inUse, ranks, nodes > 1 ? inUse / even : 1}};
    }
    if (run.split == GroupSplit::None && nodes == divideRoundingUp(ranks, inUse)) {
        return RunLayout{inUse, {ranks, ranks, 1}};
    }
    return stoppedBy(caveat::UnevenLayout{ranks, nodes});
}

void addLayoutCaveats(StoredResult& result, const CurveSample& sample, const FabricModel& whole) {
    const Count inUse = sample.fabric.gpusPerNode;
    if (inUse < whole.gpusPerNode && sample.crossesNetwork()) {
        result.comparison.add({caveat::PartOfNodeUsed{inUse, whole.gpusPerNode}});
    }
    if (result.run.split != GroupSplit::None) {
        result.comparison.add({caveat::MeanOverGroups{}});
    }
    if (hasForcedAlgorithm(result.run)) {
        result.comparison.add({caveat::ForcedAlgorithm{result.run.settings}});
    }
}

void addWhatIsMissing(ModelComparison& comparison, const CollectiveRun& run) {
    if (!run.collective && !run.ranks) {
        comparison.add({caveat::NoCollectiveOrRanks{}});
    } else if (!run.collective) {
        comparison.add({caveat::NoCollective{}});
    } else if (!run.ranks) {
        comparison.add({caveat::NoCollectiveRanks{}});
    } else if (!run.nodes) {
        comparison.add({caveat::NodesTakenAsFull{}});
    }
}

/// Works the times out from the bandwidths, since a printed time may have too few digits or be the host's time.
std::vector<TimedSize> timedSizesOf(const CollectiveRun& run) {
    /// Below this rate, the two printed decimals of GB/s are too coarse, and the printed time is used.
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

void compareWithCeiling(StoredResult& result, const CurveSample& sample, const ReferenceSystem& reference) {
    const Profile& profile = reference.design().profile;
    const ReviewRules& rules = reference.design().rules;
    const auto modelled = [&](Bytes size) {
        return modelledBusbw(sample.fabric, profile, noCorrection, sample.collective, sample.group, size);
    };
    const TimedSize& largest = sample.points.back();
    const BytesPerSecond expected = modelled(largest.size);
    const BytesPerSecond reached = largest.size * busFactor(sample.collective, sample.group.size) / largest.time;
    const BytesPerSecond ceiling = result.comparison.curve->ceiling;
    if (result.run.peakBusbw() > ceiling * rules.impossibleShare) {
        result.findings.push_back(findingOf(found::RatePastCeiling{result.run.peakBusbw(), ceiling, reference.name()}));
        return;
    }
    result.comparison.share = reached / expected;
    for (Kpi& figure : result.figures) {
        if (figure.kind.key == kpi::messageTime.key) {
            const Bytes smallest = std::ranges::min(result.run.rows, {}, &CollectiveRow::size).size;
            figure.predicted =
                timeCollective(sample.fabric, profile, noCorrection, sample.collective, sample.group, smallest)
                    .total()
                    .value;
        } else {
            figure.predicted = expected.value;
        }
    }
    const bool showsCeiling = expected >= ceiling / 2;
    result.isHeldToStandard = showsCeiling;
    if (result.run.peakBusbw() < expected * (showsCeiling ? rules.healthyShare : rules.findings.leastShareOfSmallRun)) {
        result.findings.insert(
            result.findings.begin() + (result.run.failedValidation ? 1 : 0),
            findingOf(found::CollectiveGap{
                {largest.size, reached}, expected, ceiling, reference.name(), sample.crossesNetwork()}));
    } else if (!showsCeiling) {
        result.comparison.add({caveat::StopsBeforeCeiling{largest.size}});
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
        comparison.replaceCaveats({caveat::UnmodelledCollective{collective}});
        return std::nullopt;
    }
    const Count ranks = run.ranks.value_or(drawn.gpus());
    const Count nodes = run.ranks && run.nodes ? *run.nodes : drawn.nodesFor(ranks);
    const auto layout = layoutOfRun(run, ranks, nodes, drawn.gpusPerNode);
    auto fabric = layout.and_then([&](const RunLayout&) { return fabricForRun(reference, nodes); });
    if (!fabric) {
        comparison.replaceCaveats(fabric.error());
        return std::nullopt;
    }
    fabric->allowed = nccl::allowedBy(run.settings, collective);
    CurveSample sample{reference.calibrationKey(), partlyUsed(std::move(*fabric), layout->gpusInUse), collective,
                       layout->group};
    comparison.curve = reference.curveOf(sample.fabric, collective, sample.group);
    addWhatIsMissing(comparison, run);
    if (reference.isOtherGpu(run.device)) {
        comparison.replaceCaveats(otherGpuCaveat(run.device, reference));
        return std::nullopt;
    }
    if (!run.collective || !run.ranks) {
        return std::nullopt;
    }
    result.label.nodes = nodes;
    sample.points = timedSizesOf(run);
    if (sample.points.empty()) {
        comparison.replaceCaveats({caveat::NoTimedRow{}});
        return std::nullopt;
    }
    if (collective == Collective::SendRecv && sample.crossesNetwork()) {
        comparison.replaceCaveats({caveat::SendRecvBetweenNodes{}});
        return std::nullopt;
    }
    compareWithCeiling(result, sample, reference);
    addLayoutCaveats(result, sample, drawn);
    if (!run.nodes && result.has(FindingKind::Gap)) {
        std::erase_if(result.findings, [](const Finding& finding) { return finding.kind == FindingKind::Gap; });
        comparison.replaceCaveats({caveat::SlowIfNodesWereFull{*comparison.share}});
        comparison.share.reset();
        result.isHeldToStandard = false;
    }
    return comparison.share && !run.failedValidation ? std::optional(std::move(sample)) : std::nullopt;
}

} // namespace scalewright
