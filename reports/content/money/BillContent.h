#pragma once

#include "models/decision/Assessment.h"
#include "reports/content/Table.h"
#include "reports/drawing/BarChart.h"

namespace scalewright {

Table billTable(const OptionAssessment& option, const Design& design);
/// "Bill of materials", or for rented GPUs a title that says that the bill is not paid.
std::string billTitle(const OptionAssessment& option);
/// The cost of a GPU-hour, what that cost assumes, and what it leaves out.
std::string gpuHourNote(const OptionAssessment& option, Formatter format);

/// Each option's capital by category, against the budget.
BarChart capitalChart(const Assessment& assessment, const Limits& limits, Formatter format);

} // namespace scalewright
