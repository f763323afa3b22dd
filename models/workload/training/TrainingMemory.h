#pragma once

#include "models/workload/training/Sharding.h"
#include "models/workload/training/TrainingStep.h"

namespace scalewright {

// These functions require a job with a transformer, and a plan for which canBeTimed holds on these ranks. None
// allocates.

/// Of a GPU at this place in the pipeline, counted from zero.
StageMemory stageMemory(const Job& job, Count ranks, Count stage);

/// That of the fullest GPU.
StageMemory fullestMemory(const Job& job, const Sharding& sharding, Count microBatches);
StageMemory fullestMemory(const Job& job, Count ranks);

/// The layers' weights, gradients and optimizer state on the mean stage. No split, schedule or micro-batch needs less.
Bytes meanStateMemory(const Job& job, Count ranks);

/// The activations that one GPU copies to its host for one micro-batch, if it held all the layers.
Bytes offloadedActivations(const Job& job, const Sharding& sharding);

/// The 80% range of a modelled peak.
struct MemoryRange {
    Bytes low;
    Bytes high;
};

inline MemoryRange memoryRangeOf(const Profile& profile, Bytes peak) {
    return {peak * profile.training.memory.low, peak * profile.training.memory.high};
}

/// The most memory that a recommended plan may take.
inline Bytes recommendedMemory(const Profile& profile, const GpuRates& gpu) {
    return gpu.memory * (1 - profile.training.memory.headroom);
}

/// The bottom of the range of the fullest GPU's memory. The generic stack stands for software that nobody has named,
/// which may keep lean activations.
Bytes leastMemoryOf(const Job& job, Count ranks);

} // namespace scalewright
