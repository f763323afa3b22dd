#pragma once

#include "models/diagnosis/findings/StoredResult.h"

namespace scalewright {

/// The median of the logged step times, warm-up included. Empty if no step has a time.
std::optional<Seconds> medianStepTime(const JobRun& job);

/// How many steps the logged times stand for: each line covers the steps since the line before it.
Count timedSteps(const JobRun& job);

/// Defined in FindingFacts.h.
struct MfuBasis;

/// A finding if the MFU is impossible, suspect or low. There is no threshold for low in a format narrower than 16 bits.
std::optional<Finding> judgeMfu(double mfu, const MfuBasis& basis, const ReviewRules& rules);

// Each describe function fills in the title, the test, the figures and the findings, from the measurement alone.

void describeJob(StoredResult& result, const ReviewRules& rules);
void describeTrace(StoredResult& result, const ReviewRules& rules);

} // namespace scalewright
