#pragma once

#include "models/demand/service/ServiceResult.h"
#include "models/demand/stepped/PlanChoice.h"
#include "models/demand/stepped/SteppedResult.h"
#include "models/demand/sweep/SweepResult.h"

#include <variant>

namespace scalewright {

/// A problem kept the work from being timed.
struct Untimed {
    /// Set if that problem is a transformer's plan.
    std::optional<PlanTrouble> planTrouble;
};

/// What an option does with its workload. Code that treats the kinds differently visits this, so that a new kind does
/// not compile until every layer handles it.
using WorkResult = std::variant<Untimed, SteppedResult, SweepResult, ServiceResult>;

/// Empty if the work was not timed.
std::optional<Need> needOf(const Workload& workload, const WorkResult& result);

/// The efficiency ladder of work that has one, and the fabric that its target runs on. Each is null for other work.
const Ladder* ladderOf(const WorkResult& result);
const FabricModel* targetFabricOf(const WorkResult& result);

/// The nodes that the work needs, if the drawing has fewer.
std::optional<Count> nodesGrownTo(const WorkResult& result);

} // namespace scalewright
