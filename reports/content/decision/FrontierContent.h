#pragma once

#include "models/decision/Assessment.h"
#include "models/decision/search/DesignSearch.h"
#include "reports/content/Passage.h"

// What the design search has found.

namespace scalewright {

std::string frontierFinding(const SearchProgress& progress);

/// The frontier, which has a point, with the sound options beside it. Its read-outs are the frontier's points, in
/// order.
Plot frontierPlot(const SearchProgress& progress, const Assessment& assessment);

/// Its rows are the frontier's points, in order.
Table frontierTable(const SearchProgress& progress);

std::string frontierNote(const SearchProgress& progress);

} // namespace scalewright
