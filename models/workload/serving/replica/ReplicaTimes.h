#pragma once

#include "models/workload/serving/replica/ReplicaModel.h"

#include <vector>

namespace scalewright {

/// All that a simulation needs to know of a replica, as a plain value.
struct ReplicaTimes {
    StepCosts costs;
    /// The time of a pass, indexed by the tokens of a language model's step or by the calls in a batch, from zero up to
    /// the most.
    std::vector<Seconds> passes;
    /// The throughput of one replica if latency does not matter.
    double offlineRequestsPerSecond = 0;

    bool operator==(const ReplicaTimes&) const = default;
};

ReplicaTimes languageTimes(const Service& service, const ReplicaModel& replica);

/// Requires a service that has passed checkService. Each time is multiplied by `factor`.
ReplicaTimes batchedTimes(const Service& service, const ServingPlan& plan, double factor = 1);

} // namespace scalewright
