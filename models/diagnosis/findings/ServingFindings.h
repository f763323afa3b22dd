#pragma once

#include "models/diagnosis/findings/StoredResult.h"

namespace scalewright {

// Each fills in the title, the test, the figures and the findings, from the measurement alone.

void describeServing(StoredResult& result, const ReviewRules& rules);
void describeLatencies(StoredResult& result, const ReviewRules& rules);

} // namespace scalewright
