#include "models/workload/serving/FleetSizing.h"

#include "models/core/QuantityText.h"
#include "models/workload/serving/PoolContest.h"
#include "models/workload/serving/ReplicaShapes.h"

#include <map>

namespace scalewright {
namespace {

/// Pools that meet the targets, without their cover.
struct SizedPools {
    Pools pools;
    ReplicaCounts replicas;
};

/// Chooses between an aggregated fleet and one of two pools. Each is first sized in outline, and only one that may win
/// is then sized with all the seeds.
class FleetChooser {
public:
    FleetChooser(const ServiceSetup& setup, const FleetTrialRunner& runner) : m_setup(setup), m_runner(runner) {}

    Result<> enterShapes() {
        const std::vector<PoolRole> roles = rolesToTry(m_setup);
        std::vector<std::vector<ReplicaShape>> shapes;
        for (const PoolRole role : roles) {
            auto allowed = shapesToTry(m_setup, role);
            if (!allowed) {
                return passOn(allowed);
            }
            shapes.push_back(std::move(*allowed));
            m_contests[role];
            m_leaders[role];
        }
        parallelFor(roles.size(), m_runner.workers, [&](std::size_t index) {
            const PoolRole role = roles[index];
            // A closed loop's clients would flood a pool that stands alone.
            const bool floods = role != PoolRole::Aggregated && m_setup.service().load.arrivals == Arrivals::ClosedLoop;
            m_leaders.at(role) = m_contests.at(role)
                                     .emplace(m_setup, m_runner, role, shapes[index])
                                     .leader(floods ? Effort::Estimate : Effort::Outline);
        });
        for (std::size_t index = 0; index < roles.size() && !m_runner.workers.stop.stop_requested(); ++index) {
            if (!m_contests.at(roles[index])->hasShapeThatFits()) {
                return refusalOf(shapes[index].back(), roles[index]);
            }
        }
        return m_runner.workers.stop.stop_requested() ? cancelled() : Result<>();
    }

    /// The best fleet and the best of the other kind, in that order. Either may be missing.
    std::pair<std::optional<SizedPools>, std::optional<SizedPools>> choose() {
        std::optional<SizedPools> together = aggregated(Effort::Outline);
        std::optional<SizedPools> apart = disaggregated(leadingPair(), Effort::Outline);
        if (beats(apart, together)) {
            apart = disaggregated(apart, Effort::AllSeeds);
            together = beats(apart, together) ? together : aggregated(Effort::AllSeeds);
        } else {
            together = aggregated(Effort::AllSeeds);
            apart = beats(apart, together) ? disaggregated(apart, Effort::AllSeeds) : apart;
        }
        return beats(apart, together) ? std::pair(apart, together) : std::pair(together, apart);
    }

    /// The pools on which a lone request is fastest.
    Pools nearest() const {
        if (m_contests.contains(PoolRole::Aggregated)) {
            return {m_contests.at(PoolRole::Aggregated)->nearest()};
        }
        return {m_contests.at(PoolRole::Prefill)->nearest(), m_contests.at(PoolRole::Decode)->nearest()};
    }

    std::vector<ShapeTrial> trials() const {
        std::vector<ShapeTrial> all;
        for (const auto& [role, contest] : m_contests) {
            std::ranges::copy(contest->trials(), std::back_inserter(all));
        }
        return all;
    }

private:
    tl::unexpected<Error> refusalOf(ReplicaShape widest, PoolRole role) const {
        return fail("{} of weights and a request of {} do not fit a replica of {}. Give it more GPUs, a narrower "
                    "format, or shorter requests.",
                    text(ReplicaModel(m_setup.replica(widest, role)).weights()),
                    counted(longestRequestOf(m_setup.service()), "token"), counted(widest.gpus(), "GPU"));
    }

    bool beats(const std::optional<SizedPools>& one, const std::optional<SizedPools>& other) const {
        const auto footprint = [&](const SizedPools& sized) {
            return footprintOf(sized.pools,
                               addedCounts(sized.replicas, lostOf(sized.pools, m_setup.service().nodesDown)));
        };
        return one && (!other || footprint(*one).isSmallerThan(footprint(*other)));
    }

    std::optional<PoolContest::Entry> leaderOf(PoolRole role) const {
        return m_leaders.contains(role) ? m_leaders.at(role) : std::nullopt;
    }

