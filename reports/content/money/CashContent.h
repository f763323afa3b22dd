#pragma once

#include "models/decision/Assessment.h"
#include "reports/content/Passage.h"

namespace scalewright {

// Each requires an option that has a score.

/// The option's cash, year by year.
Passages cashPassages(const OptionAssessment& option, Formatter format);
/// The utilisation above which owning, or a commitment, costs less than renting on demand.
Passages ownOrRentPassages(const Assessment& assessment, const OptionAssessment& option, Formatter format);

/// What is paid out in each year. What is paid on the start date counts in the first, and the years of a long horizon
/// are gathered so that there are at most six bars.
BarChart cashByYearChart(const Design& design, const OptionAssessment& option);

} // namespace scalewright
