#pragma once

#include "models/demand/WorkResult.h"
#include "reports/drawing/Plot.h"

#include <optional>
#include <string>

namespace scalewright {

/// How a job's efficiency falls as it gets more GPUs.
struct ScalingSummary {
    /// The size that efficiency is measured against: "8 GPUs, the smallest size that fits".
    std::string baseline;
    /// The baseline, the run at the target size, and why the ladder stops if it stops short.
    std::string note;
    Plot efficiency;
};

ScalingSummary scalingSummary(const SteppedResult& stepped);
ScalingSummary scalingSummary(const SweepResult& swept);
/// Empty for work that has no ladder.
std::optional<ScalingSummary> scalingSummaryOf(const WorkResult& result);

/// Each term's share of the step, against the number of GPUs.
Plot stepSplitPlot(const Ladder& ladder);

} // namespace scalewright
