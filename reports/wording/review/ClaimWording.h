#pragma once

#include "models/decision/review/ClaimReview.h"

namespace scalewright {

/// "Strong or weak scaling?"
std::string_view questionText(ClaimTopic topic);

/// What the claim's answer on the topic means, or what to ask the vendor for. Requires the review of this claim.
std::string claimRemark(ClaimTopic topic, const VendorClaim& claim, const ClaimReview& review);

/// Whether the claim can be relied on, in one line.
std::string claimSummary(const ClaimReview& review);

} // namespace scalewright
