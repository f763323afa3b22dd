#pragma once

#include "models/decision/evidence/EvidenceReview.h"
#include "models/decision/serving/ServingAssessment.h"

namespace scalewright {

/// Adds steps 4 and 5 for a service: its quality, its peak load, and repeats of that load.
void planServingTests(std::vector<PlannedTest>& tests, const ServingAssessment& serving);

} // namespace scalewright
