#pragma once

#include "models/workload/training/Passes.h"
#include "models/workload/training/Sharding.h"
#include "models/workload/training/TrainingStep.h"

#include <algorithm>
#include <cmath>

// What a step and the bounds on it share.

namespace scalewright {

struct TimedLayers {
    Passes passes;
    LayerTraffic traffic;
};

/// The part of timeTraining that lies within the layers.
TimedLayers timeLayers(const Job& job, const FabricModel& fabric, Count ranks);

inline Seconds stepOverheadOf(const Job& job) {
    return job.stack->stepOverhead * hostShare(job);
}

inline Seconds optimizerTime(const Job& job, const GpuRates& gpu, const Sharding& sharding) {
    HeldWeights trained =
        job.work.sum([&](const LayerWork& layer) { return sharding.trained(layer); }) * (1 / real(job.plan.pipeline));
    trained.dense += (sharding.embeddings + sharding.layerTables) * sharding.trainedEmbedding();
    return job.profile.training.optimizerTraffic * sharding.owned(trained) / kernelMemoryRate(job, gpu);
}

/// A stack hides a share of some traffic, but no more than there is work to hide it behind.
inline Seconds exposedPart(Seconds traffic, double share, Seconds cover) {
    return std::max(traffic * share, traffic - cover);
}

/// How much longer work takes when traffic runs beside it throughout, and each waits for the other now and then.
inline Seconds stretchBy(Seconds traffic, Seconds work, double power) {
    if (traffic.value == 0) {
        return {};
    }
    const Seconds longer = std::max(traffic, work);
    return longer * std::pow(1 + std::pow(std::min(traffic, work) / longer, power), 1 / power) - work;
}

} // namespace scalewright
