#pragma once

#include "models/fabric/FabricModel.h"
#include "models/workload/Job.h"

#include <stop_token>

namespace scalewright {

class PlanCache;

/// What counts as 100% efficient: a small job whose GPUs are all joined by their own scale-up links. So it depends
/// neither on the cluster's network, nor on the option's size, nor on how a transformer's plan divides it.
struct Baseline {
    Count ranks = 0;
    /// The time of all its GPUs together, for the work of one reference step.
    Seconds gpuTime;
};

/// The fewest ranks, in multiples of `granule`, that hold the memory of a job with no transformer.
Count fewestRanksThatHold(const Job& job, const GpuRates& gpu, Count granule);

/// Drawn phases are timed on the fewest ranks that hold them. A transformer is timed with its fastest plan and no wait
/// for storage, on the power of two of nodes where that is most efficient. Empty if no plan runs, or if it is stopped.
/// `plans` only saves time, and may be null.
std::optional<Baseline> baselineOf(const Job& job, const FabricModel& drawn, Count granule, PlanCache* plans,
                                   const std::stop_token& stop);

} // namespace scalewright
