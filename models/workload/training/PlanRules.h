#pragma once

#include "models/fabric/FabricModel.h"
#include "models/workload/Job.h"

#include <string>

namespace scalewright {

/// Why a plan cannot run. Those from `Heads` on leave a step that can still be timed.
enum class PlanFault {
    None,
    Ranks,
    Stages,
    NoBatch,
    Experts,
    Shards,
    Heads,
    Sequence,
    Batch,
    Schedule,
    Precision,
    Offload,
    Memory,
    /// It fits, with too little to spare. It may be run, and is never recommended.
    Headroom
};

constexpr bool canBeTimed(PlanFault fault) {
    return fault == PlanFault::None || fault >= PlanFault::Heads;
}

// All the functions below require a job with a transformer.

/// The job's batch, trimmed to a multiple of the replicas' micro-batches. Requires ranks that make whole replicas.
inline Count trimmedBatch(const Job& job, Count ranks) {
    const Count round = ranks / job.plan.replicaRanks() * job.plan.microBatch;
    return job.batchOn(ranks) / round * round;
}

/// The micro-batches that each replica takes in a step.
inline Count microBatchesOf(const Job& job, Count ranks) {
    return job.batchOn(ranks) / (ranks / job.plan.replicaRanks() * job.plan.microBatch);
}

/// The plan's first fault, without the slower check of memory. It does not allocate.
PlanFault divisionFault(const Job& job, const GpuRates& gpu, Count ranks);

/// The first fault of a plan that the user set. Its memory is at fault only if the bottom of its range does not fit.
PlanFault planFault(const Job& job, const GpuRates& gpu, Count ranks);

/// Whether it has no fault and its modelled peak fits, which a size that is chosen for the user needs.
bool runsAsModelled(const Job& job, const GpuRates& gpu, Count ranks);

/// The first fault of a plan that is to be recommended, which also needs headroom.
PlanFault recommendationFault(const Job& job, const GpuRates& gpu, Count ranks);

/// A sentence with the figures behind a fault that the plan has.
std::string explainFault(PlanFault fault, const Job& job, const GpuRates& gpu, Count ranks);

/// The plan's short notation, such as "TP 8 · PP 16 · VPP 8 · DP 128 · ZeRO-2". Settings at their defaults are left
/// out.
std::string planText(const ParallelPlan& plan, Count ranks);

} // namespace scalewright
