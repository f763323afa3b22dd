#pragma once

#include "models/demand/sweep/SweepResult.h"
#include "reports/content/Passage.h"

namespace scalewright {

// Each function requires a result that has a sizing.

/// The slowest run against the size, with the time that is allowed.
Plot sizingPlot(const SweepResult& swept);

Passages sizingPassages(const SweepResult& swept, const Limits& limits);

} // namespace scalewright
