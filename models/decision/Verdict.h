#pragma once

#include "models/decision/Assessment.h"

namespace scalewright {

/// One check for each limit that is set, and for which the option has a figure.
std::vector<LimitCheck> checkLimits(const Limits& limits, const OptionAssessment& option);

/// Of the options that are sound and within the limits, chooses the one that does the work for the least money.
Verdict verdictOn(const Design& design, const std::vector<OptionAssessment>& options);

} // namespace scalewright
