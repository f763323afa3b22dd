#pragma once

#include "models/cost/Doubling.h"
#include "models/decision/Assessment.h"
#include "reports/content/Passage.h"

// What a reviewer asks of a design, and of a vendor.

namespace scalewright {

/// The findings on one option, the worst first. A row's path is what to change.
Passages reviewPassages(const Design& design, const Assessment& assessment, const OptionAssessment& option);

/// The option has a performance.
Table sixQuestionsTable(const Design& design, const OptionAssessment& option);

/// The three conditions for surviving a doubling.
Table doublingTestTable(const Option& option, const OptionAssessment& assessed, const Doubling& doubling);

Passages claimPassages(const VendorClaim& claim, const Limits& limits);

} // namespace scalewright
