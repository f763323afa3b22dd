#pragma once

#include "models/demand/service/ServiceResult.h"
#include "models/evidence/Results.h"

// What a load generator's report proves of a service.

namespace scalewright {

/// Whether it reports each latency that has a target, at the service's percentile or above, and within the target.
bool metTargets(const ServingResult& run, const Service& service);

/// The most that its offered load can have been, over the throughput that it reports. The throughput is always lower,
/// since the clock runs until the last request is answered, and the count of random arrivals varies.
double offeredOverServed(const ServingResult& run);

/// The requests a second of the load test. For a closed loop, they are what its clients reach on the fleet.
double testedRate(const ServiceResult& serving);

/// Whether it put the service's whole peak load on the fleet.
bool carriedPeak(const ServingResult& run, const ServiceResult& serving);

/// Whether it had enough requests to show the service's percentile.
bool wasLongEnough(const ServingResult& run, const Service& service);

} // namespace scalewright
