#pragma once

#include "models/demand/stepped/SteppedResult.h"

#include <nlohmann/json.hpp>

namespace scalewright {

/// An option's `goodput` and `run`. The keys are in docs/json.md.
nlohmann::ordered_json goodputJson(const SteppedResult& result, const DecisionRules& rules);

} // namespace scalewright
