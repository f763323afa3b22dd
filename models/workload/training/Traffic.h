#pragma once

#include "models/workload/training/Sharding.h"
#include "models/workload/training/TrainingStep.h"

#include <vector>

namespace scalewright {

/// The time of some collective calls, if they ran alone and one after another.
struct TrafficTime {
    Seconds latency;
    /// Indexed by Bottleneck.
    std::array<Seconds, 3> transfer{};

    Seconds total() const { return latency + transfer[0] + transfer[1] + transfer[2]; }
};

/// The collectives of the mean GPU in one step, each sent over the fabric among its own group.
struct StepTraffic {
    TrafficTime tensor;
    TrafficTime context;
    TrafficTime expert;
    TrafficTime pipeline;
    /// The data axis's traffic: the gradient reduction and weight gather that end a step, and what sharding moves
    /// throughout it.
    TrafficTime sync;
    TrafficTime sharded;
    /// The part of `sharded` that each further round of micro-batches would add.
    Seconds ofEachRound;
    bool tensorLeavesDomain = false;
};

/// Requires a job with a transformer, and a plan for which canBeTimed holds. `expertLoad` is that of the fullest GPU's
/// experts over the mean. It allocates only to list the `flows`.
StepTraffic timeTraffic(const Job& job, const FabricModel& fabric, Count ranks, const Sharding& sharding,
                        double expertLoad, std::vector<TrafficFlow>* flows);

/// The same for the tensor, context and expert axes alone, and for the data axis alone.
StepTraffic timeLayerAxes(const Job& job, const FabricModel& fabric, Count ranks, const Sharding& sharding,
                          double expertLoad);
StepTraffic timeDataAxis(const Job& job, const FabricModel& fabric, Count ranks, const Sharding& sharding);

} // namespace scalewright
