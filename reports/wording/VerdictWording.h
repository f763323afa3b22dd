#pragma once

#include "models/decision/Assessment.h"
#include "reports/wording/Formatter.h"

namespace scalewright {

struct VerdictWords {
    /// One short sentence.
    std::string sentence;
    /// Whole sentences: what the choice does, how it compares, and what it rests on.
    std::vector<std::string> reasons;
};

VerdictWords verdictWords(const Design& design, const Assessment& assessment);

/// The sentence and its reasons, as one paragraph.
std::string verdictText(const Design& design, const Assessment& assessment);

/// The share of the option's GPU-hours that is not in the plan, and only follows from the stated utilisation.
double additionalWorkShareOf(const OptionAssessment& option);

/// What the option's cost of a run is for: "a run", or for a service "a year".
std::string_view costUnitText(const OptionAssessment& option);

} // namespace scalewright
