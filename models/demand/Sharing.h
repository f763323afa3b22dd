#pragma once

#include "models/demand/service/RunService.h"
#include "models/scaling/Ladder.h"

namespace scalewright {

/// The option's own workload, which is one of these two, with its tenants on the cluster `held`. An error is a sentence
/// that names the tenant.
Result<SharingResult> assessSharing(const ServingSite& site, const Option& option, const SizedCluster& held,
                                    const ServiceResult* ownService, const Rung* ownJob);

} // namespace scalewright
