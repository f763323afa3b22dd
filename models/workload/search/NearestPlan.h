#pragma once

#include "models/workload/search/PlanTimer.h"

#include <optional>

namespace scalewright {

/// The plan that runs with the fewest changes to the job's own. Ties go to the smallest changes, counted in doublings,
/// halvings and steps along a list, and then to the fastest plan. Plans far slower than the best are skipped. Empty if
/// none runs, or if the search is stopped. Requires a job with a transformer.
std::optional<TimedPlan> nearestPlan(const Job& job, const FabricModel& fabric, Count ranks,
                                     const std::stop_token& stop = {});

} // namespace scalewright
