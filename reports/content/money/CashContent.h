#pragma once

#include "models/decision/OptionAssessment.h"
#include "reports/content/Passage.h"

namespace scalewright {

// Both require an option that has a score.

/// The option's cash, year by year.
Passages cashPassages(const OptionAssessment& option, Formatter format);
/// The utilisation above which owning, or a commitment, costs less than renting on demand.
Passages ownOrRentPassages(const OptionAssessment& option, Formatter format);

} // namespace scalewright
