#pragma once

#include "models/decision/Assessment.h"
#include "models/diagnosis/judge/ReferenceSystem.h"

namespace scalewright {

/// The first that the evidence supports of placement, re-tuning, the fabric and the kernels. The review has its results
/// and its outlooks.
MoneyVerdict whereNextMoneyGoes(const EvidenceReview& review, const ReferenceSystem& reference,
                                const OptionAssessment& assessed);

} // namespace scalewright
