#pragma once

#include "models/decision/Assess.h"

namespace scalewright {

/// Climbs the ladders that search for plans side by side, only to fill the cache. The options are then assessed one
/// after another, as they must be, since each may need the work of those before it.
void searchAhead(const Design& design, const Study& study, AssessCache& cache, const std::stop_token& stop);

} // namespace scalewright
