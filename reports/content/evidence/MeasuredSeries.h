#pragma once

#include "models/diagnosis/findings/StoredResult.h"
#include "reports/drawing/Plot.h"

// Results that are a long row of figures, on linear axes.

namespace scalewright {

/// Empty if the log has no step times.
std::optional<Plot> stepTimePlot(const StoredResult& result);

/// The clock, or else the tensor activity, of the first GPUs. Empty unless one has several samples of either.
std::optional<Plot> telemetryPlot(const StoredResult& result);

Plot surveyPlot(const StoredResult& result);
Plot latencyPlot(const StoredResult& result);

} // namespace scalewright
