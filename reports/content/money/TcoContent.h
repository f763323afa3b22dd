#pragma once

#include "models/decision/Assessment.h"
#include "reports/content/Passage.h"

namespace scalewright {

// The options' total cost of ownership (TCO), side by side.

BarChart presentValueChart(const Assessment& assessment, Formatter format);
/// Every option's cost, by item and for each unit of work.
Table tcoTable(const Assessment& assessment, Formatter format);

/// The few rows of it that a board reads.
Table tcoSummaryTable(const Assessment& assessment, Formatter format);
/// The chart and the table, with a caption.
Passages tcoPassages(const Assessment& assessment, Formatter format);

} // namespace scalewright
