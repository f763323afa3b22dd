#pragma once

#include "models/diagnosis/findings/StoredResult.h"

// Each fills in the title, the test, the figures and the findings, from the measurement alone.

namespace scalewright {

/// `tensorClockMegahertz` is the tensor pipe's highest. If it is zero, the file's highest clock stands in.
void describeTelemetry(StoredResult& result, const ReviewRules& rules, double tensorClockMegahertz);

void describeCounters(StoredResult& result, const ReviewRules& rules);

/// Puts what the counters gained since an earlier snapshot of the same ports in place of their totals' findings.
void compareCounters(StoredResult& later, const StoredResult& earlier);

} // namespace scalewright
