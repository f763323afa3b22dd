#pragma once

#include "models/core/ParallelFor.h"
#include "models/workload/serving/FleetSimulation.h"

namespace scalewright {

inline constexpr std::array reportedPercentiles{0.5, 0.95, 0.99, 0.999};

/// The mean over the seeds, and its 95% confidence interval by Student's t. With one seed the three are the same.
struct LatencyEstimate {
    Seconds value;
    Seconds low;
    Seconds high;
};

struct LatencyFigures {
    LatencyEstimate mean;
    /// Parallel to reportedPercentiles.
    std::array<LatencyEstimate, reportedPercentiles.size()> percentiles{};
    /// The latency at the percentile that the service's targets apply to.
    LatencyEstimate held;
};

/// The latencies and the throughput of a fleet under one load.
struct FleetLatency {
    Count replicas = 0;
    /// A factor on the service's peak.
    double load = 1;
    /// The arrival rate divided by the fleet's offline throughput.
    double utilisation = 0;
    /// An overloaded fleet's queues grow without end, so it is not simulated.
    bool isOverloaded = false;
    ByLatency<LatencyFigures> latencies;
    double requestsPerSecond = 0;
    double outputTokensPerSecond = 0;
    /// The number of requests that were measured, over all seeds.
    Count requests = 0;
    /// The largest ratio of a latency to its target, taken at the slow end of its confidence interval.
    double worstRatio = 0;

    bool passes() const { return !isOverloaded && worstRatio <= 1; }
};

/// Zero if the service sets none.
Seconds targetOf(const Service& service, Latency latency);

/// Simulates the fleet once for each seed. The result does not depend on the number of threads, and is meaningless if
/// the workers were stopped.
FleetLatency measureFleet(const FleetSetup& setup, const ServingConstants& constants, const Workers& workers = {});

/// Like measureFleet, for requests that each have the fleet to themselves. No number of replicas does better.
FleetLatency measureAlone(const Service& service, const ReplicaTimes& times, const ServingConstants& constants,
                          const Workers& workers = {});

} // namespace scalewright
