#pragma once

#include "models/diagnosis/findings/StoredResult.h"
#include "reports/drawing/Plot.h"

// Plots of results against a size, as dots over the model's lines. `earlier` is the run to overlay, and may be null.

namespace scalewright {

Plot collectivePlot(const StoredResult& result, const StoredResult* earlier);

/// Empty if no point has a size above zero.
std::optional<Plot> transferPlot(const StoredResult& result, const StoredResult* earlier);

/// Efficiency against size. The fit and its range go on for two doublings past the measurements.
Plot sweepPlot(const StoredResult& result, const StoredResult* earlier);

} // namespace scalewright
