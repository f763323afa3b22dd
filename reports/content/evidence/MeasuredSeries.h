#pragma once

#include "models/diagnosis/findings/StoredResult.h"
#include "reports/drawing/Plot.h"

// Plots of results that are a long series of figures, on linear axes.

namespace scalewright {

/// Empty if the log has no step times.
std::optional<Plot> stepTimePlot(const StoredResult& result);

/// The clock, or else the tensor activity, of the first GPUs. Empty unless one has several samples of either.
std::optional<Plot> telemetryPlot(const StoredResult& result);

Plot surveyPlot(const StoredResult& result);
Plot latencyPlot(const StoredResult& result);

} // namespace scalewright
