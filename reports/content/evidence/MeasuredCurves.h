#pragma once

#include "models/diagnosis/findings/StoredResult.h"
#include "reports/drawing/Plot.h"

// Results against a size, as dots over the model's lines. `earlier` is the run to overlay, and may be null.

namespace scalewright {

Plot collectivePlot(const StoredResult& result, const StoredResult* earlier);

/// Empty if no point has a size above zero.
std::optional<Plot> transferPlot(const StoredResult& result, const StoredResult* earlier);

/// Efficiency, with the fit and its range two doublings on.
Plot sweepPlot(const StoredResult& result, const StoredResult* earlier);

} // namespace scalewright
