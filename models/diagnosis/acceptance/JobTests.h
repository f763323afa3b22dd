#pragma once

#include "models/decision/Assessment.h"
#include "models/diagnosis/judge/ReferenceSystem.h"

namespace scalewright {

/// The job as a healthy cluster runs it: re-tuned, and by the model alone if a measured run was slow, since that must
/// not become the standard. Requires the review of a job that can be timed.
const CalibratedOutlook& healthyOutlook(const EvidenceReview& review);

/// The top of the healthy step's 80% range, or what the window allows a batch. Requires an option with a performance.
Seconds jobPassMark(const EvidenceReview& review, const OptionAssessment& assessed);

/// Adds steps 4 and 5, the job and its sweep, to a review that has its pass mark. Returns how many sizes the sweep has.
Count planJobTests(EvidenceReview& review, const ReferenceSystem& reference, const OptionAssessment& assessed);

} // namespace scalewright
