#pragma once

#include "models/decision/risk/Risk.h"
#include "reports/content/Passage.h"

// The assessment has its risk, and an option is one of its own.

namespace scalewright {

/// In whole percent. No number of draws shows that something is certain, so it never says 0% or 100%.
std::string chanceText(double chance);

Table riskTable(const Design& design, const Assessment& assessment);

/// Of the cost of a run, or of the time to the finish. It has no rows if nothing moves that.
BarChart tornadoChart(const OptionAssessment& option, const OptionRisk& risk, FigureTopic of);

/// How often the option, which has a risk, comes out best.
std::string riskFinding(const Assessment& assessment, const OptionAssessment& option);

/// The percentiles and chances of every option, and one option's tornadoes.
Passages riskPassages(const Design& design, const Assessment& assessment, const OptionAssessment& option);

Passages flipPassages(const Assessment& assessment);

/// What half of the option delivers, and what twice as much of each resource is worth.
Passages resourcePassages(const Assessment& assessment, const OptionAssessment& option);

} // namespace scalewright
