#pragma once

#include "models/decision/Assessment.h"
#include "reports/wording/Formatter.h"

namespace scalewright {

/// The verdict in one sentence.
std::string verdictText(const Design& design, const Assessment& assessment);

/// What the option's cost of a run is for: "a run", or for a service "a year".
std::string_view costUnitText(const OptionAssessment& option);

} // namespace scalewright
