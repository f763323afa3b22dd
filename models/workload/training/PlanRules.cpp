#include "models/workload/training/PlanRules.h"

#include "models/core/QuantityText.h"
#include "models/workload/training/LayerSplit.h"
#include "models/workload/training/TrainingMemory.h"
#include "models/workload/training/schedules/Schedule.h"

#include <fmt/format.h>

namespace scalewright {
namespace {

/// The ranks of one stage that may hold different experts.
Count expertRoom(const ParallelPlan& plan, Count dataRanks) {
    return plan.foldsExperts ? dataRanks * plan.tensor : dataRanks;
}

bool expertsDivide(const Job& job, Count dataRanks) {
    const Count expert = expertRanksOf(job);
    return expert == 1 ||
           (job.transformer->model.experts % expert == 0 && expertRoom(job.plan, dataRanks) % expert == 0);
}

bool shardsDivide(const Job& job, Count dataRanks) {
    const ParallelPlan& plan = job.plan;
    if (plan.zero == ZeroStage::None || plan.shardRanks == 0) {
        return true;
    }
    const Count expert = expertRanksOf(job);
    const Count sharers = expertRoom(plan, plan.shardRanks);
    return dataRanks % plan.shardRanks == 0 && (sharers % expert == 0 || expert % sharers == 0);
}

/// Heads of queries and of keys.
using Heads = std::pair<Count, Count>;

/// The first layers' heads that the tensor axis does not divide. KV heads may be copied to more ranks than there are.
std::optional<Heads> undividedHeads(const TransformerShape& model, Count tensor) {
    const auto divides = [&](const Heads& heads) {
        return heads.first % tensor == 0 && (heads.second % tensor == 0 || tensor % heads.second == 0);
    };
    if (const Heads usual{model.heads, model.keyHeads()}; !divides(usual)) {
        return usual;
    }
    for (const LayerGroup& group : model.groups) {
        const Heads own{group.heads > 0 ? group.heads : model.heads, group.kvHeads > 0 ? group.kvHeads : 1};
        if (group.attention != AttentionKind::None && !divides(own)) {
            return own;
        }
    }
    return std::nullopt;
}

/// The format that the plan needs and the GPU lacks.
std::optional<NumberFormat> missingFormat(const ParallelPlan& plan, const GpuRates& gpu) {
    if (!multipliesIn(gpu, plan.precision)) {
        return plan.precision;
    }
    return plan.hasFp8Attention && !multipliesIn(gpu, NumberFormat::Fp8) ? std::optional(NumberFormat::Fp8)
                                                                         : std::nullopt;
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

[[gnu::flatten]] PlanFault divisionFault(const Job& job, const GpuRates& gpu, Count ranks) {
    const TransformerShape& model = job.transformer->model;
    const ParallelPlan& plan = job.plan;
    if (ranks % plan.replicaRanks() != 0) {
        return PlanFault::Ranks;
    }
    const Count dataRanks = ranks / (plan.tensor * plan.pipeline);
    const Count batch = trimmedBatch(job, ranks);
    const std::array<std::pair<bool, PlanFault>, 10> rules{{
        {LayerSplit(model, plan).isPossible(), PlanFault::Stages},
        {batch > 0, PlanFault::NoBatch},
        {expertsDivide(job, dataRanks), PlanFault::Experts},
        {shardsDivide(job, dataRanks), PlanFault::Shards},
        {!undividedHeads(model, plan.tensor), PlanFault::Heads},
        {job.transformer->sequenceLength % plan.context == 0, PlanFault::Sequence},
        {real(job.batch - batch) <= job.transformer->batchTolerance * real(job.batch), PlanFault::Batch},
        {scheduleOf(plan).canRun({plan.pipeline, chunksOf(plan), microBatchesOf(job, ranks)}), PlanFault::Schedule},
        {!missingFormat(plan, gpu), PlanFault::Precision},
        {job.stack->offloadShare == 0 || gpu.toHost.value > 0, PlanFault::Offload},
    }};
    const auto* broken = std::ranges::find(rules, false, &std::pair<bool, PlanFault>::first);
    return broken == rules.end() ? PlanFault::None : broken->second;
}

PlanFault recommendationFault(const Job& job, const GpuRates& gpu, Count ranks) {
    if (const PlanFault fault = divisionFault(job, gpu, ranks); fault != PlanFault::None) {
        return fault;
    }
    const Bytes peak = fullestMemory(job, ranks).total();
    if (peak > gpu.memory) {
        return PlanFault::Memory;
    }
    return peak > recommendedMemory(job.profile, gpu) ? PlanFault::Headroom : PlanFault::None;
}

PlanFault planFault(const Job& job, const GpuRates& gpu, Count ranks) {
    const PlanFault fault = recommendationFault(job, gpu, ranks);
    const bool mayFit = fault == PlanFault::Memory && leastMemoryOf(job, ranks) <= gpu.memory;
    return mayFit || fault == PlanFault::Headroom ? PlanFault::None : fault;
}

bool runsAsModelled(const Job& job, const GpuRates& gpu, Count ranks) {
    const PlanFault fault = recommendationFault(job, gpu, ranks);
    return fault == PlanFault::None || fault == PlanFault::Headroom;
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
        return fmt::format("A batch of {} is too small for {}.", counted(job.batchOn(ranks), "sequence"), round());
    case PlanFault::Experts:
        return fmt::format("EP {} must divide both the {} and the data axis of {}{}.", plan.expert,
                           counted(model.experts, "expert"), dataRanks,
                           plan.foldsExperts ? fmt::format(" × TP {}", plan.tensor) : "");
    case PlanFault::Shards:
        return fmt::format("Sharding over {} must divide the data axis of {}, and nest with EP.",
                           countText(plan.shardRanks), dataRanks);
    case PlanFault::Heads: {
        const auto [heads, keyHeads] = *undividedHeads(model, plan.tensor);
        return fmt::format("TP {} does not divide {} with {}.", plan.tensor, counted(heads, "head"),
                           counted(keyHeads, "KV head"));
    }
    case PlanFault::Sequence:
        return fmt::format("CP {} does not divide a sequence of {}.", plan.context,
                           counted(job.transformer->sequenceLength, "token"));
    case PlanFault::Batch:
        return fmt::format("A batch of {} does not divide among {}, and {} is past the batch tolerance.",
                           counted(job.batchOn(ranks), "sequence"), round(), countText(trimmedBatch(job, ranks)));
    case PlanFault::Schedule:
        return fmt::format(
            "{} needs even numbers of stages and of micro-batches, and two micro-batches for each stage. "
            "The plan has {} on {}.",
            scheduleOf(plan).name, counted(microBatchesOf(job, ranks), "micro-batch", "micro-batches"),
            counted(plan.pipeline, "stage"));
    case PlanFault::Precision:
        return fmt::format("This GPU has no {}.", factsOf(*missingFormat(plan, gpu)).label);
    case PlanFault::Offload:
        return "The stack offloads activations, and the node type gives no rate from a GPU to its host.";
    case PlanFault::Memory:
    case PlanFault::Headroom:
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
    add(plan.pipeline > 1, fmt::format("PP {}", plan.pipeline));
    add(chunksOf(plan) > 1, fmt::format("VPP {}", plan.interleave));
    add(&scheduleOf(plan) != &oneForwardOneBackward, std::string(scheduleOf(plan).name));
    add(plan.pipeline > 1 && plan.firstStageLayers > 0, fmt::format("first stage {}", plan.firstStageLayers));
    add(plan.pipeline > 1 && plan.lastStageLayers > 0, fmt::format("last stage {}", plan.lastStageLayers));
    add(true, "DP " + countText(ranks / plan.replicaRanks()));
    add(plan.expert > 1, fmt::format("EP {}{}", plan.expert, plan.foldsExperts && plan.tensor > 1 ? " folded" : ""));
    add(plan.zero != ZeroStage::None, fmt::format("ZeRO-{}", static_cast<int>(plan.zero)) +
                                          (plan.shardRanks > 0 ? " over " + countText(plan.shardRanks) : ""));
    add(plan.microBatch > 1, fmt::format("micro-batch {}", plan.microBatch));
    add(plan.recompute != Recompute::None,
        plan.recompute == Recompute::Full ? "full recompute" : "selective recompute");
    add(plan.precision != NumberFormat::Bf16, std::string(factsOf(plan.precision).label));
    add(plan.hasFp8Attention, "FP8 attention");
    return fmt::format("{}", fmt::join(parts, " · "));
}

} // namespace scalewright
