#pragma once

#include "models/workload/training/Passes.h"
#include "models/workload/training/TrainingStep.h"

#include <tuple>

// Lower bounds on timeTraining's total, which are far cheaper to compute. They require what it does.

namespace scalewright {

/// The kernels of a micro-batch, and the traffic that they wait for within the layers.
class MicroBatchCost {
public:
    MicroBatchCost(const Job& job, const FabricModel& fabric, Count ranks);

    /// Plans with the same key have the same cost, however their pipelines and shardings differ.
    using Key = std::tuple<Count, Count, Count, Count, Count, Count, Recompute, bool, bool, bool>;
    static Key keyOf(const Job& job, const FabricModel& fabric, Count ranks);

    // These give the step's time with no sharding, no optimizer and no sends between stages.

    Seconds leastStep(const Job& job, Count microBatches) const;
    /// Under the best split of the layers, and the most virtual stages that a framework can run.
    Seconds leastStepOfAnySchedule(const Job& job, Count microBatches) const;

private:
    LayerTraffic trafficOf(const Job& job, Count microBatches) const;

    Passes m_passes;
    /// That of one micro-batch in all the layers.
    LayerTraffic m_traffic;
};

/// What a sharding adds to a step: the data axis's traffic, and the optimizer. It serves every plan with the same axes
/// and sharding, whatever its micro-batch and schedule.
class ShardingCost {
public:
    ShardingCost(const Job& job, const FabricModel& fabric, Count ranks);

    /// A bound on a step of so many micro-batches, if it takes at least `rest` apart from the sharding.
    Seconds leastStep(Seconds rest, Count microBatches) const;

private:
    Count m_stages;
    /// How many times the slowest stage's time can exceed the schedule's time for each micro-batch.
    double m_unevenness;
    double m_exposedShare;
    double m_overlapPower;
    /// The measured factor on traffic. It is at most 1, so that the bound rises with `rest`.
    double m_factor;
    Seconds m_optimizer;
    Seconds m_sync;
    Seconds m_ofFirstRound;
    Seconds m_ofEachRound;
};

} // namespace scalewright
