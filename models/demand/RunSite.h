#pragma once

#include "models/demand/service/FleetCache.h"
#include "models/design/Design.h"
#include "models/fabric/ClusterSizes.h"
#include "models/workload/search/PlanCache.h"

#include <stop_token>

namespace scalewright {

/// The slow results of recent runs. Not thread-safe.
struct RunCache {
    FleetCache fleets;
    /// Never null. Several caches may share it.
    std::shared_ptr<PlanCache> plans = std::make_shared<PlanCache>();
};

/// The sizes at which a job is timed. With only its own, its ladder has one rung and no knee.
enum class Sizes { WholeLadder, OnlyItsOwn };

/// Where an option's work is run. What it refers to must outlive it, and the drawn cluster has a working fabric.
struct RunSite {
    const Design& design;
    ClusterSizes& sizes;
    RunCache& cache;
    std::stop_token stop;
    Sizes timed = Sizes::WholeLadder;
    /// As in PlanBasis. A service's load grows from then on.
    Seconds workStart;

    const FabricModel& drawn() const { return *sizes.drawn().compiled.fabric; }
};

} // namespace scalewright
