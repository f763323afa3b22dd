#pragma once

#include "models/design/cluster/Cluster.h"
#include "models/workload/serving/FleetTester.h"

#include <optional>

namespace scalewright {

/// What tries the fleets of one sizing. The tester must outlive it.
struct FleetTrialRunner {
    const FleetTester& tester;
    Workers workers;
    /// No trial gets more than this. With an estimate, the whole sizing takes milliseconds.
    Effort most = Effort::AllSeeds;

    FleetLatency measure(const FleetTrial& trial, Effort effort) const {
        return tester.measure(trial, std::min(effort, most), workers);
    }
    bool passes(const FleetTrial& trial, Effort effort) const {
        return tester.passes(trial, std::min(effort, most), workers);
    }
};

/// Finds how many replicas of given pools a load needs, and how much load they can take. It assumes that if a number of
/// replicas passes, every larger one does. Its arguments must outlive it.
class FleetSearch {
public:
    FleetSearch(const FleetTrialRunner& runner, const FleetTimes& times) : m_runner(runner), m_times(times) {}

    /// The fewest replicas whose offline throughput covers the load. Each is 1 for a closed loop.
    ReplicaCounts byThroughput(double load = 1) const;

    /// Numbers that meet the targets, of which none can be lowered. The search starts from the guess. Empty if none up
    /// to `most` in each pool do.
    std::optional<ReplicaCounts> fewest(ReplicaCounts guess, Effort effort, double load = 1,
                                        Count most = maxGpus) const;

    /// The largest factor on the peak load at which the replicas meet the targets, to within `precision` of their
    /// capacity. Zero if there is none.
    double largestLoad(const ReplicaCounts& replicas, bool passesAtPeak, Effort effort, double precision) const;

private:
    const FleetTrialRunner& m_runner;
    const FleetTimes& m_times;
};

} // namespace scalewright
