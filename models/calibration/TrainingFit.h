#pragma once

#include "models/calibration/HeldOutRuns.h"
#include "models/calibration/TrainingPredictor.h"
#include "models/calibration/ValidatedFit.h"

namespace scalewright {

/// Requires that every case of the predictor has a measurement and a source. The predictor must outlive the result.
FitProblem fitProblemOf(const TrainingPredictor& predictor, std::vector<Prior> priors);

using TrainingFit = ValidatedFit<TrainingPrediction>;

/// Each stack gets its own 80% range.
Result<TrainingFit> fitAndValidate(const TrainingPredictor& predictor, const std::vector<Prior>& priors);

std::vector<HeldOutRun> heldOutRuns(std::span<const TrainingCase> cases, const TrainingFit& fit);

} // namespace scalewright
