#pragma once

#include "models/decision/Assessment.h"

#include <nlohmann/json_fwd.hpp>

namespace scalewright {

/// An option's `serving` and `sharing`; each is null if it has none. The keys are a promise to users' scripts.
nlohmann::ordered_json servingJson(const OptionAssessment& option);

} // namespace scalewright
