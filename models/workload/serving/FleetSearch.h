#pragma once

#include "models/workload/serving/FleetLatency.h"

#include <map>
#include <mutex>
#include <optional>

namespace scalewright {

/// Finds how many identical replicas a load needs, and how much load they can take. Its arguments must outlive it.
/// Threads may share it.
class FleetSearch {
public:
    FleetSearch(const Service& service, const ReplicaTimes& times, Dispatch dispatch, const ServingConstants& constants,
                Workers workers);

    /// measure() simulates all the seeds, and caches its result. sketch() simulates only the first.
    FleetLatency measure(Count replicas, double load = 1) const;
    FleetLatency sketch(Count replicas, double load = 1) const;

    /// The fewest replicas whose offline throughput covers the load. It is 1 for a closed loop.
    Count byThroughput(double load = 1) const;

    /// The fewest replicas, up to `most`, that meet the targets in the first seed. The search starts from the guess.
    std::optional<Count> sketchFewest(Count most, Count guess = 0, double load = 1) const;
    /// The fewest replicas that meet the targets at the slow end of the confidence intervals.
    std::optional<Count> fewest(Count most, Count guess, double load = 1) const;

    /// The largest factor on the peak load at which the replicas meet the targets, to within `loadPrecision` of their
    /// capacity. Zero if there is none. `atPeak` is their result at the peak itself.
    double largestLoad(Count replicas, const FleetLatency& atPeak) const;

private:
    const Service& m_service;
    const ReplicaTimes& m_times;
    Dispatch m_dispatch;
    const ServingConstants& m_constants;
    ServingConstants m_oneSeed;
    Workers m_workers;
    mutable std::mutex m_mutex;
    mutable std::map<std::pair<Count, double>, FleetLatency> m_measured;
};

} // namespace scalewright
