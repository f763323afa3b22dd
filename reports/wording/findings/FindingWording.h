#pragma once

#include "models/diagnosis/findings/Finding.h"
#include "models/diagnosis/findings/JobHealth.h"
#include "models/diagnosis/findings/Kpi.h"

#include <string>
#include <string_view>

namespace scalewright {

/// What was seen, with its figures, in whole sentences.
std::string findingText(const Finding& finding);

/// The measurement to take next, or the first things to check, in whole sentences.
std::string nextStepText(const Finding& finding);

/// A sentence on where to look first. These are hints, not a diagnosis.
std::string_view firstChecks(Symptom symptom);

Error impossibleJobError(const ImpossibleJob& job);

} // namespace scalewright
