#include "models/demand/service/ServiceResult.h"

#include <cmath>

namespace scalewright {
namespace {

/// Stands for the latency of a fleet whose queues grow without end, over its target.
constexpr double overloadedRatio = 1000;

/// The search for the largest load gives the last that passed, and the true one lies a little above that.
constexpr double halfOfLoadStep = 0.01;

double workingGpusOf(const FleetSize& size, const ReplicaCounts& replicas) {
    return real(footprintOf(size.pools, replicas).gpus);
}

/// How the replicas follow a factor on their times: as this power of it.
double exponentOf(const std::optional<ReplicaCounts>& moved, const FleetSize& size, double factor) {
    // Where no number of replicas is enough at the far end, the square is assumed.
    return moved && factor != 1
               ? std::log(workingGpusOf(size, *moved) / workingGpusOf(size, *size.atPeak)) / std::log(factor)
               : 2;
}

void noteGpusAtLoad(FleetSensitivity& fleet, double load, double gpus) {
    const auto place = std::ranges::lower_bound(fleet.sizes, load, {}, &GpusAtLoad::load);
    if (place == fleet.sizes.end() || place->load != load) {
        fleet.sizes.insert(place, {load, std::max(1.0, gpus)});
    } else {
        place->gpus = std::max(1.0, gpus);
    }
}

/// Without the cover. A fleet that the program sizes counts the GPUs that it would hold.
double neededGpusOf(const FleetSensitivity& fleet, const ServiceResult& result, const FleetSize& size,
                    const ReplicaCounts& working) {
    return fleet.isSized ? real(result.gpusHeldBy(size.pools, size.withCover(working))) - fleet.lost
                         : workingGpusOf(size, working);
}

FleetSensitivity sensitivityOf(const ServiceResult& result) {
    const FleetOutlook& outlook = *result.fleet;
    const FleetSize& size = outlook.size;
    FleetSensitivity fleet{
        .replicaGpus = size.shape().gpus(), .aloneRatio = size.alone.worstRatio, .shares = result.shares};
    for (const Latency latency : allLatencies) {
        const Seconds target = targetOf(result.service, latency);
        const Seconds figure = outlook.degraded.isOverloaded
                                   ? target * overloadedRatio * (1 + outlook.degraded.utilisation)
                                   : outlook.degraded.latencies[latency].held.high;
        fleet.latencies.at(static_cast<std::size_t>(latency)) = {figure.value, target.value};
    }
    if (size.atPeak) {
        fleet.isSized = !outlook.loadWithNodesDown;
        fleet.lost = workingGpusOf(size, size.lost);
        fleet.granule = real(result.takesNodes ? size.pools.back().gpusPerNode : size.shape().gpus());
        fleet.room = outlook.loadWithNodesDown.value_or(0) + halfOfLoadStep;
        noteGpusAtLoad(fleet, 0, neededGpusOf(fleet, result, size, ReplicaCounts(size.pools.size(), 1)));
        for (const auto& [load, replicas] : outlook.sizeByLoad) {
            noteGpusAtLoad(fleet, load, neededGpusOf(fleet, result, size, replicas));
        }
        if (const std::optional<GrownFleet>& grown = result.grown) {
            noteSizeAtLoad(fleet, result, grown->load, grown->size);
            fleet.heldLoad = grown->isHeld ? grown->load : 1;
        }
        fleet.fastExponent = exponentOf(outlook.atPeakIfFast, size, outlook.spread.low);
        fleet.slowExponent = exponentOf(outlook.atPeakIfSlow, size, outlook.spread.high);
    }
    return fleet;
}

} // namespace

Need needOf(const ServiceResult& result) {
    return {.gpus = result.gpusHeldBy(result.size().pools, result.size().replicas),
            .held = year,
            .period = year,
            .range = {result.fleet->spread.low, result.fleet->spread.high},
            .fleet = sensitivityOf(result)};
}

void noteSizeAtLoad(FleetSensitivity& fleet, const ServiceResult& result, double load, const FleetSize& size) {
    if (size.atPeak && !fleet.sizes.empty()) {
        noteGpusAtLoad(fleet, load, neededGpusOf(fleet, result, size, *size.atPeak));
    }
}

Money costPerMillionOf(const ServiceResult& result, Money aYear) {
    const FleetOutlook& fleet = *result.fleet;
    const ServiceLoad& load = result.service.load;
    const double requestsPerSecond = load.arrivals == Arrivals::ClosedLoop
                                         ? fleet.whole.requestsPerSecond
                                         : std::min(load.requestsPerSecond, fleet.offlineRequestsPerSecond);
    const double anHour = requestsPerSecond * result.meanShare * hour.value * fleet.request.outputTokens;
    return aYear / (year / hour) / (anHour / 1e6);
}

std::optional<ApiComparison> compareWithApi(const ServiceResult& result, Money aYear) {
    const Service& service = result.service;
    const RequestSize& request = result.fleet->request;
    const Money perMillion =
        service.apiOutputPrice + service.apiInputPrice * request.promptTokens / request.outputTokens;
    if (!service.isLanguage() || perMillion.value == 0) {
        return std::nullopt;
    }
    const double served = result.fleet->whole.isOverloaded ? 1 / result.fleet->whole.utilisation : 1;
    const double load = served * (costPerMillionOf(result, aYear) / perMillion);
    return ApiComparison{perMillion, load, load <= result.fleet->withinTargets.load};
}

} // namespace scalewright
