#pragma once

#include "models/diagnosis/findings/StoredResult.h"

namespace scalewright {

/// Over the steps that have a time, warm-up included. Empty if none has.
std::optional<Seconds> medianStepTime(const JobRun& job);

/// How many steps the logged times stand for: each covers those since the line before it.
Count timedSteps(const JobRun& job);

/// For an MFU, by the formula that `basis` names: that it is impossible, suspect or low. FP8 is never low.
std::optional<Finding> judgeMfu(double mfu, std::string_view basis, bool isFp8, const ReviewRules& rules);

// Each fills in the title, the test, the figures and the findings, from the measurement alone.

void describeJob(StoredResult& result, const ReviewRules& rules);
void describeTrace(StoredResult& result, const ReviewRules& rules);

} // namespace scalewright