    std::optional<SizedPools> aggregated(Effort effort) {
        std::optional<PoolContest::Entry> leader = leaderOf(PoolRole::Aggregated);
        if (leader && effort > Effort::Outline) {
            leader = m_contests.at(PoolRole::Aggregated)->leader(effort);
        }
        return leader ? std::optional(SizedPools{{leader->pool}, {leader->replicas}}) : std::nullopt;
    }

    std::optional<SizedPools> leadingPair() const {
        const auto prefill = leaderOf(PoolRole::Prefill);
        const auto decode = leaderOf(PoolRole::Decode);
        return prefill && decode
                   ? std::optional(SizedPools{{prefill->pool, decode->pool}, {prefill->replicas, decode->replicas}})
                   : std::nullopt;
    }

    std::optional<SizedPools> disaggregated(const std::optional<SizedPools>& guess, Effort effort) const {
        if (!guess) {
            return std::nullopt;
        }
        const FleetTimes times = m_setup.timesOf(guess->pools);
        const auto replicas = FleetSearch(m_runner, times).fewest(guess->replicas, effort);
        return replicas ? std::optional(SizedPools{guess->pools, *replicas}) : std::nullopt;
    }

    const ServiceSetup& m_setup;
    const FleetTrialRunner& m_runner;
    std::map<PoolRole, std::optional<PoolContest>> m_contests;
    std::map<PoolRole, std::optional<PoolContest::Entry>> m_leaders;
};

/// The plan's numbers where it sets them.
ReplicaCounts replicasOf(const FleetSize& size, const ServingPlan& plan) {
    ReplicaCounts replicas = size.withCover(size.atPeak.value_or(size.byThroughput));
    if (size.isDisaggregated() && plan.isDisaggregated() && plan.prefillReplicas > 0) {
        replicas.front() = plan.prefillReplicas;
    }
    replicas.back() = plan.replicas > 0 ? plan.replicas : replicas.back();
    return replicas;
}

} // namespace

ServingPlan planOf(const FleetSize& size, ServingPlan plan) {
    plan.replicas = size.replicas.back();
    std::tie(plan.tensor, plan.expert, plan.pipeline) =
        std::tuple(size.shape().tensor, size.shape().expert, size.shape().pipeline);
    if (size.isDisaggregated()) {
        const ReplicaShape prefill = size.pools.front().shape;
        plan.pooling = Pooling::Disaggregated;
        plan.prefillReplicas = size.replicas.front();
        std::tie(plan.prefillTensor, plan.prefillExpert, plan.prefillPipeline) =
            std::tuple(prefill.tensor, prefill.expert, prefill.pipeline);
    }
    return plan;
}

Result<FleetSize> sizeFleet(const ServiceSetup& setup, const FleetTrialRunner& runner) {
    const Service& service = setup.service();
    if (const auto age = ageOfEngine(setup.engine(), setup.plan(), setup.profile().serving);
        service.isLanguage() && !age) {
        return passOn(age);
    }
    FleetChooser chooser(setup, runner);
    if (const auto entered = chooser.enterShapes(); !entered) {
        return passOn(entered);
    }
    const auto [best, rival] = chooser.choose();
    FleetSize size{.trials = chooser.trials(), .pools = best ? best->pools : chooser.nearest()};
    const FleetTimes times = setup.timesOf(size.pools);
    size.byThroughput = FleetSearch(runner, times).byThroughput();
    size.atPeak = best ? std::optional(best->replicas) : std::nullopt;
    size.lost = lostOf(size.pools, service.nodesDown);
    size.replicas = replicasOf(size, setup.plan());
    const ReplicaCounts forOne(size.pools.size(), service.isLanguage() ? 1 : service.fanOut);
    size.alone = runner.measure({times, forOne, 1, true}, best ? Effort::Outline : Effort::AllSeeds);
    // Where a fleet was found to pass, an outline's noise must not say that none can.
    size.alone.worstRatio = best ? std::min(1.0, size.alone.worstRatio) : size.alone.worstRatio;
    if (rival) {
        size.rivalPools = rival->pools;
        size.rivalReplicas = addedCounts(rival->replicas, lostOf(rival->pools, service.nodesDown));
    }
    if (runner.workers.stop.stop_requested()) {
        return cancelled();
    }
    if (const Count gpus = std::max(size.gpus(), footprintOf(size.pools, size.byThroughput).gpus); gpus > maxGpus) {
        return fail("The fleet would have {}, and no more than {} can be evaluated. Lower the load.",
                    counted(gpus, "GPU"), countText(maxGpus));
    }
    return size;
}

} // namespace scalewright
