#pragma once

#include "models/demand/Corrections.h"
#include "models/diagnosis/judge/Study.h"

namespace scalewright {

/// What the study says of the option's workload on the option's cluster, in the design's calibration mode.
Corrections correctionsFor(const Study& study, const Design& design, const Option& option);

} // namespace scalewright
