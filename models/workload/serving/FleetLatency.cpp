#include "models/workload/serving/FleetLatency.h"

#include <boost/math/distributions/students_t.hpp>

#include <numeric>

namespace scalewright {
namespace {

constexpr double confidence = 0.95;

/// One seed's mean, its reported percentiles, and the percentile that the service's targets apply to.
using SeedFigures = std::array<double, reportedPercentiles.size() + 2>;

SeedFigures figuresOf(std::vector<double>& samples, double held) {
    SeedFigures figures{};
    if (samples.empty()) {
        return figures;
    }
    const double count = real(std::ssize(samples));
    figures.front() = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
    // Percentiles are by the nearest-rank method. Each selection leaves the larger samples after its place, which is
    // where the next one looks.
    auto placed = samples.begin();
    const auto percentile = [&](double share) {
        const auto place = samples.begin() + static_cast<std::ptrdiff_t>(std::ceil(share * count)) - 1;
        std::nth_element(place >= placed ? placed : samples.begin(), place, samples.end());
        placed = place;
        return *place;
    };
    for (std::size_t index = 0; index < reportedPercentiles.size(); ++index) {
        figures.at(index + 1) = percentile(reportedPercentiles.at(index));
    }
    figures.back() = percentile(held);
    return figures;
}

struct SeedResult {
    ByLatency<SeedFigures> figures;
    double requestsPerSecond = 0;
    double outputTokensPerSecond = 0;
    Count requests = 0;
};

LatencyEstimate estimateOf(const std::vector<SeedResult>& seeds, Latency latency, std::size_t figure) {
    const double count = real(std::ssize(seeds));
    double mean = 0;
    for (const SeedResult& seed : seeds) {
        mean += seed.figures[latency].at(figure) / count;
    }
    double squares = 0;
    for (const SeedResult& seed : seeds) {
        squares += std::pow(seed.figures[latency].at(figure) - mean, 2);
    }
    const double margin = count > 1 ? quantile(boost::math::students_t(count - 1), (1 + confidence) / 2) *
                                          std::sqrt(squares / (count - 1) / count)
                                    : 0;
    return {Seconds(mean), Seconds(std::max(0.0, mean - margin)), Seconds(mean + margin)};
}

std::vector<SeedResult> simulateSeeds(const FleetSetup& setup, const ServingConstants& constants,
                                      const Workers& workers) {
    std::vector<SeedResult> seeds(constants.seeds);
    parallelFor(seeds.size(), workers, [&](std::size_t seed) {
        SimulatedFleet run = simulateFleet(setup, constants, seed, workers.stop);
        seeds[seed] = {
            {}, run.requestsPerSecond, run.outputTokensPerSecond, std::ssize(run.samples[Latency::WholeRequest])};
        for (const Latency latency : allLatencies) {
            seeds[seed].figures[latency] = figuresOf(run.samples[latency], setup.service.percentile);
        }
    });
    return seeds;
}

FleetLatency summaryOf(const std::vector<SeedResult>& seeds, const Service& service, FleetLatency fleet) {
    for (const SeedResult& seed : seeds) {
        fleet.requestsPerSecond += seed.requestsPerSecond / real(std::ssize(seeds));
        fleet.outputTokensPerSecond += seed.outputTokensPerSecond / real(std::ssize(seeds));
        fleet.requests += seed.requests;
    }
    for (const Latency latency : allLatencies) {
        LatencyFigures& figures = fleet.latencies[latency];
        figures.mean = estimateOf(seeds, latency, 0);
        for (std::size_t index = 0; index < reportedPercentiles.size(); ++index) {
            figures.percentiles.at(index) = estimateOf(seeds, latency, index + 1);
        }
        figures.held = estimateOf(seeds, latency, reportedPercentiles.size() + 1);
        if (const Seconds target = targetOf(service, latency); target.value > 0) {
            fleet.worstRatio = std::max(fleet.worstRatio, figures.held.high / target);
        }
    }
    return fleet;
}

} // namespace

Seconds targetOf(const Service& service, Latency latency) {
    const ByLatency<Seconds> targets{{service.firstToken, service.betweenTokens, service.wholeRequest}};
    return service.isLanguage() || latency == Latency::WholeRequest ? targets[latency] : Seconds();
}

FleetLatency measureFleet(const FleetSetup& setup, const ServingConstants& constants, const Workers& workers) {
    const ServiceLoad& load = setup.service.load;
    const double capacity = setup.times.offlineRequestsPerSecond * real(setup.replicas);
    FleetLatency fleet{.replicas = setup.replicas, .load = setup.load};
    if (load.arrivals == Arrivals::ClosedLoop) {
        fleet = summaryOf(simulateSeeds(setup, constants, workers), setup.service, fleet);
        fleet.utilisation = fleet.requestsPerSecond / capacity;
        return fleet;
    }
    fleet.utilisation = load.requestsPerSecond * setup.load / capacity;
    fleet.isOverloaded = fleet.utilisation >= 1;
    return fleet.isOverloaded ? fleet : summaryOf(simulateSeeds(setup, constants, workers), setup.service, fleet);
}

FleetLatency measureAlone(const Service& service, const ReplicaTimes& times, const ServingConstants& constants,
                          const Workers& workers) {

    const FleetSetup setup{
        .service = service, .times = times, .replicas = service.isLanguage() ? 1 : service.fanOut, .isAlone = true};
    return summaryOf(simulateSeeds(setup, constants, workers), service, {.replicas = setup.replicas});
}

} // namespace scalewright
