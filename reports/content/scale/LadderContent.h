#pragma once

#include "models/scaling/Ladder.h"
#include "reports/content/Table.h"
#include "reports/drawing/BarChart.h"
#include "reports/drawing/Plot.h"

#include <array>

namespace scalewright {

/// "2,048", or "32,768 or more" if the ladder ends before the knee.
std::string kneeText(const Ladder& ladder);

/// What efficiency is against: "8 GPUs, the smallest size that fits".
std::string baselineText(const Ladder& ladder);

/// The baseline, the knee and the interruptions, and why the ladder stops if it stops short.
std::string ladderNote(const Ladder& ladder);

Plot efficiencyPlot(const Ladder& ladder);

/// Each term's share of the step, against ranks.
Plot stepSplitPlot(const Ladder& ladder);

Table ladderTable(const Ladder& ladder);
/// The same for a page: the outcome at each size, and then the terms of its step.
std::array<Table, 2> narrowLadderTables(const Ladder& ladder);
/// The plan, batch and memory at each size. It has no rows unless the workload has a transformer.
Table rungPlanTable(const Ladder& ladder);
Table regimeTable(const Ladder& ladder);
Table derivationTable(const Ladder& ladder);

/// Recorded arithmetic. `heading` stands over the column of its subjects.
Table derivationTable(const std::string& heading, std::span<const DerivationLine> lines);

/// One step at the target size. The ladder is of this workload.
BarChart timelineChart(const Ladder& ladder, const Workload& workload);

} // namespace scalewright
