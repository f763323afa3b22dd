#pragma once

#include "models/demand/Corrections.h"
#include "models/demand/RunSite.h"
#include "models/demand/service/ServiceResult.h"

namespace scalewright {

/// Sizes the fleet of an option whose workload is a service that passed checkWorkload. The result has no paid GPUs
/// until it is housed. An error message is a sentence.
Result<ServiceResult> runService(const RunSite& site, const Option& option, const Corrections& corrections);

struct HousedFleet {
    ServiceResult result;
    /// It lasts as long as the sizes that it came from.
    const SizedCluster* cluster = nullptr;
};

/// Finds the cluster that the fleet is costed on: the drawing, grown to the fleet unless tenants share it.
Result<HousedFleet> houseFleet(ServiceResult sized, const Option& option, ClusterSizes& sizes);

/// The replicas that the peak would keep busy at their offline throughput, in a design whose inputs may have moved
/// since the fleet was sized. Use it only in a ratio of two such figures.
double busyReplicas(const Design& design, const Option& option, const ServiceResult& serving,
                    const FabricModel& fabric);

} // namespace scalewright
