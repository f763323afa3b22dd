#pragma once

#include "models/design/workload/DailyProfile.h"
#include "models/workload/serving/FleetSizing.h"
#include "models/workload/serving/replica/SteadyState.h"

namespace scalewright {

/// Factors on a replica's modelled times, between which four measurements in five are expected.
struct TimeSpread {
    double low = 1;
    double high = 1;

    bool operator==(const TimeSpread&) const = default;
};

/// A sized fleet, and how it fares.
struct FleetOutlook {
    FleetSize size;
    /// At the peak: with every replica, and without those of the nodes that are down. The targets hold for the second.
    FleetLatency whole;
    FleetLatency degraded;

    /// At the peak, ascending. None is overloaded.
    std::vector<FleetLatency> byReplicas;
    /// Of the whole fleet, ascending. None is overloaded.
    std::vector<FleetLatency> byLoad;
    /// Of the whole fleet: the most that it answers within the targets, and whatever the latency.
    FleetLatency withinTargets;
    double offlineRequestsPerSecond = 0;

    /// The fewest at the peak, if replicas were as fast as the fast end of their 80% range, and as slow as the slow
    /// end. Each is empty if no number would do.
    TimeSpread spread;
    std::optional<Count> atPeakIfFast;
    std::optional<Count> atPeakIfSlow;

    /// Those that each hour's load needs, with the cover for the nodes that are down.
    ByHour<Count> hourlyReplicas{};

    /// Of a language model: its mean request, a replica's memory, and the arithmetic of its step.
    RequestSize request;
    Bytes weights;
    Bytes cachePerToken;
    Count cacheTokens = 0;
    /// Through the NICs of all a replica's GPUs, for one request.
    Bytes networkBytesPerRequest;
    std::vector<DerivationLine> derivation;
};

/// An error is a sentence, unless it was stopped.
Result<FleetOutlook> outlookOfFleet(const ServiceSetup& setup, const ByHour<double>& shares, TimeSpread spread,
                                    const Workers& workers = {});

} // namespace scalewright
