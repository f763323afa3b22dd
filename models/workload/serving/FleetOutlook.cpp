#include "models/workload/serving/FleetOutlook.h"

#include "models/workload/serving/replica/RequestStream.h"

#include <functional>
#include <map>
#include <set>

namespace scalewright {
namespace {

/// The curves pass through these factors on the replicas that the peak needs, and on the load that the fleet takes.
constexpr std::array replicaFactors{0.8, 0.9, 1.4};
constexpr std::array loadFactors{0.3, 0.7, 1.1, 1.2};

template <class Key, class Measure>
std::vector<FleetLatency> curveThrough(const std::set<Key>& keys, Measure measure) {
    std::vector<FleetLatency> curve;
    for (const Key key : keys) {
        if (const FleetLatency point = key > 0 ? measure(key) : FleetLatency{.isOverloaded = true};
            !point.isOverloaded) {
            curve.push_back(point);
        }
    }
    return curve;
}

void addReplicaCurve(FleetOutlook& outlook, const FleetSearch& search) {
    const FleetSize& size = outlook.size;
    const Count needed = size.atPeak.value_or(2 * size.byThroughput);
    std::set<Count> counts{size.byThroughput, needed - 1, needed, needed + 1, size.replicas, size.replicas - size.lost};
    for (const double factor : replicaFactors) {
        counts.insert(std::llround(factor * real(needed)));
    }
    outlook.byReplicas = curveThrough(counts, [&](Count replicas) { return search.measure(replicas); });
    outlook.degraded =
        size.replicas > size.lost ? search.measure(size.replicas - size.lost) : FleetLatency{.isOverloaded = true};
}

void addLoadCurve(FleetOutlook& outlook, const FleetSearch& search) {
    const Count replicas = outlook.size.replicas;
    const double largest = outlook.size.isPastHelp() ? 0 : search.largestLoad(replicas, outlook.whole);
    std::set<double> loads{1, largest};
    for (const double factor : loadFactors) {
        loads.insert(factor * (largest > 0 ? largest : 1));
    }
    outlook.byLoad = curveThrough(loads, [&](double load) { return search.measure(replicas, load); });
    const auto within = std::ranges::find(outlook.byLoad, largest, &FleetLatency::load);
    outlook.withinTargets = within == outlook.byLoad.end() ? FleetLatency{.replicas = replicas, .load = 0} : *within;
}

/// The size is found with one seed, and then shifted by the difference that using all the seeds made to the size of the
/// fleet itself.
std::optional<Count> atPeakWith(ServiceSetup setup, double factor, const FleetSize& size, const Workers& workers) {
    if (!size.atPeak || size.alone.worstRatio * factor > 1) {
        return std::nullopt;
    }
    setup.correction.whole *= factor;
    const ReplicaTimes times = setup.timesOf(size.shape);
    const Count sketched = *std::ranges::find(size.trials, size.shape, &ShapeTrial::shape)->replicas - size.lost;
    const auto fewest =
        FleetSearch(setup.service, times, setup.plan.dispatch, setup.profile.serving, workers)
            .sketchFewest(mostReplicasOf(size.shape), std::llround(std::ceil(real(sketched) * factor * factor)));
    return fewest ? std::optional(std::max<Count>(1, *fewest + *size.atPeak - sketched)) : std::nullopt;
}

void addRangeOfSize(FleetOutlook& outlook, const ServiceSetup& setup, const Workers& workers) {
    if (const std::optional<Count> atPeak = outlook.size.atPeak) {
        outlook.atPeakIfFast =
            std::min(*atPeak, atPeakWith(setup, outlook.spread.low, outlook.size, workers).value_or(*atPeak));
        const std::optional<Count> ifSlow = atPeakWith(setup, outlook.spread.high, outlook.size, workers);
        outlook.atPeakIfSlow = ifSlow ? std::max(ifSlow, atPeak) : ifSlow;
    }
}

void addHourlyReplicas(FleetOutlook& outlook, const FleetSearch& search, const ByHour<double>& shares) {
    const FleetSize& size = outlook.size;
    std::map<double, Count> known{{0, 0}, {1, size.replicas}};
    for (std::size_t at = 0; at < hoursInDay; ++at) {
        const double share = shares.at(at);
        if (!known.contains(share)) {
            const Count most = size.replicas - size.lost;
            const auto fewest =
                size.atPeak ? search.sketchFewest(most, std::llround(std::ceil(real(*size.atPeak) * share)), share)
                            : std::nullopt;
            known[share] = fewest.value_or(most) + size.lost;
        }
        outlook.hourlyReplicas.at(at) = known[share];
    }
}

void describeReplica(FleetOutlook& outlook, const ServiceSetup& setup) {
    const Derivation derivation(outlook.derivation);
    const ReplicaModel replica(setup.replica(outlook.size.shape), derivation.about("One replica"));
    const RequestSize& request = outlook.request = meanRequestOf(setup.service);
    outlook.weights = replica.weights();
    outlook.cachePerToken = replica.cachePerToken();
    outlook.cacheTokens = replica.costs().cacheTokens;
    const double newTokens = request.promptTokens * (1 - request.prefixHitRate);
    outlook.networkBytesPerRequest =
        replica.networkBytesPerToken() * real(outlook.size.shape.gpus()) * (newTokens + request.outputTokens);

    const Derivation decoding = derivation.about("A lone token");
    replica.pass(1, decoding);
    decoding.note("its step", "those + elementwise + overheads + a generated token + its cached ones",
                  replica.step(1, request.promptTokens));
    const Derivation prefilling = derivation.about("The mean prompt");
    replica.pass(prefilling.note("new tokens", "the prompt's × (1 − prefix hit rate)", newTokens), prefilling);
    prefilling.note("its step", "those + elementwise + overheads + attention",
                    replica.step(0, 0, newTokens, promptPairs(request.promptTokens - newTokens, newTokens)));
}

void noteSizing(FleetOutlook& outlook, const ReplicaTimes& times) {
    const FleetSize& size = outlook.size;
    const Derivation derivation = Derivation(outlook.derivation).about("The fleet");
    derivation.note("a replica offline", "requests a second, at the largest batch", times.offlineRequestsPerSecond);
    derivation.note("by throughput", "the peak's requests a second / that, rounded up", real(size.byThroughput));
    if (size.atPeak) {
        derivation.note("at the peak", "the fewest that meet the targets in the simulation", real(*size.atPeak));
    }
    derivation.note("lost", "nodes down × replicas a node", real(size.lost));
    derivation.note("replicas", "as set, or else those at the peak + those lost", real(size.replicas));
}

} // namespace

Result<FleetOutlook> outlookOfFleet(const ServiceSetup& setup, const ByHour<double>& shares, TimeSpread spread,
                                    const Workers& workers) {
    auto size = sizeFleet(setup, workers);
    if (!size) {
        return passOn(size);
    }
    FleetOutlook outlook{.size = std::move(*size), .spread = spread};
    const ReplicaTimes times = setup.timesOf(outlook.size.shape);
    const FleetSearch search(setup.service, times, setup.plan.dispatch, setup.profile.serving, workers);
    outlook.offlineRequestsPerSecond = times.offlineRequestsPerSecond * real(outlook.size.replicas);
    outlook.whole = search.measure(outlook.size.replicas);
    // Each part writes only its own members. Run together, they fill the cores that the seeds of one part would leave
    // idle.
    const auto parts = std::to_array<std::function<void()>>(
        {[&] { addHourlyReplicas(outlook, search, shares); }, [&] { addRangeOfSize(outlook, setup, workers); },
         [&] { addLoadCurve(outlook, search); }, [&] { addReplicaCurve(outlook, search); }});
    parallelFor(parts.size(), workers, [&](std::size_t part) { parts.at(part)(); });
    if (setup.service.isLanguage()) {
        describeReplica(outlook, setup);
    }
    noteSizing(outlook, times);
    return workers.stop.stop_requested() ? cancelled() : Result<FleetOutlook>(std::move(outlook));
}

} // namespace scalewright
