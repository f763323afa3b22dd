#pragma once

#include "models/decision/Assessment.h"
#include "models/demand/service/RunService.h"

// The steps that `assess` takes for a service and for tenants. Each adds its result to the option's, or a problem.

namespace scalewright {

/// The option's workload is a service with no fault. Returns the cluster that is paid for.
const SizedCluster& addService(OptionAssessment& result, const ServingSite& site, const Option& option);

/// `ownJob` is null unless the option's own workload is a job that runs.
void addSharing(OptionAssessment& result, const ServingSite& site, const Option& option, const SizedCluster& held,
                const Rung* ownJob);

} // namespace scalewright
