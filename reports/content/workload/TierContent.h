#pragma once

#include "reports/content/workload/TrainingContent.h"
#include "reports/drawing/BarChart.h"

namespace scalewright {

/// The bytes that cross each tier in a step, by kind of traffic. Neither has rows if the job sends nothing.
struct TierFigures {
    BarChart chart;
    Table table;
    std::string note;
};

TierFigures tierFigures(const TrainedOption& trained);

} // namespace scalewright
