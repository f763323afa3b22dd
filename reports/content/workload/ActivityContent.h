#pragma once

#include "reports/content/workload/TrainingContent.h"
#include "reports/drawing/BarChart.h"
#include "reports/drawing/Diagram.h"

namespace scalewright {

std::string_view titleOf(Activity activity);

/// Where the step goes. Its filled bars add up to the step.
BarChart activityChart(const TrainedOption& trained);
std::string activityNote(const TrainedOption& trained);

/// What is inside the transformer phase: its operators in their order, and under each the traffic that serves it.
Diagram subPhaseDiagram(const TrainedOption& trained);

} // namespace scalewright
