#pragma once

#include "models/demand/Corrections.h"
#include "models/demand/RunSite.h"
#include "models/demand/service/ServiceResult.h"

namespace scalewright {

// Each function requires an option whose workload is a service that passed checkWorkload. An error message is a
// sentence.

/// Sizes the fleet of that entry of the demand, and works out its curves. If its load grows, the last is sized too.
Result<ServiceResult> runService(const RunSite& site, std::size_t entry, const Option& option,
                                 const Corrections& corrections);

/// Only sizes it, for the load at the start.
Result<FleetSize> sizeService(const RunSite& site, const Option& option, const Corrections& corrections);

/// The peak over the load that the fleet can take, by the estimate, in a design whose inputs may have moved since the
/// fleet was sized. Use it only in a ratio of two such figures. Empty if its replicas no longer fit.
std::optional<double> pressureOn(const ServiceResult& serving, const Design& design, const Option& option,
                                 ClusterSizes& sizes);

} // namespace scalewright
