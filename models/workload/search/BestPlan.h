#pragma once

#include "models/core/ParallelFor.h"
#include "models/workload/search/PlanTimer.h"

#include <optional>

namespace scalewright {

// These functions require a job with a transformer. They consider its own plan along with those of the PlanSpace.

/// This times nothing, so the fabric may be that of the cluster at any size.
bool anyPlanRuns(const Job& job, const FabricModel& fabric, Count ranks);

/// The plan that rankPlans puts first, by branch and bound. Empty if none runs, or if it is stopped.
std::optional<TimedPlan> bestPlan(const Job& job, const FabricModel& fabric, Count ranks, const Workers& workers = {});

} // namespace scalewright
