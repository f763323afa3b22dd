#pragma once

#include "models/demand/service/FleetCache.h"
#include "models/design/Design.h"
#include "models/fabric/ClusterSizes.h"

#include <stop_token>

namespace scalewright {

/// Where an option's work is run. What it refers to must outlive it, and the drawn cluster has a working fabric.
struct RunSite {
    const Design& design;
    ClusterSizes& sizes;
    FleetCache& fleets;
    std::stop_token stop;

    const FabricModel& drawn() const { return *sizes.drawn().compiled.fabric; }
};

} // namespace scalewright
