#pragma once

#include "models/decision/Assessment.h"

#include <string>

namespace scalewright {

/// What the times rest on, and where their ranges come from, for the kinds of workload that the options run.
std::string trustNote(const Design& design, const Assessment& assessment = {});

} // namespace scalewright
