#pragma once

#include "models/workload/serving/replica/ReplicaTimes.h"

#include <array>
#include <stop_token>

namespace scalewright {

enum class Latency { FirstToken, BetweenTokens, WholeRequest };

inline constexpr std::array allLatencies{Latency::FirstToken, Latency::BetweenTokens, Latency::WholeRequest};

/// One value for each kind of latency.
template <class T>
struct ByLatency {
    std::array<T, allLatencies.size()> items{};

    T& operator[](Latency latency) { return items.at(static_cast<std::size_t>(latency)); }
    const T& operator[](Latency latency) const { return items.at(static_cast<std::size_t>(latency)); }
};

/// Identical replicas behind one router. What it refers to must outlive it, and the service must have passed
/// checkService.
struct FleetSetup {
    const Service& service;
    const ReplicaTimes& times;
    Dispatch dispatch = Dispatch::LeastLoaded;
    Count replicas = 1;
    /// A factor on the service's requests a second, or on its clients.
    double load = 1;
    /// If set, each request arrives only when the one before it has been answered.
    bool isAlone = false;
};

struct SimulatedFleet {
    /// In seconds, for each measured request. A batched service has only whole requests, and a request of one token has
    /// no time between tokens.
    ByLatency<std::vector<double>> samples;
    /// The throughput of the whole fleet while the measured requests arrived.
    double requestsPerSecond = 0;
    double outputTokensPerSecond = 0;
};

/// Warms the fleet up, and then measures at least `constants.requests`, over whole cycles of the load. Requests keep
/// coming until the measured ones are answered. The result means nothing once it is stopped.
SimulatedFleet simulateFleet(const FleetSetup& setup, const ServingConstants& constants, std::uint64_t seed,
                             const std::stop_token& stop = {});

} // namespace scalewright
