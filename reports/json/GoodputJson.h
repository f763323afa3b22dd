#pragma once

#include "models/decision/Assessment.h"

#include <nlohmann/json.hpp>

namespace scalewright {

/// An option's `goodput`, `run_seconds` and `run`. The keys are in docs/goodput.md.
nlohmann::ordered_json goodputJson(const Performance& performance);

} // namespace scalewright
