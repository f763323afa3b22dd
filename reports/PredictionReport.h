#pragma once

#include "models/calibration/CollectiveFit.h"

#include <span>
#include <string>

namespace scalewright {

// What `predict` and `fit` print. The JSON keys are a promise to users' scripts.

std::string predictionText(std::span<const CollectiveCase> cases, std::span<const CasePrediction> predictions);
std::string predictionJson(std::span<const CollectiveCase> cases, std::span<const CasePrediction> predictions);

std::string fitText(std::span<const CollectiveCase> cases, const CollectiveFit& fit);
std::string fitJson(std::span<const CollectiveCase> cases, const CollectiveFit& fit);

} // namespace scalewright
