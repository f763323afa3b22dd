#pragma once

#include "models/decision/Assessment.h"
#include "models/decision/search/DesignSearch.h"
#include "reports/wording/Formatter.h"

#include <nlohmann/json_fwd.hpp>

// The keys are in docs/json.md.

namespace scalewright {

/// An option's `outcome`, `limits`, `cost`, `score`, `sizing`, `risk` and `flip_points`.
nlohmann::ordered_json decisionJson(const Assessment& assessment, const OptionAssessment& option, Formatter format);

/// Without its plan.
nlohmann::ordered_json foundJson(const FoundDesign& found);

} // namespace scalewright
