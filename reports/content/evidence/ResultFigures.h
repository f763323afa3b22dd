#pragma once

#include "models/diagnosis/findings/StoredResult.h"
#include "reports/drawing/BarChart.h"
#include "reports/drawing/Plot.h"

#include <variant>

namespace scalewright {

/// It is a sentence if there is nothing to draw.
using ResultFigure = std::variant<std::string, Plot, BarChart>;

/// The result's own chart. `earlier` is the run to overlay on a curve, and may be null.
ResultFigure figureOf(const StoredResult& result, const StoredResult* earlier);

} // namespace scalewright
