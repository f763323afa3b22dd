#pragma once

#include "models/core/Result.h"
#include "models/workload/serving/FleetSearch.h"
#include "models/workload/serving/ServiceSetup.h"

namespace scalewright {

/// One shape that was tried for a pool. A prefill or a decode pool is tried alone, as if the other took no time.
struct ShapeTrial {
    Pool pool;
    /// Whether the weights and the longest request fit. If not, nothing more is set.
    bool fits = false;
    /// The worst ratio of a latency to its target, for a request that is alone.
    double aloneRatio = 0;
    /// The fewest replicas that meet the targets with the nodes down. Empty if no number does.
    std::optional<Count> replicas;
    /// Whether that number is from a simulation. Otherwise it is an estimate, and no better than the best shape's.
    bool isSimulated = false;
};

struct FleetSize {
    std::vector<ShapeTrial> trials;
    Pools pools;
    /// The fewest replicas whose offline throughput covers the peak, as a vendor's figure would size the fleet.
    ReplicaCounts byThroughput;
    /// The fewest replicas that meet the targets at the peak. Empty if no number does.
    std::optional<ReplicaCounts> atPeak;
    /// The replicas that are lost if the nodes that may be down are all in that pool.
    ReplicaCounts lost;
    /// The plan's numbers where it sets them. Otherwise they are `lost` plus `atPeak`, or plus `byThroughput` if no
    /// number is enough.
    ReplicaCounts replicas;
    FleetLatency alone;
    /// The best fleet of the other kind, aggregated or not, with its cover. It has no pools if none was found.
    Pools rivalPools;
    ReplicaCounts rivalReplicas;

    /// Of the pool that generates tokens.
    ReplicaShape shape() const { return pools.back().shape; }
    bool isDisaggregated() const { return pools.size() > 1; }
    FleetFootprint footprint() const { return footprintOf(pools, replicas); }
    Count gpus() const { return footprint().gpus; }
    Count nodes() const { return footprint().nodes; }
    ReplicaCounts withCover(const ReplicaCounts& working) const { return addedCounts(working, lost); }
    /// Whether a request misses a target even on an idle replica.
    bool isPastHelp() const { return !alone.passes(); }
};

/// Chooses the pools and shapes that take the fewest nodes, among those that the plan allows, and sizes a fleet of
/// them. The runner must be for the setup's service. An error message is a sentence, unless the workers were stopped.
Result<FleetSize> sizeFleet(const ServiceSetup& setup, const FleetTrialRunner& runner);

/// The plan with this fleet's pools, shapes and replicas set in it.
ServingPlan planOf(const FleetSize& size, ServingPlan plan);

} // namespace scalewright
