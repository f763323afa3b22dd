#pragma once

#include "models/diagnosis/findings/StoredResult.h"

namespace scalewright {

/// Whole sentences for any result whose health is "not judged", and empty for any other. It is worked out from the
/// result and not stored in it, so a rule that passes over a result cannot leave it without a reason.
std::string whyNotJudged(const StoredResult& result);

/// That reason, and what was assumed or kept the result from being fitted.
std::string caveatsOf(const StoredResult& result);

} // namespace scalewright
