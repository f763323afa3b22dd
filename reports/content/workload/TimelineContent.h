#pragma once

#include "models/design/workload/Workload.h"
#include "models/scaling/Ladder.h"
#include "reports/drawing/BarChart.h"

namespace scalewright {

/// One step at the target size, with a row for each phase. Requires the ladder of this workload.
BarChart timelineChart(const Ladder& ladder, const Workload& workload);

} // namespace scalewright
