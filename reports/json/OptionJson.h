#pragma once

#include "models/decision/Assessment.h"
#include "reports/json/JsonValues.h"

namespace scalewright {

/// One entry of `options` in the JSON of `evaluate`. It has the same keys whatever its kind of work, and those that do
/// not apply are null.
ReportJson optionJson(const Design& design, const Assessment& assessment, const OptionAssessment& option);

} // namespace scalewright
