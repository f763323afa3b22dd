#pragma once

#include "models/decision/Assessment.h"
#include "reports/content/Passage.h"

namespace scalewright {

Table billTable(const OptionAssessment& option, const Design& design);

/// "Bill of materials", or for rented GPUs, that it is not paid.
std::string billTitle(const OptionAssessment& option);

/// What a GPU-hour costs and rests on, and what is left out.
std::string gpuHourNote(const OptionAssessment& option);

BarChart capitalChart(const Assessment& assessment, const Limits& limits);
BarChart lifetimeChart(const Assessment& assessment);
Table tcoTable(const Assessment& assessment);

/// Every option's cost, by item and for each unit of work.
Passages tcoPassages(const Assessment& assessment);

/// One option's cash, year by year. The option has a standing.
Passages cashPassages(const OptionAssessment& option);

/// The use at which owning, or a commitment, beats renting on demand. The option has a standing.
Passages ownOrRentPassages(const OptionAssessment& option);

} // namespace scalewright
