#include "models/workload/serving/FleetSearch.h"

#include <cmath>

namespace scalewright {
namespace {

/// A closed loop is tried with up to this many times its clients.
constexpr double mostClientsFactor = 64;

/// Moves away from the guess in doubling strides, and then bisects. It assumes that if a count passes, every larger
/// count does.
template <class Passes>
std::optional<Count> fewestPassing(Count least, Count most, Count guess, Count stride, Passes passes) {
    if (least > most) {
        return std::nullopt;
    }
    Count failing = least - 1;
    Count passing = most + 1;
    for (Count next = std::clamp(guess, least, most); passing - failing > 1; stride *= 2) {
        const bool isEnough = passes(next);
        (isEnough ? passing : failing) = next;
        if (failing >= least && passing <= most) {
            next = (failing + passing) / 2;
        } else {
            next = std::clamp(isEnough ? next - stride : next + stride, least, most);
        }
    }
    return passing <= most ? std::optional(passing) : std::nullopt;
}

} // namespace

FleetSearch::FleetSearch(const Service& service, const ReplicaTimes& times, Dispatch dispatch,
                         const ServingConstants& constants, Workers workers)
    : m_service(service), m_times(times), m_dispatch(dispatch), m_constants(constants), m_oneSeed(constants),
      m_workers(std::move(workers)) {
    m_oneSeed.seeds = 1;
}

FleetLatency FleetSearch::measure(Count replicas, double load) const {
    if (const std::scoped_lock lock(m_mutex); m_measured.contains({replicas, load})) {
        return m_measured.at({replicas, load});
    }
    const FleetLatency fleet = measureFleet({m_service, m_times, m_dispatch, replicas, load}, m_constants, m_workers);
    const std::scoped_lock lock(m_mutex);
    return m_measured[{replicas, load}] = fleet;
}

FleetLatency FleetSearch::sketch(Count replicas, double load) const {
    return measureFleet({m_service, m_times, m_dispatch, replicas, load}, m_oneSeed, m_workers);
}

Count FleetSearch::byThroughput(double load) const {
    if (m_service.load.arrivals == Arrivals::ClosedLoop) {
        return 1;
    }
    return static_cast<Count>(
               std::min(1e12, m_service.load.requestsPerSecond * load / m_times.offlineRequestsPerSecond)) +
           1;
}

std::optional<Count> FleetSearch::sketchFewest(Count most, Count guess, double load) const {
    const Count least = byThroughput(load);
    const Count start = guess > 0 ? guess : 2 * least;
    return fewestPassing(least, most, start, 1 + start / (guess > 0 ? 16 : 4),
                         [&](Count replicas) { return sketch(replicas, load).passes(); });
}

std::optional<Count> FleetSearch::fewest(Count most, Count guess, double load) const {
    return fewestPassing(byThroughput(load), most, guess, 1 + guess / 64,
                         [&](Count replicas) { return measure(replicas, load).passes(); });
}

double FleetSearch::largestLoad(Count replicas, const FleetLatency& atPeak) const {
    const bool isClosedLoop = m_service.load.arrivals == Arrivals::ClosedLoop;
    double passing = atPeak.passes() ? 1 : 0;
    double failing =
        isClosedLoop ? 2 : m_times.offlineRequestsPerSecond * real(replicas) / m_service.load.requestsPerSecond;
    failing = atPeak.passes() ? failing : std::min(1.0, failing);
    while (isClosedLoop && passing > 0 && failing < mostClientsFactor && measure(replicas, failing).passes()) {
        passing = failing;
        failing *= 2;
    }
    for (const double step = failing * m_constants.fleet.loadPrecision; failing - passing > step;) {
        const double middle = (passing + failing) / 2;
        (measure(replicas, middle).passes() ? passing : failing) = middle;
    }
    return passing;
}

} // namespace scalewright
