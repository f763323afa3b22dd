#include "reports/wording/findings/CaveatWording.h"

#include "models/core/QuantityText.h"
#include "models/diagnosis/findings/ResultCaveat.h"
#include "models/diagnosis/judge/NotJudged.h"
#include "models/workload/training/PlanRules.h"
#include "reports/wording/findings/FindingWording.h"

namespace scalewright {
namespace {

// The system.

std::string sentenceFor(const caveat::SystemNotConnected& /*facts*/) {
    return "The system's cluster is not connected, so it has no model.";
}

std::string sentenceFor(const caveat::OptionNotConnected& /*facts*/) {
    return "There is no modelled curve until the cluster is connected.";
}

std::string sentenceFor(const caveat::LargerThanSystem& facts) {
    return fmt::format("The run is larger than the designed cluster, and {}.", facts.cause);
}

std::string sentenceFor(const caveat::OtherGpu& facts) {
    return fmt::format("It ran on {}, and “{}” has {}.", facts.device, facts.system, facts.systemGpu);
}

// Collectives.

std::string sentenceFor(const caveat::UnmodelledCollective& facts) {
    return fmt::format("{} is not modelled.", nameOf(facts.collective));
}

std::string sentenceFor(const caveat::ImpossibleLayout& facts) {
    return fmt::format("{} on {} cannot be modelled.", counted(facts.ranks, "rank"), counted(facts.nodes, "node"));
}

std::string sentenceFor(const caveat::UnevenLayout& facts) {
    return fmt::format("{} on {} are spread too unevenly to be modelled.", counted(facts.ranks, "rank"),
                       counted(facts.nodes, "node"));
}

std::string sentenceFor(const caveat::MoreRanksThanGpus& facts) {
    return fmt::format("It has {} on one node, and the system's nodes have {}.", counted(facts.ranksPerNode, "rank"),
                       counted(facts.gpusPerNode, "GPU"));
}

std::string sentenceFor(const caveat::UnlikeGroups& /*facts*/) {
    return "Its times are the mean over groups of different sizes or spans, so they describe none of those groups.";
}

std::string sentenceFor(const caveat::MeanOverGroups& /*facts*/) {
    return "Its times are the mean over groups that ran at once, so one slow group can hide.";
}

std::string sentenceFor(const caveat::PartOfNodeUsed& facts) {
    return fmt::format(
        "It uses {} of each node's {}, and each is taken to have a NIC of its own while there are enough.",
        countText(facts.gpusInUse), counted(facts.gpusPerNode, "GPU"));
}

std::string sentenceFor(const caveat::ForcedAlgorithm& facts) {
    return fmt::format("It ran with {}, and is evaluated with those settings.", facts.settings);
}

std::string sentenceFor(const caveat::NoCollectiveOrRanks& /*facts*/) {
    return "The file names neither its collective nor its ranks, so the line is an all_reduce on the whole cluster. "
           "Enter both to have it evaluated.";
}

std::string sentenceFor(const caveat::NoCollective& /*facts*/) {
    return "The file does not name its collective, so the line is an all_reduce. Enter it to have the run evaluated.";
}

std::string sentenceFor(const caveat::NoCollectiveRanks& /*facts*/) {
    return "The file does not give its ranks, so the line is for the whole cluster. Enter them to have it evaluated.";
}

std::string sentenceFor(const caveat::NodesTakenAsFull& /*facts*/) {
    return "The file does not give its nodes, so they are taken to be full.";
}

std::string sentenceFor(const caveat::SlowIfNodesWereFull& facts) {
    return fmt::format("On full nodes it would be only {} of the model, but the file does not give its nodes. Enter "
                       "them to have it evaluated.",
                       percentText(facts.shareOfModel));
}

std::string sentenceFor(const caveat::NoTimedRow& /*facts*/) {
    return "It has no row with a size and a time above zero.";
}

std::string sentenceFor(const caveat::SendRecvBetweenNodes& /*facts*/) {
    return "Between nodes, sendrecv is often limited to a few channels, so it has no pass mark.";
}

std::string sentenceFor(const caveat::StopsBeforeCeiling& facts) {
    return fmt::format("It stops at {}, too soon to show the ceiling; run it to 8 GiB.",
                       binarySizeText(facts.lastSize));
}

// Links and arithmetic benchmarks.

std::string sentenceFor(const caveat::OnlyLatency& /*facts*/) {
    return "It gives only latency, for which the model has no pass mark. Run a bandwidth test too.";
}

std::string sentenceFor(const caveat::SmallMessages& /*facts*/) {
    return "Its messages are too small to fill a link. Run it with 64 KiB or more.";
}

std::string sentenceFor(const caveat::TakenAsOnePort& /*facts*/) {
    return "It is taken to be between two nodes, over one port of each.";
}

std::string sentenceFor(const caveat::NoNic& facts) {
    return fmt::format("“{}” has no NIC to compare it with.", facts.system);
}

std::string sentenceFor(const caveat::NoScaleUpLink& facts) {
    return fmt::format("“{}” has no scale-up link between every pair of GPUs, and copies over PCIe have no pass mark.",
                       facts.system);
}

std::string sentenceFor(const caveat::NoComputePassMark& /*facts*/) {
    return "HPL and HPCG have no pass mark. Compare the run with similar nodes, or with a baseline.";
}

std::string sentenceFor(const caveat::OneGpuPerRank& /*facts*/) {
    return "Each rank is taken to have one GPU.";
}

// Jobs, traces and sweeps.

std::string sentenceFor(const caveat::NoMfuThreshold& facts) {
    return fmt::format("An FP{} job has no MFU threshold. Say which system it ran on to have it evaluated.",
                       facts.matmulBits);
}

std::string sentenceFor(const caveat::NoMfu& /*facts*/) {
    return "The log gives no MFU. Say which system it ran on to have its step time evaluated.";
}

std::string sentenceFor(const caveat::NoMfuOrStepTime& /*facts*/) {
    return "The log gives neither an MFU nor a step time.";
}

std::string sentenceFor(const caveat::FailedJob& /*facts*/) {
    return "The job failed, so it is not compared with the model.";
}

std::string sentenceFor(const caveat::NoStepTimes& /*facts*/) {
    return "It has no step times.";
}

std::string sentenceFor(const caveat::NoJobRanks& /*facts*/) {
    return "The file does not give its ranks. Enter them to have it evaluated.";
}

std::string sentenceFor(const caveat::RanksDoNotFillNodes& facts) {
    return fmt::format("{} do not fill nodes of {}.", counted(facts.ranks, "rank"), counted(facts.gpusPerNode, "GPU"));
}

std::string sentenceFor(const caveat::WorkloadNotTimed& facts) {
    return fmt::format("The system's workload cannot be timed. {}", facts.cause);
}

std::string sentenceFor(const caveat::PlanNeedsMultiple& facts) {
    return fmt::format("The system's plan needs a multiple of {}.", counted(facts.ranks, "rank"));
}

std::string sentenceFor(const caveat::PlanDoesNotSuit& facts) {
    return fmt::format("The system's plan does not suit this run. {}", facts.cause);
}

std::string sentenceFor(const caveat::OtherModel& facts) {
    return fmt::format("The log is of a model of {} layers of width {}, and the system's has {} of {}.",
                       facts.loggedLayers, facts.loggedHidden, facts.layers, facts.hidden);
}

std::string sentenceFor(const caveat::ImpossibleSetup& facts) {
    return fmt::format("The log states a batch, a sequence or a parallel size of {}, which no job has.",
                       countText(facts.stated));
}

std::string sentenceFor(const caveat::FormatLacking& facts) {
    return fmt::format("The log says FP{}, which the GPUs of “{}” lack.", facts.matmulBits, facts.system);
}

std::string sentenceFor(const caveat::AssumedSetup& facts) {
    return fmt::format("It is taken to be {}, with {} sequences of {} tokens.", planText(facts.plan, facts.ranks),
                       countText(facts.globalBatch), countText(facts.sequenceLength));
}

std::string sentenceFor(const caveat::FarFromModel& facts) {
    return fmt::format("It is too far from the model of “{}” to be that system's job. {}", facts.system,
                       facts.setup ? sentenceFor(*facts.setup) : "");
}

std::string sentenceFor(const caveat::SeveralGpusInTrace& facts) {
    return fmt::format(
        "It mixes the kernels of {}, so one's compute would hide another's wait. Trace one rank for each GPU.",
        counted(facts.gpus, "GPU"));
}

std::string sentenceFor(const caveat::KernelsTakeNoTime& /*facts*/) {
    return "Its kernels take no time.";
}

std::string sentenceFor(const caveat::NoComputeKernels& /*facts*/) {
    return "It has no compute kernels.";
}

std::string sentenceFor(const caveat::StepOrRunNotSaid& /*facts*/) {
    return "Say under Map columns whether its times are of one step or of the whole run, to have it fitted.";
}

std::string sentenceFor(const caveat::OtherScaling& facts) {
    return fmt::format("The test is of {} scaling, and the system's workload is not.",
                       facts.isSweepWeak ? "weak" : "strong");
}

std::string sentenceFor(const caveat::NoStepCount& /*facts*/) {
    return "The system's workload does not say how many steps a run has.";
}

std::string sentenceFor(const caveat::SomeSizesNotFitted& /*facts*/) {
    return "Some sizes are not fitted.";
}

// Serving runs.

std::string sentenceFor(const caveat::FailedServingRun& /*facts*/) {
    return "The run failed or is incomplete, so it is not compared with the model.";
}

std::string sentenceFor(const caveat::NoLanguageModel& facts) {
    return fmt::format("“{}” serves no language model, so this result does not calibrate the model. A batched service "
                       "takes its measured times as inputs.",
                       facts.system);
}

std::string sentenceFor(const caveat::OpenPools& facts) {
    return fmt::format(
        "{} has separate pools. To compare a result with them, set both pools' shapes and replicas on one "
        "node type, and give as its ranks their GPUs, with or without the spare replicas.",
        facts.system);
}

std::string sentenceFor(const caveat::OpenReplicaShape& facts) {
    return fmt::format(
        "“{}” leaves its replicas' shape open. Enter the GPUs of the replica that this ran on, as its ranks.",
        facts.system);
}

std::string sentenceFor(const caveat::NotWholeReplicas& facts) {
    return fmt::format("Its {} do not make a whole number of the replicas of “{}”, which take {} each.",
                       counted(facts.gpus, "GPU"), facts.system, countText(facts.gpusPerReplica));
}

std::string sentenceFor(const caveat::NoServingFigure& /*facts*/) {
    return "It gives neither a time per output token, nor a throughput at a known load, so it does not calibrate the "
           "model.";
}

std::string sentenceFor(const caveat::TakenAsOneReplica& facts) {
    return fmt::format("It is taken to be of one replica of {}. If it had more, enter their GPUs as its ranks.",
                       counted(facts.gpusPerReplica, "GPU"));
}

// Storage.

std::string sentenceFor(const caveat::NoStorage& facts) {
    return fmt::format("“{}” has no working storage to compare it with.", facts.system);
}

std::string sentenceFor(const caveat::NoStorageNodes& /*facts*/) {
    return "The file does not say how many nodes it ran on. Enter them as its nodes.";
}

std::string sentenceFor(const caveat::LightStorageLoad& facts) {
    // In the order of the causes.
    constexpr auto causes = std::to_array<std::string_view>(
        {"Its transfers are small", "It has fewer requests in flight than its nodes have GPUs",
         "It reads and writes at once", "It asks only for a set rate"});
    return fmt::format("{}, so the storage may give more. It cannot lower the model's rate.",
                       causes.at(static_cast<std::size_t>(facts.cause)));
}

std::string sentenceFor(const caveat::MayBeCached& facts) {
    return fmt::format("{}, so it can neither raise the model's rate nor confirm it.",
                       facts.isShort ? "It is short enough for caches to have served it"
                                     : "The file does not show that the nodes' caches were bypassed");
}

std::string sentenceFor(const caveat::PartOfNodesRead& facts) {
    return fmt::format("It ran on {} of {}, which may themselves have been the limit. Run it on all of them to "
                       "evaluate the storage. Until then it lowers no option's rate.",
                       countText(facts.nodes), counted(facts.systemNodes, "node"));
}

} // namespace

std::string caveatText(const ModelComparison& comparison) {
    std::string sentences;
    for (const auto& each : comparison.caveats) {
        sentences += sentences.empty() ? "" : " ";
        sentences += std::visit([](const auto& facts) { return sentenceFor(facts); }, each->value);
    }
    return sentences;
}

std::string notJudgedText(const StoredResult& result) {
    using enum NotJudgedReason;
    const std::optional<NotJudgedReason> reason = whyNotJudged(result);
    if (!reason) {
        return {};
    }
    switch (*reason) {
    case OneRank:
        return fmt::format("It {}", whyOneRankMeasuresNothing);
    case InFinding:
        return findingText(*findingThatStopsJudging(result));
    case InCaveats:
        return caveatText(result.comparison);
    case NoSystem:
        return "There is no expected value to compare it with. Import it into a project, and say what it was measured "
               "on.";
    case NoPredictedFigure:
        return "It has no figure that the model predicts.";
    case NoPeerCopyTest:
        return "It has no test of one-way copies between GPUs, which the model predicts.";
    case ServingHasNoPassMark:
        return "A serving run calibrates the model, and has no pass mark of its own.";
    case ComputeHasNoPassMark:
        return "HPL and HPCG have no pass mark. Run it on three nodes or more, one by one, to find a slow one.";
    case LatenciesHaveNoPassMark:
        return "A list of latencies has no pass mark. Compare its percentiles with your targets.";
    case FewClockSamples:
        return "It has fewer than ten samples of a GPU's clock under load, too few to show throttling.";
    case NoKernels:
        return "It has no GPU kernels that took any time.";
    case NoEarlierSnapshot:
        return "Counters pass only if none has risen since an earlier day's snapshot of the same ports.";
    case FewSizes:
        return "It has fewer than three sizes, too few to show how it scales.";
    case FewNodes:
        return "It has fewer than three nodes, too few to identify a slow one.";
    case NoQualityTarget:
        return "Its workload states no target for any of its metrics.";
    case NoResult:
        break;
    }
    return "The file holds no result that could be read.";
}

std::string reasonBesideFindings(const StoredResult& result) {
    return whyNotJudged(result) == NotJudgedReason::InFinding ? "" : notJudgedText(result);
}

std::string reasonAndCaveatText(const StoredResult& result) {
    std::string sentences = notJudgedText(result);
    if (!result.comparison.caveats.empty() && whyNotJudged(result) != NotJudgedReason::InCaveats) {
        sentences += sentences.empty() ? "" : " ";
        sentences += caveatText(result.comparison);
    }
    return sentences;
}

} // namespace scalewright
