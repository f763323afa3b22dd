#include "models/diagnosis/acceptance/LoadProof.h"

#include "models/workload/serving/FleetLatency.h"
#include "models/workload/serving/QueryCount.h"

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

/// The most that a run's offered load can have been, over the throughput that it reports. The throughput is always
/// lower, since the clock runs until the last request is answered, and the count of random arrivals varies.
double offeredOverServed(const ServingResult& run, const AcceptanceRules& rules) {
    // The rate of n Poisson arrivals has a relative deviation of 1 / √n. LoadGen's summary does not give n.
    const double requests = std::max(1.0, run.requests.value_or(rules.assumedRequests));
    const auto& percentiles = run.wholeRequest.percentiles;
    const Seconds longest = percentiles.empty() ? Seconds() : percentiles.rbegin()->second;
    // The allowance for the last answer is capped, or a run that ends in a long backlog would pass.
    const double lastAnswer = longest.value * run.requestsPerSecond.value_or(0) / requests;
    return (1 + rules.arrivalDeviations / std::sqrt(requests)) / (1 - std::min(lastAnswer, rules.mostForLastAnswer));
}

/// A load generator's arrivals are taken to be Poisson, which proves nothing about bursts.
bool provesService(const MeasuredServing& measured, const ServingResult& run, const ServiceResult& serving,
                   const ReviewRules& rules) {
    const double likeLengths = rules.decision.likeLengths;
    const Service& service = serving.service;
    const FleetOutlook& fleet = *serving.fleet;
    if (!std::ranges::equal(measured.pools, fleet.size.pools, {}, &Pool::shape, &Pool::shape)) {
        return false;
    }
    // The fleet is at least this many times what was measured, in every pool.
    double copies = std::numeric_limits<double>::infinity();
    for (std::size_t pool = 0; pool < measured.pools.size(); ++pool) {
        copies = std::min(copies, real(fleet.degraded.replicas[pool]) / real(measured.replicas[pool]));
    }
    const bool isLikeLoad = (service.load.arrivals == Arrivals::Poisson || service.load.arrivals == Arrivals::Even) &&
                            measured.openRequestsPerSecond * offeredOverServed(run, rules.acceptance) * copies >=
                                service.load.requestsPerSecond &&
                            measured.size.promptTokens * (1 + likeLengths) >= fleet.request.promptTokens &&
                            measured.size.outputTokens * (1 + likeLengths) >= fleet.request.outputTokens;
    return isLikeLoad && run.requests >= real(queriesToProve(service.percentile)) && metTargets(run, service);
}

} // namespace

bool metTargets(const ServingResult& run, const Service& service) {
    const ByLatency<const LatencySpread*> spreads{{&run.firstToken, &run.perOutputToken, &run.wholeRequest}};
    return std::ranges::all_of(allLatencies, [&](Latency latency) {
        const auto& percentiles = spreads[latency]->percentiles;
        const auto held = percentiles.lower_bound(100 * service.percentile - 1e-6);
        const Seconds target = targetOf(service, latency);
        return target.value == 0 || (held != percentiles.end() && held->second <= target);
    });
}

double testedRate(const ServiceResult& serving) {
    const ServiceLoad& load = serving.heldService().load;
    const double grown = peakLoadOf(serving.heldService()) / peakLoadOf(serving.service);
    return load.arrivals == Arrivals::ClosedLoop ? serving.fleet->degraded.requestsPerSecond * grown
                                                 : load.requestsPerSecond;
}

bool carriedPeak(const ServingResult& run, const ServiceResult& serving, const AcceptanceRules& rules) {
    const Service& service = serving.heldService();
    if (service.load.arrivals == Arrivals::ClosedLoop && service.isLanguage()) {
        return run.concurrency >= real(service.load.clients);
    }
    return run.requestsPerSecond.value_or(0) * offeredOverServed(run, rules) >= testedRate(serving);
}

bool wasLongEnough(const ServingResult& run, const Service& service) {
    // LoadGen calls a run valid only if it had the least count that it was given.
    return run.requests ? *run.requests >= real(queriesToProve(service.percentile)) : run.isValid == true;
}

bool isLoadTested(const ServiceResult& serving, const Study& study, const CalibrationKey& key,
                  const ReviewRules& rules) {
    const ServingCalibration* calibration = study.serving.find(key);
    return calibration != nullptr && std::ranges::any_of(calibration->runs, [&](const MeasuredServing& measured) {
               return provesService(measured, study.results[measured.result]->measured<ServingResult>(), serving,
                                    rules);
           });
}

} // namespace scalewright
