#pragma once

#include "models/scaling/Ladder.h"
#include "reports/content/Table.h"

#include <array>

namespace scalewright {

/// "2,048", or "32,768 or more" if the ladder ends before the knee.
std::string kneeText(const Ladder& ladder);

/// One row for each size: its step, its efficiency, the terms of the step, and its bottleneck.
Table ladderTable(const Ladder& ladder);
/// The same as two tables that each fit a page: the outcome at each size, and then the terms of its step.
std::array<Table, 2> narrowLadderTables(const Ladder& ladder);
/// The plan, batch and memory at each size. It has no rows unless the workload has a transformer.
Table rungPlanTable(const Ladder& ladder);
/// One row for each range of sizes that has the same bottleneck.
Table regimeTable(const Ladder& ladder);

} // namespace scalewright
