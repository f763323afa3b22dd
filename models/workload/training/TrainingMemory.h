#pragma once

#include "models/workload/training/TrainingStep.h"

namespace scalewright {

// The job has a transformer, and canBeTimed holds for its plan on these ranks. Neither function allocates.

/// Stages count from zero.
StageMemory stageMemory(const Job& job, Count ranks, Count stage);

/// Of the fullest stage.
Bytes peakMemory(const Job& job, Count ranks);

} // namespace scalewright
