#pragma once

#include "models/calibration/correct/LinkFits.h"
#include "models/diagnosis/judge/ReferenceSystem.h"

namespace scalewright {

/// Holds a run against the model of the GPUs, NICs and algorithms that it used on the bench, which has a fabric, and
/// adds the comparison and its findings.
///
/// Where the run does not say what it was, the curve is of an all_reduce or of the whole cluster, and the two are not
/// scored against each other. Returns what can be fitted, if anything.
std::optional<CurveSample> judgeCollective(StoredResult& result, ReferenceSystem& reference);

} // namespace scalewright
