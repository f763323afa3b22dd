#pragma once

#include "models/demand/service/ServiceResult.h"
#include "models/diagnosis/EvidenceReview.h"

namespace scalewright {

/// Adds steps 4 and 5 for a service: its quality, its peak load, and repeats of that load.
void planServingTests(std::vector<PlannedTest>& tests, const ServiceResult& serving);

} // namespace scalewright
