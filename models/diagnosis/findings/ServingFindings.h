#pragma once

#include "models/diagnosis/findings/StoredResult.h"

namespace scalewright {

// Each describe function fills in the title, the test, the figures and the findings, from the measurement alone.

void describeServing(StoredResult& result);
void describeLatencies(StoredResult& result, const ReviewRules& rules);

} // namespace scalewright
