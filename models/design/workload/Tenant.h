#pragma once

#include "models/design/workload/Plan.h"
#include "models/design/workload/Service.h"

namespace scalewright {

/// A further workload on an option's cluster. What each member means is in the parameter table (ServiceSchema.cpp).
struct Tenant {
    std::string id;
    std::string workload;
    Count ranks = 1;
    Count jobs = 1;
    ParallelPlan plan;
    ServingPlan serving;

    bool operator==(const Tenant&) const = default;
};

} // namespace scalewright
