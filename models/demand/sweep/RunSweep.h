#pragma once

#include "models/demand/Corrections.h"
#include "models/demand/RunSite.h"
#include "models/demand/sweep/SweepResult.h"

namespace scalewright {

/// Times the option's job from the measured runs, and sizes it for the design's window. An error message is a sentence.
Result<SweepResult> runSweep(const RunSite& site, const Option& option, const Result<MeasuredSweep>& sweep);

} // namespace scalewright
