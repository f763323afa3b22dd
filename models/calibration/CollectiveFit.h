#pragma once

#include "models/calibration/CollectivePredictor.h"
#include "models/calibration/ValidatedFit.h"

namespace scalewright {

/// Requires that every case of the predictor has a measurement and a source. The predictor must outlive the result.
FitProblem fitProblemOf(const CollectivePredictor& predictor, std::vector<Prior> priors);

using CollectiveFit = ValidatedFit<CollectivePrediction>;

/// Latency and transfer each get their own 80% range.
Result<CollectiveFit> fitAndValidate(const CollectivePredictor& predictor, const std::vector<Prior>& priors);

} // namespace scalewright
