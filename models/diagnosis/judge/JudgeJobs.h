#pragma once

#include "models/calibration/correct/JobFits.h"
#include "models/diagnosis/judge/ReferenceSystem.h"

// Each function compares a result with the job of a frozen system, which must have a fabric. It adds the comparison,
// the predicted figures and the findings, and returns the samples to fit. The setup that a log states overrides the
// system's.

namespace scalewright {

std::vector<StepSample> judgeJob(StoredResult& result, const ReferenceSystem& reference);
std::vector<StepSample> judgeTrace(StoredResult& result, const ReferenceSystem& reference);
std::vector<StepSample> judgeSweep(StoredResult& result, const ReferenceSystem& reference);

} // namespace scalewright
