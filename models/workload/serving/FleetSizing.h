#pragma once

#include "models/core/Result.h"
#include "models/workload/serving/FleetSearch.h"

namespace scalewright {

/// A service, and what may run it. What it refers to must outlive it, and the service has no fault.
struct ServiceSetup {
    const Service& service;
    const ServingPlan& plan;
    /// Only a language model reads it.
    const EngineProfile& engine;
    const Profile& profile;
    /// No replica is larger than this.
    const FabricModel& fabric;
    ServingCorrection correction;

    ReplicaSetup replica(ReplicaShape shape) const {
        return {service.model, plan, shape, engine, profile, fabric, correction};
    }
    ReplicaTimes timesOf(ReplicaShape shape) const;
};

/// How replicas of one shape lie on nodes.
struct ReplicaPacking {
    Count gpus = 1;
    Count gpusPerNode = 1;

    Count perNode() const { return std::max<Count>(1, gpusPerNode / gpus); }
    Count nodesFor(Count replicas) const {
        return divideRoundingUp(replicas, perNode()) * divideRoundingUp(gpus, gpusPerNode);
    }
    /// At worst.
    Count lostWith(Count nodesDown) const { return nodesDown * perNode(); }
};

/// One shape that was tried, in one seed.
struct ShapeTrial {
    ReplicaShape shape;
    /// Whether the weights and the longest request fit. If not, nothing more is set.
    bool fits = false;
    /// Of a request that is alone: its worst percentile over its target.
    double aloneRatio = 0;
    /// The fewest that meet the targets with the nodes down. Empty if no number does.
    std::optional<Count> replicas;
};

struct FleetSize {
    std::vector<ShapeTrial> trials;
    ReplicaShape shape;
    ReplicaPacking packing;
    /// The fewest whose offline throughput covers the peak, as a vendor's figure would size it.
    Count byThroughput = 1;
    /// The fewest that meet the targets at the peak. Empty if no number does.
    std::optional<Count> atPeak;
    /// Those that go with the nodes that may be down.
    Count lost = 0;
    /// The plan's; or else those at the peak, or by throughput if no number is enough, and the lost ones.
    Count replicas = 1;
    FleetLatency alone;

    Count gpus() const { return replicas * shape.gpus(); }
    Count nodes() const { return packing.nodesFor(replicas); }
    /// Whether a request misses a target even on an idle replica.
    bool isPastHelp() const { return !alone.passes(); }
};

/// Chooses the shape that needs the fewest GPUs, among those that the plan allows, and sizes a fleet of it. An error
/// is a sentence, unless it was stopped.
Result<FleetSize> sizeFleet(const ServiceSetup& setup, const Workers& workers = {});

/// The most replicas of a shape that any cluster can have.
inline Count mostReplicasOf(ReplicaShape shape) {
    return maxGpus / shape.gpus();
}

} // namespace scalewright
