#pragma once

#include "models/core/Units.h"

namespace scalewright {

/// The queries that a load test of a percentile needs, as in MLPerf Inference's rules: z² p (1 − p) / m², rounded to
/// the nearest, for 99% confidence and a margin m of (1 − p) / 20.
Count queriesToProve(double percentile);

} // namespace scalewright
