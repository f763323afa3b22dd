#pragma once

#include "models/design/workload/DailyProfile.h"
#include "models/workload/serving/FleetSizing.h"
#include "models/workload/serving/replica/SteadyState.h"

namespace scalewright {

/// The 80% range of a replica's times, as factors on the modelled ones.
struct TimeSpread {
    double low = 1;
    double high = 1;

    bool operator==(const TimeSpread&) const = default;
};

/// A sized fleet, and how it performs.
struct FleetOutlook {
    FleetSize size;
    /// The latencies at the peak load: with every replica, and without those on the nodes that are down. The targets
    /// apply to the second.
    FleetLatency whole;
    FleetLatency degraded;

    /// The latencies at the peak load, by ascending number of replicas. Overloaded fleets are left out.
    std::vector<FleetLatency> byReplicas;
    /// The latencies of the whole fleet, by ascending load. Loads that overload it are left out.
    std::vector<FleetLatency> byLoad;
    /// The whole fleet at the largest load that meets the targets, and its throughput if latency does not matter.
    FleetLatency withinTargets;
    double offlineRequestsPerSecond = 0;

    /// The 80% range of a replica's times, and the fewest replicas for the peak at its fast and its slow end. Each
    /// count is empty if no number is enough.
    TimeSpread spread;
    std::optional<Count> atPeakIfFast;
    std::optional<Count> atPeakIfSlow;

    /// The replicas that each hour's load needs, including those that cover for the nodes that are down.
    ByHour<Count> hourlyReplicas{};

    /// For a language model only: its mean request, a replica's memory, and the derivation of its step.
    RequestSize request;
    Bytes weights;
    Bytes cachePerToken;
    Count cacheTokens = 0;
    /// The bytes that one request sends through the NICs of all a replica's GPUs.
    Bytes networkBytesPerRequest;
    std::vector<DerivationLine> derivation;
};

/// An error message is a sentence, unless the workers were stopped.
Result<FleetOutlook> outlookOfFleet(const ServiceSetup& setup, const ByHour<double>& shares, TimeSpread spread,
                                    const Workers& workers = {});

} // namespace scalewright
