#pragma once

#include "models/diagnosis/findings/StoredResult.h"

// Each describe function fills in the title, the test, the figures and the findings, from the measurement alone.

namespace scalewright {

/// `tensorClockMegahertz` is the highest clock of the tensor cores. If it is zero, the file's highest clock is used.
void describeTelemetry(StoredResult& result, const ReviewRules& rules, double tensorClockMegahertz);

void describeCounters(StoredResult& result);

/// Replaces the findings about the counters' totals with findings about their rise since an earlier snapshot of the
/// same ports. Changes nothing if the counters were reset in between.
void compareCounters(StoredResult& later, const StoredResult& earlier);

} // namespace scalewright
