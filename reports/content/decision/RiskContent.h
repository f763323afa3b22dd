#pragma once

#include "models/decision/risk/Risk.h"
#include "reports/content/Passage.h"

namespace scalewright {

// Each function requires an assessment that has its risk, and an option of that assessment.

Table riskTable(const Design& design, const Assessment& assessment);

/// What moves the cost of a run, or the time to the finish. The chart has no rows if nothing does.
BarChart tornadoChart(const OptionAssessment& option, const OptionRisk& risk, FigureTopic of, Formatter format);

/// How often the option comes out best. Requires an option that can run.
std::string riskFinding(const Assessment& assessment, const OptionAssessment& option);

/// The percentiles and chances of every option, and one option's tornado charts.
Passages riskPassages(const Design& design, const Assessment& assessment, const OptionAssessment& option);

Passages flipPassages(const Assessment& assessment, Formatter format);

/// What half of the option delivers, and what twice as much of each resource is worth.
Passages resourcePassages(const Assessment& assessment, const OptionAssessment& option, Formatter format);

} // namespace scalewright
