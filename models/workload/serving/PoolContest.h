#pragma once

#include "models/workload/serving/FleetSizing.h"

namespace scalewright {

/// The shapes that compete for one pool. Each is estimated, and then simulated only as far as it takes to show that it
/// does not beat the leader. The setup and the runner must outlive it.
class PoolContest {
public:
    struct Entry {
        Pool pool;
        /// Without the cover for the nodes that are down.
        Count replicas = 0;
    };

    PoolContest(const ServiceSetup& setup, const FleetTrialRunner& runner, PoolRole role,
                std::span<const ReplicaShape> shapes);

    bool hasShapeThatFits() const { return !m_candidates.empty(); }

    /// The shape that takes the fewest GPUs with this effort, if any takes fewer than `toBeat`. An aggregated pool is
    /// judged by its whole nodes first.
    std::optional<Entry> leader(Effort effort, std::optional<FleetFootprint> toBeat = {});

    /// The shape on which a lone request is fastest. Requires one that fits.
    Pool nearest() const;

    /// What is known of each shape, from the smallest up.
    std::vector<ShapeTrial> trials() const;

private:
    struct Candidate {
        std::size_t trial = 0;
        FleetTimes times;
        /// The replicas by the estimate, and by the latest simulation. Each is zero if there is none.
        Count estimated = 0;
        Count simulated = 0;
        /// No number up to this is enough.
        Count tooFew = 0;
    };

    const Pool& poolOf(const Candidate& candidate) const { return m_trials[candidate.trial].pool; }
    FleetFootprint footprintWith(const Candidate& candidate, Count replicas) const;
    Count mostToBeat(const Candidate& candidate, const FleetFootprint& best) const;
    /// The simulation's replicas if there are any, or else the estimate's, times the factor that it has proved off by.
    Count guessFor(const Candidate& candidate) const;
    bool isWorthTrying(const Candidate& candidate, const FleetFootprint& best) const;

    const ServiceSetup& m_setup;
    const FleetTrialRunner& m_runner;
    std::vector<ShapeTrial> m_trials;
    /// Those that fit, with the most promising first.
    std::vector<Candidate> m_candidates;
    double m_overEstimate = 1;
};

} // namespace scalewright
