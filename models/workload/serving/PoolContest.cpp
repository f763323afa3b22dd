#include "models/workload/serving/PoolContest.h"

namespace scalewright {
namespace {

/// A pool that stands alone must still keep up with its side of the handover. The other side is taken to be like it.
FleetTimes timesAlone(const ReplicaModel& replica, const RequestSize& request) {
    FleetTimes times{{languageTimes(replica, request)}};
    if (replica.setup().role != PoolRole::Aggregated) {
        times.handover = handoverBetween(replica, replica);
    }
    return times;
}

} // namespace

PoolContest::PoolContest(const ServiceSetup& setup, const FleetTrialRunner& runner, PoolRole role,
                         std::span<const ReplicaShape> shapes)
    : m_setup(setup), m_runner(runner) {
    const Service& service = setup.service();
    const double longest = service.isLanguage() ? real(longestRequestOf(service)) : 0;
    for (const ReplicaShape shape : shapes) {
        ShapeTrial& trial = m_trials.emplace_back(ShapeTrial{setup.poolOf(role, shape)});
        Candidate candidate{m_trials.size() - 1};
        if (!service.isLanguage()) {
            candidate.times = setup.timesOf({trial.pool});
        } else if (const ReplicaModel replica(setup.replica(shape, role)); replica.holds(longest)) {
            candidate.times = timesAlone(replica, setup.request());
        } else {
            continue;
        }
        trial.fits = true;
        const ReplicaCounts forOne{service.isLanguage() ? 1 : service.fanOut};
        trial.aloneRatio = runner.measure({candidate.times, forOne, 1, true}, Effort::Estimate).worstRatio;
        if (const FleetSearch search(runner, candidate.times); trial.aloneRatio <= 1) {
            const Count least = search.byThroughput().front();
            const auto fewest = search.fewest({least + least / 2}, Effort::Estimate, 1, maxGpus / shape.gpus());
            candidate.estimated = fewest ? fewest->front() : 0;
        }
        m_candidates.push_back(std::move(candidate));
    }
    std::ranges::stable_sort(m_candidates, {}, [&](const Candidate& each) {
        const double aloneRatio = m_trials[each.trial].aloneRatio;
        return std::pair(each.estimated == 0 ? aloneRatio : 0, footprintWith(each, each.estimated).gpus);
    });
}

FleetFootprint PoolContest::footprintWith(const Candidate& candidate, Count replicas) const {
    const Pool& pool = poolOf(candidate);
    const Count covered = replicas + pool.lostWith(m_setup.service().nodesDown);
    const Count gpus = covered * pool.shape.gpus();
    return pool.role == PoolRole::Aggregated ? footprintOf({pool}, {covered}) : FleetFootprint{gpus, gpus};
}

Count PoolContest::mostToBeat(const Candidate& candidate, const FleetFootprint& best) const {
    Count low = 0;
    for (Count high = best.nodeGpus / poolOf(candidate).shape.gpus() + 1; high - low > 1;) {
        const Count middle = (low + high) / 2;
        (footprintWith(candidate, middle).isSmallerThan(best) ? low : high) = middle;
    }
    return low;
}

Count PoolContest::guessFor(const Candidate& candidate) const {
    if (candidate.simulated > 0) {
        return candidate.simulated;
    }
    return candidate.estimated > 0 ? std::max<Count>(1, std::llround(real(candidate.estimated) * m_overEstimate))
                                   : 4 * FleetSearch(m_runner, candidate.times).byThroughput().front();
}

bool PoolContest::isWorthTrying(const Candidate& candidate, const FleetFootprint& best) const {
    const double fewest = real(guessFor(candidate)) / m_setup.profile().serving.fleet.rivalMargin;
    return candidate.estimated > 0 && fewest <= real(mostToBeat(candidate, best));
}

std::optional<PoolContest::Entry> PoolContest::leader(Effort effort, std::optional<FleetFootprint> toBeat) {
    // If this many of the most promising shapes meet the targets in no number, the rest are not tried.
    constexpr Count mostFailures = 3;
    auto leading = m_candidates.end();
    Count failures = 0;
    for (auto candidate = m_candidates.begin(); candidate != m_candidates.end(); ++candidate) {
        const bool isTried = toBeat ? isWorthTrying(*candidate, *toBeat) : failures++ < mostFailures;
        if (!isTried || m_trials[candidate->trial].aloneRatio > 1) {
            continue;
        }
        const Count most = toBeat ? mostToBeat(*candidate, *toBeat) : maxGpus / poolOf(*candidate).shape.gpus();
        // A rival usually fails, and one trial at the most that would win shows that.
        const bool isOut = toBeat && !m_runner.passes({candidate->times, {most}}, std::min(effort, Effort::FirstSeed));
        const auto fewest =
            isOut ? std::nullopt
                  : FleetSearch(m_runner, candidate->times).fewest({guessFor(*candidate)}, effort, 1, most);
        if (!fewest) {
            candidate->tooFew = std::max(candidate->tooFew, most);
            continue;
        }
        candidate->simulated = fewest->front();
        m_overEstimate = candidate->estimated > 0 ? real(candidate->simulated) / real(candidate->estimated) : 1;
        toBeat = footprintWith(*candidate, candidate->simulated);
        leading = candidate;
    }
    if (leading == m_candidates.end()) {
        return std::nullopt;
    }
    std::rotate(m_candidates.begin(), leading, std::next(leading));
    return Entry{poolOf(m_candidates.front()), m_candidates.front().simulated};
}

Pool PoolContest::nearest() const {
    return poolOf(*std::ranges::min_element(m_candidates, {},
                                            [&](const Candidate& each) { return m_trials[each.trial].aloneRatio; }));
}

std::vector<ShapeTrial> PoolContest::trials() const {
    std::vector<ShapeTrial> trials = m_trials;
    for (const Candidate& candidate : m_candidates) {
        ShapeTrial& trial = trials[candidate.trial];
        const Count replicas = std::max(guessFor(candidate), candidate.tooFew + 1);
        trial.isSimulated = replicas == candidate.simulated && m_runner.most > Effort::Estimate;
        if ((candidate.estimated > 0 || candidate.simulated > 0) && replicas <= maxGpus / trial.pool.shape.gpus()) {
            trial.replicas = replicas + trial.pool.lostWith(m_setup.service().nodesDown);
        }
    }
    return trials;
}

} // namespace scalewright
