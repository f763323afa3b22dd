#pragma once

#include "models/workload/search/PlanTimer.h"

#include <limits>
#include <optional>
#include <stop_token>

namespace scalewright {

// These functions require a job with a transformer. They consider its own plan along with those of the PlanSpace.

/// This times nothing, so the fabric may be that of the cluster at any size.
bool anyPlanRuns(const Job& job, const FabricModel& fabric, Count ranks);

/// The plan that rankPlans puts first, by branch and bound. Empty if it is stopped, or if none runs in at most
/// `slowest` for each sequence. The lower that is, the sooner the search ends.
std::optional<TimedPlan> bestPlan(const Job& job, const FabricModel& fabric, Count ranks,
                                  const std::stop_token& stop = {},
                                  Seconds slowest = Seconds(std::numeric_limits<double>::infinity()));

} // namespace scalewright
