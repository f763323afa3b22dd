#pragma once

#include "models/decision/Assessment.h"
#include "models/decision/search/DesignSearch.h"
#include "reports/content/Passage.h"

namespace scalewright {

// What the design search has found.

std::string frontierFinding(const SearchProgress& progress, Formatter format);

/// The frontier, beside the design's options that can run. Its read-outs are the frontier's points, in order. Requires
/// at least one point.
Plot frontierPlot(const SearchProgress& progress, const Assessment& assessment, Formatter format);

/// Its rows are the frontier's points, in order.
Table frontierTable(const SearchProgress& progress, Formatter format);

std::string frontierNote(const SearchProgress& progress);

} // namespace scalewright
