#pragma once

#include "models/diagnosis/EvidenceReview.h"
#include "models/diagnosis/judge/Study.h"
#include "reports/wording/Formatter.h"

#include <nlohmann/json.hpp>

// The parts of the subcommands' JSON that are about imported results. The keys are in docs/json.md.

namespace scalewright {

nlohmann::ordered_json findingsJson(std::span<const Finding> findings);
nlohmann::ordered_json resultJson(const StoredResult& result);

/// An option's `evidence`.
nlohmann::ordered_json reviewJson(const EvidenceReview& review, Formatter format);

/// A study's `calibration`.
nlohmann::ordered_json fitRecordsJson(const Study& study);

} // namespace scalewright
