#pragma once

#include "models/workload/serving/replica/ReplicaModel.h"

#include <vector>

namespace scalewright {

/// All that a simulation needs to know of a replica, as a plain value.
struct ReplicaTimes {
    StepCosts costs;
    /// By the tokens of a language model's step, or by the calls in a batch, from none up to the most.
    std::vector<Seconds> passes;
    /// What one replica answers at most, whatever the latency.
    double offlineRequestsPerSecond = 0;

    bool operator==(const ReplicaTimes&) const = default;
};

ReplicaTimes languageTimes(const Service& service, const ReplicaModel& replica);

/// The service has no fault. `factor` is on each time.
ReplicaTimes batchedTimes(const Service& service, const ServingPlan& plan, double factor = 1);

} // namespace scalewright
