#pragma once

#include "models/demand/service/ServiceResult.h"
#include "models/diagnosis/judge/Study.h"
#include "models/evidence/Results.h"

namespace scalewright {

// What a load generator's report shows about a service.

/// Whether the run reports each latency that has a target, at the service's percentile or above, and within the target.
bool metTargets(const ServingResult& run, const Service& service);

/// The requests a second of the load test. For a closed loop, this is the rate that its clients reach on the fleet.
double testedRate(const ServiceResult& serving);

/// Whether the run put the service's whole peak load on the fleet.
bool carriedPeak(const ServingResult& run, const ServiceResult& serving, const AcceptanceRules& rules);

/// Whether the run had enough requests to show the service's percentile.
bool wasLongEnough(const ServingResult& run, const Service& service);

/// Whether one of the runs that calibrate the service met its targets, on a replica of the fleet's shape and under its
/// share of the peak load. `key` is the option's.
bool isLoadTested(const ServiceResult& serving, const Study& study, const CalibrationKey& key,
                  const ReviewRules& rules);

} // namespace scalewright
