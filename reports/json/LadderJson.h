#pragma once

#include "models/demand/stepped/PlanChoice.h"
#include "models/scaling/Ladder.h"
#include "reports/json/JsonValues.h"

namespace scalewright {

// Ladders and parallel plans as JSON. The keys are a promise to users' scripts.

std::string_view faultName(PlanFault fault);

/// With the keys and values of a design's `plan`.
ReportJson planJson(const ParallelPlan& plan);

/// The plan, its text and its replicas on so many ranks.
ReportJson plannedJson(const ParallelPlan& plan, Count ranks);

ReportJson trainingJson(const Rung& target, const TrainingDetail& detail);
ReportJson troubleJson(const PlanTrouble& trouble);
ReportJson ladderJson(const Ladder& ladder);

} // namespace scalewright
