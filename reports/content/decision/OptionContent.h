#pragma once

#include "models/decision/Assessment.h"
#include "reports/content/Table.h"
#include "reports/drawing/BarChart.h"
#include "reports/wording/MetricWording.h"

namespace scalewright {

/// The figures of the strip, in its order. While the work cannot be timed, some are dashes, and `timing` says
/// which.
std::vector<Headline> headlinesOf(const OptionAssessment& option, Formatter format, Timing timing = Timing::Stepped);

/// The outcome of each option, and the few figures that stand beside its present value.
Table summaryTable(const Design& design, const Assessment& assessment);

/// The options side by side, with the limits that each passes or fails.
Table comparisonTable(const Design& design, const Assessment& assessment);

Cell outcomeCell(const OptionAssessment& option, const Verdict& verdict);

/// How the options' scores are blended. Empty if they have none.
std::string scoreNote(const Scoring& scoring);
BarChart runTimeChart(const Assessment& assessment, const Limits& limits);

} // namespace scalewright
