#pragma once

#include "models/workload/training/TrainingStep.h"

namespace scalewright {

// Both functions require a job with a transformer, and a plan for which canBeTimed holds on these ranks. Neither
// allocates.

/// Stages count from zero.
StageMemory stageMemory(const Job& job, Count ranks, Count stage);

/// The memory of the fullest stage.
Bytes peakMemory(const Job& job, Count ranks);

} // namespace scalewright
