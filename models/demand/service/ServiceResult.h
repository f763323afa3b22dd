#pragma once

#include "models/demand/Need.h"
#include "models/fabric/ClusterSizes.h"
#include "models/workload/serving/FleetOutlook.h"

#include <memory>

namespace scalewright {

/// What a growing service has become when it ends.
struct GrownFleet {
    /// The factor on the peak load of the start, and the service with that load.
    double load = 1;
    Service service;
    /// Sized for that service, whatever number of replicas the plan sets. It has `atPeak`.
    FleetSize size;
    /// Whether the cluster grows to hold it.
    bool isHeld = false;
};

/// A service, with the fleet that carries it at the start.
struct ServiceResult {
    Service service;
    ServingPlan plan;
    /// Never null.
    std::shared_ptr<const FleetOutlook> fleet;
    /// Empty unless the load grows, and some number of replicas is enough.
    std::optional<GrownFleet> grown;
    /// Each hour's load over the peak's, and the mean of that.
    ByHour<double> shares{};
    double meanShare = 1;
    /// The number of imported results that correct its times, and their factors.
    Count measuredRuns = 0;
    ServingCorrection correction;
    /// Whether it holds whole nodes. If other work shares them, it holds only its replicas' GPUs.
    bool takesNodes = true;
    /// Whether the cluster was grown past the drawing to hold it.
    bool isGrown = false;
    /// The prefill pool's own cluster, if its nodes are of another type.
    std::shared_ptr<const SizedCluster> prefillCluster;

    const FleetSize& size() const { return fleet->size; }
    bool holdsGrowth() const { return grown && grown->isHeld; }
    /// The fleet and the service that the hardware is sized for, and is accepted by.
    const FleetSize& heldSize() const { return grown && grown->isHeld ? grown->size : size(); }
    const Service& heldService() const { return grown && grown->isHeld ? grown->service : service; }
    /// The GPUs that such replicas hold.
    Count gpusHeldBy(const Pools& pools, const ReplicaCounts& replicas) const {
        const FleetFootprint footprint = footprintOf(pools, replicas);
        return takesNodes ? footprint.nodeGpus : footprint.gpus;
    }
};

/// In requests a second, or in clients for a closed loop.
inline double peakLoadOf(const Service& service) {
    return service.load.arrivals == Arrivals::ClosedLoop ? real(service.load.clients) : service.load.requestsPerSecond;
}

Need needOf(const ServiceResult& result);

/// Tells the need that this factor on its load takes that fleet, which may have other shapes.
void noteSizeAtLoad(FleetSensitivity& fleet, const ServiceResult& result, double load, const FleetSize& size);

/// The cost of a year of the service, over its daily profile: for a million output tokens, or else a million requests.
Money costPerMillionOf(const ServiceResult& result, Money aYear);

/// A language service against an API.
struct ApiComparison {
    /// For a million output tokens, with the prompts that come with them.
    Money perMillion;
    /// The factor on the service's load at which the API would cost as much as this fleet.
    double breakEvenLoad = 0;
    /// Whether the fleet meets its targets at that load.
    bool isWithinReach = false;
};

/// Empty if the service has no API price.
std::optional<ApiComparison> compareWithApi(const ServiceResult& result, Money aYear);

} // namespace scalewright
