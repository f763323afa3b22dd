#pragma once

#include "models/demand/service/FleetCache.h"
#include "models/demand/service/ServiceResult.h"
#include "models/diagnosis/judge/Study.h"

namespace scalewright {

/// Where an option's services are sized. What it refers to must outlive it, and the drawn cluster has a fabric.
struct ServingSite {
    const Design& design;
    const Study& study;
    ClusterSizes& sizes;
    FleetCache& fleets;
    std::stop_token stop;
};

/// Sizes the fleet of an option whose workload is a service with no fault. An error is a sentence.
Result<ServiceResult> assessService(const ServingSite& site, const Option& option);

/// The cluster that holds the fleet: grown to it, unless tenants share the drawing. It sets what the fleet is costed
/// on.
Result<const SizedCluster*> houseFleet(ServiceResult& serving, const Option& option, ClusterSizes& sizes);

Money costPerMillionOf(const ServiceResult& serving, Money gpuHour);

/// The replicas that the peak would keep busy at their offline throughput, in a design that may have moved since the
/// assessment. In a closed loop it is only in proportion to that.
double busyReplicas(const Design& design, const Option& option, const ServiceResult& serving,
                    const FabricModel& fabric);

} // namespace scalewright
