#pragma once

#include "models/fabric/FabricModel.h"
#include "models/workload/Job.h"

#include <string>

namespace scalewright {

/// Why a plan cannot run. Those from `Heads` on leave a step that can still be timed.
enum class PlanFault { None, Ranks, Stages, NoBatch, Experts, Shards, Heads, Sequence, Batch, Precision, Memory };

constexpr bool canBeTimed(PlanFault fault) {
    return fault == PlanFault::None || fault >= PlanFault::Heads;
}

// In all of these the job has a transformer.

/// The job's batch, trimmed to a multiple of the replicas' micro-batches. The ranks are a multiple of a replica's.
inline Count trimmedBatch(const Job& job, Count ranks) {
    const Count round = ranks / job.plan.replicaRanks() * job.plan.microBatch;
    return job.batch / round * round;
}

/// That each replica takes in a step.
inline Count microBatchesOf(const Job& job, Count ranks) {
    return job.batch / (ranks / job.plan.replicaRanks() * job.plan.microBatch);
}

/// The first fault but for memory, which takes longer to find. It does not allocate.
PlanFault divisionFault(const Job& job, const GpuRates& gpu, Count ranks);

/// The first fault of all.
PlanFault planFault(const Job& job, const GpuRates& gpu, Count ranks);

/// A sentence with the figures behind a fault that the plan has.
std::string explainFault(PlanFault fault, const Job& job, const GpuRates& gpu, Count ranks);

/// "TP 8 · PP 16 × 8 · DP 128 · ZeRO-2": what is not at its plainest.
std::string planText(const ParallelPlan& plan, Count ranks);

} // namespace scalewright
