#pragma once

#include "models/calibration/correct/JobFits.h"
#include "models/diagnosis/judge/ReferenceSystem.h"

// Each holds a result against the job of a frozen system, which has a fabric, and adds the comparison, the predicted
// figures and the findings. What a log states of its setup overrides the system's. Each returns what can be fitted.

namespace scalewright {

std::vector<StepSample> judgeJob(StoredResult& result, const ReferenceSystem& reference);
std::vector<StepSample> judgeTrace(StoredResult& result, const ReferenceSystem& reference);
std::vector<StepSample> judgeSweep(StoredResult& result, const ReferenceSystem& reference);

} // namespace scalewright
