#pragma once

#include "models/decision/Assessment.h"
#include "reports/content/Passage.h"

namespace scalewright {

/// The slowest run against the size, with what is allowed.
Plot sizingPlot(const OptionAssessment& option);

/// The option has a sizing.
Passages sizingPassages(const OptionAssessment& option, const Limits& limits);

} // namespace scalewright
