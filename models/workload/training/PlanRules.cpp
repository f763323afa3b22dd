#include "models/workload/training/PlanRules.h"

#include "models/core/QuantityText.h"
#include "models/workload/training/LayerSplit.h"
#include "models/workload/training/TrainingMemory.h"

#include <fmt/format.h>

namespace scalewright {
namespace {

bool expertsDivide(const TransformerShape& model, const ParallelPlan& plan, Count dataRanks) {
    return model.expertLayers() == 0 || (model.experts % plan.expert == 0 && dataRanks % plan.expert == 0);
}

bool shardsDivide(const TransformerShape& model, const ParallelPlan& plan, Count dataRanks) {
    if (plan.zero == ZeroStage::None || plan.shardRanks == 0) {
        return true;
    }
    const Count expert = model.expertLayers() > 0 ? plan.expert : 1;
    return dataRanks % plan.shardRanks == 0 && (plan.shardRanks % expert == 0 || expert % plan.shardRanks == 0);
}

std::string explainMemory(const Job& job, const GpuRates& gpu, Count ranks) {
    Count fullest = 0;
    for (Count stage = 1; stage < job.plan.pipeline; ++stage) {
        fullest = stageMemory(job, ranks, stage).total() > stageMemory(job, ranks, fullest).total() ? stage : fullest;
    }
    const StageMemory memory = stageMemory(job, ranks, fullest);
    return fmt::format("{} needs {} and has {}: {} of weights, gradients and optimizer, and {} of activations.",
                       job.plan.pipeline > 1 ? fmt::format("A GPU of stage {}", fullest + 1) : "Each GPU",
                       text(memory.total()), text(gpu.memory),
                       text(memory.weights + memory.gradients + memory.optimizer), text(memory.activations));
}

} // namespace

PlanFault divisionFault(const Job& job, const GpuRates& gpu, Count ranks) {
    const TransformerShape& model = job.transformer->model;
    const ParallelPlan& plan = job.plan;
    if (ranks % plan.replicaRanks() != 0) {
        return PlanFault::Ranks;
    }
    const Count dataRanks = ranks / (plan.tensor * plan.pipeline);
    const Count batch = trimmedBatch(job, ranks);
    const std::array<std::pair<bool, PlanFault>, 8> rules{{
        {LayerSplit(model.layers, plan).isPossible(), PlanFault::Stages},
        {batch > 0, PlanFault::NoBatch},
        {expertsDivide(model, plan, dataRanks), PlanFault::Experts},
        {shardsDivide(model, plan, dataRanks), PlanFault::Shards},
        {model.heads % plan.tensor == 0 && (model.keyHeads() % plan.tensor == 0 || plan.tensor % model.keyHeads() == 0),
         PlanFault::Heads},
        {job.transformer->sequenceLength % plan.context == 0, PlanFault::Sequence},
        {real(job.batch - batch) <= job.transformer->batchTolerance * real(job.batch), PlanFault::Batch},
        {plan.precision != Precision::Fp8 || gpu.peakFp8.value > 0, PlanFault::Precision},
    }};
    const auto* broken = std::ranges::find(rules, false, &std::pair<bool, PlanFault>::first);
    return broken == rules.end() ? PlanFault::None : broken->second;
}

PlanFault planFault(const Job& job, const GpuRates& gpu, Count ranks) {
    const PlanFault fault = divisionFault(job, gpu, ranks);
    return fault == PlanFault::None && peakMemory(job, ranks) > gpu.memory ? PlanFault::Memory : fault;
}

std::string explainFault(PlanFault fault, const Job& job, const GpuRates& gpu, Count ranks) {
    const TransformerShape& model = job.transformer->model;
    const ParallelPlan& plan = job.plan;
    const std::string dataRanks = countText(ranks / (plan.tensor * plan.pipeline));
    const auto round = [&] {
        return fmt::format("{} with a micro-batch of {}", counted(ranks / plan.replicaRanks(), "replica"),
                           plan.microBatch);
    };
    switch (fault) {
    case PlanFault::Ranks:
        return fmt::format("{} do not divide into replicas of {} (TP × PP × CP).", counted(ranks, "GPU"),
                           countText(plan.replicaRanks()));
    case PlanFault::Stages:
        return fmt::format("{} cannot fill {}{}.", counted(model.layers, "layer"), counted(plan.pipeline, "stage"),
                           plan.firstStageLayers + plan.lastStageLayers > 0 ? ", with the first or last set as it is"
                                                                            : "");
    case PlanFault::NoBatch:
        return fmt::format("A batch of {} is too small for {}.", counted(job.batch, "sequence"), round());
    case PlanFault::Experts:
        return fmt::format("EP {} must divide both the {} and the data axis of {}.", plan.expert,
                           counted(model.experts, "expert"), dataRanks);
    case PlanFault::Shards:
        return fmt::format("Sharding over {} must divide the data axis of {}, and nest with EP.",
                           countText(plan.shardRanks), dataRanks);
    case PlanFault::Heads:
        return fmt::format("TP {} does not divide {} with {}.", plan.tensor, counted(model.heads, "head"),
                           counted(model.keyHeads(), "KV head"));
    case PlanFault::Sequence:
        return fmt::format("CP {} does not divide a sequence of {}.", plan.context,
                           counted(job.transformer->sequenceLength, "token"));
    case PlanFault::Batch:
        return fmt::format("A batch of {} does not divide among {}, and {} is past the batch tolerance.",
                           counted(job.batch, "sequence"), round(), countText(trimmedBatch(job, ranks)));
    case PlanFault::Precision:
        return "This GPU has no FP8.";
    case PlanFault::Memory:
        return explainMemory(job, gpu, ranks);
    case PlanFault::None:
        break;
    }
    return {};
}

std::string planText(const ParallelPlan& plan, Count ranks) {
    std::vector<std::string> parts;
    const auto add = [&](bool isWorthSaying, std::string part) {
        if (isWorthSaying) {
            parts.push_back(std::move(part));
        }
    };
    add(plan.tensor > 1, fmt::format("TP {}{}", plan.tensor, plan.isSequenceParallel ? "" : " without SP"));
    add(plan.context > 1, fmt::format("CP {}", plan.context));
    add(plan.pipeline > 1,
        fmt::format("PP {}", plan.pipeline) + (plan.interleave > 1 ? fmt::format(" × {}", plan.interleave) : ""));
    add(plan.pipeline > 1 && plan.firstStageLayers > 0, fmt::format("first stage {}", plan.firstStageLayers));
    add(plan.pipeline > 1 && plan.lastStageLayers > 0, fmt::format("last stage {}", plan.lastStageLayers));
    add(true, "DP " + countText(ranks / plan.replicaRanks()));
    add(plan.expert > 1, fmt::format("EP {}", plan.expert));
    add(plan.zero != ZeroStage::None, fmt::format("ZeRO-{}", static_cast<int>(plan.zero)) +
                                          (plan.shardRanks > 0 ? " over " + countText(plan.shardRanks) : ""));
    add(plan.microBatch > 1, fmt::format("micro-batch {}", plan.microBatch));
    add(plan.recompute != Recompute::None,
        plan.recompute == Recompute::Full ? "full recompute" : "selective recompute");
    add(plan.precision == Precision::Fp8, "FP8");
    return fmt::format("{}", fmt::join(parts, " · "));
}

} // namespace scalewright
