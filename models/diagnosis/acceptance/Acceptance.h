#pragma once

#include "models/decision/Assessment.h"
#include "models/diagnosis/judge/ReferenceSystem.h"

namespace scalewright {

/// Fills in the checklist and the test plan. Requires a review that has its results and its outlooks.
void addAcceptance(EvidenceReview& review, const ReferenceSystem& reference, const OptionAssessment& assessed);

} // namespace scalewright
