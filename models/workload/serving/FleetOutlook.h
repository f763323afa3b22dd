#pragma once

#include "models/design/workload/DailyProfile.h"
#include "models/workload/serving/FleetFrontier.h"

namespace scalewright {

/// The 80% range of a replica's times, as factors on the modelled ones.
struct TimeSpread {
    double low = 1;
    double high = 1;

    bool operator==(const TimeSpread&) const = default;
};

/// The fewest replicas for a share of the peak load, without their cover.
struct ReplicasAtLoad {
    double load = 1;
    ReplicaCounts replicas;
};

/// The memory of one replica of a language model.
struct ReplicaMemory {
    Bytes weights;
    Bytes cachePerToken;
    Count cacheTokens = 0;
    Count redundantExperts = 0;
};

/// A sized fleet, and how it performs.
struct FleetOutlook {
    FleetSize size;
    /// Whether nothing was simulated, so that all of it is a first estimate.
    bool isEstimate = false;
    /// The latencies at the peak load: with every replica, and without those on the nodes that are down. The targets
    /// apply to the second.
    FleetLatency whole;
    FleetLatency degraded;

    /// The latencies at the peak load, by ascending number of replicas that generate. Overloaded fleets are left out.
    std::vector<FleetLatency> byReplicas;
    /// The latencies of the whole fleet, by ascending load. Loads that overload it are left out.
    std::vector<FleetLatency> byLoad;
    /// The whole fleet at the largest load that meets the targets, and its throughput if latency does not matter.
    FleetLatency withinTargets;
    double offlineRequestsPerSecond = 0;
    /// Only if the plan sets a number of replicas: the factor on the peak load up to which they meet the targets with
    /// the nodes down.
    std::optional<double> loadWithNodesDown;

    /// The 80% range of a replica's times, and the fewest replicas for the peak at its fast and its slow end. Each
    /// count is empty if no number is enough.
    TimeSpread spread;
    std::optional<ReplicaCounts> atPeakIfFast;
    std::optional<ReplicaCounts> atPeakIfSlow;

    /// By ascending load, up to the peak. Empty if no number is enough for that.
    std::vector<ReplicasAtLoad> sizeByLoad;
    /// The replicas that each hour's load needs, including those that cover for the nodes that are down.
    ByHour<ReplicaCounts> hourlyReplicas{};

    /// For a language model only: its mean request, a replica's memory in each pool, and the derivation of its step.
    RequestSize request;
    std::vector<ReplicaMemory> memory;
    std::vector<FrontierPoint> frontier;
    /// Moving the mean request's KV cache between the pools.
    Bytes handoverSize;
    Seconds handoverTime;
    /// The bytes that one request sends through NICs, its KV cache included.
    Bytes networkBytesPerRequest;
    std::vector<DerivationLine> derivation;

    /// Of the whole fleet at the peak, which must not overload it.
    double outputTokensPerGpu() const {
        return whole.utilisation * offlineRequestsPerSecond * request.outputTokens / real(size.gpus());
    }
};

/// An error message is a sentence, unless the workers were stopped.
Result<FleetOutlook> outlookOfFleet(const ServiceSetup& setup, const ByHour<double>& shares, TimeSpread spread,
                                    const FleetTrialRunner& runner);

} // namespace scalewright
