#pragma once

#include "models/calibration/correct/LinkFits.h"
#include "models/diagnosis/judge/ReferenceSystem.h"

namespace scalewright {

/// Compares a run with the model of the GPUs, NICs and algorithms that it used, and adds the comparison and its
/// findings. Requires a system with a fabric. Returns the sample to fit, if there is one.
///
/// If the file does not name its collective or its ranks, the modelled curve is of an all_reduce or of the whole
/// cluster, and the run is not judged against it.
std::optional<CurveSample> judgeCollective(StoredResult& result, ReferenceSystem& reference);

} // namespace scalewright
