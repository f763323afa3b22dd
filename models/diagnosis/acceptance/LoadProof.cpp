#include "models/diagnosis/acceptance/LoadProof.h"

#include "models/workload/serving/FleetLatency.h"
#include "models/workload/serving/QueryCount.h"

#include <algorithm>
#include <cmath>

namespace scalewright {

bool metTargets(const ServingResult& run, const Service& service) {
    const ByLatency<const LatencySpread*> spreads{{&run.firstToken, &run.perOutputToken, &run.wholeRequest}};
    return std::ranges::all_of(allLatencies, [&](Latency latency) {
        const auto& percentiles = spreads[latency]->percentiles;
        const auto held = percentiles.lower_bound(100 * service.percentile - 1e-6);
        const Seconds target = targetOf(service, latency);
        return target.value == 0 || (held != percentiles.end() && held->second <= target);
    });
}

double offeredOverServed(const ServingResult& run) {
    // The rate of n Poisson arrivals has a relative deviation of 1 / √n. LoadGen's summary has no count, so 10,000 are
    // assumed.
    constexpr double deviations = 3;
    const double requests = std::max(1.0, run.requests.value_or(1e4));
    const auto& percentiles = run.wholeRequest.percentiles;
    const Seconds longest = percentiles.empty() ? Seconds() : percentiles.rbegin()->second;
    // A run that ends in a long backlog gets no more than this, which is an assumption.
    constexpr double mostForLastAnswer = 0.1;
    const double lastAnswer = longest.value * run.requestsPerSecond.value_or(0) / requests;
    return (1 + deviations / std::sqrt(requests)) / (1 - std::min(lastAnswer, mostForLastAnswer));
}

double testedRate(const ServiceResult& serving) {
    const ServiceLoad& load = serving.service.load;
    return load.arrivals == Arrivals::ClosedLoop ? serving.fleet->degraded.requestsPerSecond : load.requestsPerSecond;
}

bool carriedPeak(const ServingResult& run, const ServiceResult& serving) {
    const Service& service = serving.service;
    if (service.load.arrivals == Arrivals::ClosedLoop && service.isLanguage()) {
        return run.concurrency >= real(service.load.clients);
    }
    return run.requestsPerSecond.value_or(0) * offeredOverServed(run) >= testedRate(serving);
}

bool wasLongEnough(const ServingResult& run, const Service& service) {
    // LoadGen calls a run valid only if it had the least count that it was given.
    return run.requests ? *run.requests >= real(queriesToProve(service.percentile)) : run.isValid == true;
}

} // namespace scalewright
