#include "models/workload/search/BestPlan.h"

#include "models/workload/search/MemorySieve.h"
#include "models/workload/search/PlanSpace.h"
#include "models/workload/training/StepBounds.h"

#include <queue>

#include <boost/container_hash/hash.hpp>

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <unordered_map>

namespace scalewright {
namespace {

/// The part of a step that no choice of sharding shortens.
Seconds apartFromSharding(const TrainingStep& step) {
    return step.terms.total() - step.exposed[Activity::DataTraffic] - step.exposed[Activity::Optimizer] -
           step.exposed[Activity::Offload];
}

/// Whether a schedule's least time is at least that of another of its feed: fewer virtual stages and more recomputation
/// only lengthen a pipeline.
bool isNoFaster(const ParallelPlan& schedule, const ParallelPlan& other) {
    return schedule.firstStageLayers == other.firstStageLayers && schedule.lastStageLayers == other.lastStageLayers &&
           schedule.interleave <= other.interleave && schedule.recompute >= other.recompute;
}

/// Brackets the longest training time that may still beat the best plan, so that most times are judged
/// without scheduling the other phases.
class Cutoff {
public:
    /// Asks `mayBeatBest` only about a time inside the bracket.
    template <class Test>
    bool admits(Seconds least, const Test& mayBeatBest) {
        if (least > m_hopeful && least < m_losing) {
            (mayBeatBest() ? m_hopeful : m_losing) = least;
        }
        return least < m_losing;
    }

    /// The best plan has improved: what lost still loses, but what was hopeful may not be.
    void tighten() { m_hopeful = {}; }

private:
    Seconds m_hopeful;
    Seconds m_losing{std::numeric_limits<double>::infinity()};
};

/// What a feed's bound has counted so far.
enum class Counted { Layers, Recomputation, Sharding };

struct BoundedFeed {
    /// With the least recomputation that may fit, once that is counted.
    ParallelPlan plan;
    std::size_t layout = 0;
    Count batch = 0;
    Count microBatches = 0;
    Cutoff* cutoff = nullptr;
    Counted counted = Counted::Layers;
    /// No plan of the feed trains for less time.
    Seconds least;
};

struct CostedSharding {
    ShardChoice choice;
    ShardingCost cost;
};

/// Always takes up the feed with the lowest bound, and either tightens that bound or tries the feed's plans. So the
/// costlier bounds are worked out only for feeds that the cheaper ones leave in the running.
class BranchAndBound {
public:
    BranchAndBound(const Job& job, const FabricModel& fabric, Count ranks, Seconds slowest)
        : m_fabric(fabric), m_ranks(ranks), m_space(job, fabric, ranks), m_timer(job, fabric, ranks),
          m_sieve(job, m_space, fabric.gpu, ranks), m_toBeat{static_cast<float>(slowest.value), endlessPace} {
        if (m_timer.faultOf(job.plan) == PlanFault::None) {
            offer(m_timer.time(plainest(job.plan, ranks)));
        }
    }

    std::optional<TimedPlan> run(const std::stop_token& stop) {
        if (stateMayFit(m_timer.jobWith({}), m_fabric.gpu, m_ranks)) {
            queueFeeds();
        }
        while (!m_queue.empty() && !stop.stop_requested()) {
            const std::size_t index = m_queue.top().second;
            m_queue.pop();
            if (mayWin(m_feeds[index], m_feeds[index].least)) {
                advance(m_feeds[index]);
            }
        }
        return stop.stop_requested() ? std::nullopt : m_best;
    }

private:
    static constexpr float endlessPace = std::numeric_limits<float>::infinity();

    void queueFeeds() {
        const std::vector<ParallelPlan> layouts = m_space.layouts();
        m_shardings.resize(layouts.size());
        for (std::size_t layout = 0; layout < layouts.size(); ++layout) {
            for (const ParallelPlan& feed : m_space.feedsOf(layouts[layout])) {
                if (m_timer.divisionFaultOf(feed) == PlanFault::None) {
                    const Job& job = m_timer.jobWith(feed);
                    const Count microBatches = microBatchesOf(job, m_ranks);
                    const Count batch = trimmedBatch(job, m_ranks);
                    enqueue({.plan = feed,
                             .layout = layout,
                             .batch = batch,
                             .microBatches = microBatches,
                             .cutoff = &m_cutoffs[{job.workload.phases.size() > 1 ? layout : 0, batch}],
                             .least = costOf(job).leastStepOfAnySchedule(job, microBatches)});
                }
            }
        }
    }

    void enqueue(const BoundedFeed& feed) {
        if (mayWin(feed, feed.least)) {
            m_queue.emplace(feed.least.value / real(feed.batch), m_feeds.size());
            m_feeds.push_back(feed);
        }
    }

    void advance(BoundedFeed feed) {
        if (feed.counted == Counted::Layers) {
            if (const std::optional<Recompute> recompute = m_sieve.leastRecomputeOf(feed.plan)) {
                feed.plan.recompute = *recompute;
                const Job& job = m_timer.jobWith(feed.plan);
                feed.least = costOf(job).leastStepOfAnySchedule(job, feed.microBatches);
                feed.counted = Counted::Recomputation;
                enqueue(feed);
            }
        } else if (feed.counted == Counted::Recomputation) {
            feed.least = withCheapestSharding(feed, feed.least);
            feed.counted = Counted::Sharding;
            enqueue(feed);
        } else {
            trySchedules(feed);
        }
    }

    const MicroBatchCost& costOf(const Job& job) {
        return m_costs.try_emplace(MicroBatchCost::keyOf(job, m_fabric, m_ranks), job, m_fabric, m_ranks).first->second;
    }

    void trySchedules(const BoundedFeed& feed) {
        std::optional<ParallelPlan> tooSlow;
        for (const ParallelPlan& schedule : m_space.schedulesOf(feed.plan)) {
            if (schedule.recompute < feed.plan.recompute || (tooSlow && isNoFaster(schedule, *tooSlow))) {
                continue;
            }
            const Job& job = m_timer.jobWith(schedule);
            const Seconds least = costOf(job).leastStep(job, feed.microBatches);
            if (!mayWin(feed, least) || !mayWin(feed, withCheapestSharding(feed, least))) {
                tooSlow = schedule;
            } else if (m_sieve.scheduleMayFit(schedule)) {
                tryShardings(feed, schedule, least);
            }
        }
    }

    void tryShardings(const BoundedFeed& feed, const ParallelPlan& schedule, Seconds least) {
        std::optional<Seconds> rest;
        for (const CostedSharding& sharding : shardingsOf(feed)) {
            const auto mayWinFrom = [&](Seconds time) {
                return mayWin(feed, sharding.cost.leastStep(time, feed.microBatches));
            };
            const ParallelPlan plan = sharding.choice.on(schedule);
            if (!mayWinFrom(rest.value_or(least)) || m_timer.faultOf(plan) != PlanFault::None) {
                continue;
            }
            if (!rest) {
                rest = apartFromSharding(m_timer.training(schedule));
            }
            if (mayWinFrom(*rest)) {
                offer(m_timer.time(plan));
            }
        }
    }

    const std::vector<CostedSharding>& shardingsOf(const BoundedFeed& feed) {
        std::optional<std::vector<CostedSharding>>& costed = m_shardings[feed.layout];
        if (!costed) {
            costed.emplace();
            for (const ShardChoice& choice : m_space.shardingsOf(feed.plan)) {
                const ParallelPlan plan = choice.on(feed.plan);
                if (m_timer.divisionFaultOf(plan) == PlanFault::None && m_sieve.shardingMayFit(plan)) {
                    costed->push_back({choice, ShardingCost(m_timer.jobWith(plan), m_fabric, m_ranks)});
                }
            }
        }
        return *costed;
    }

    Seconds withCheapestSharding(const BoundedFeed& feed, Seconds rest) {
        Seconds least{std::numeric_limits<double>::infinity()};
        for (const CostedSharding& sharding : shardingsOf(feed)) {
            least = std::min(least, sharding.cost.leastStep(rest, feed.microBatches));
        }
        return least;
    }

    bool mayWin(const BoundedFeed& feed, Seconds least) {
        return feed.cutoff->admits(
            least, [&] { return m_toBeat.whole == endlessPace || !(m_toBeat < m_timer.bestPace(feed.plan, least)); });
    }

    void offer(const TimedPlan& timed) {
        if (m_best ? ranksBefore(timed, *m_best) : timed.pace < m_toBeat) {
            m_best = timed;
            m_toBeat = timed.pace;
            for (auto& [key, cutoff] : m_cutoffs) {
                cutoff.tighten();
            }
        }
    }

    const FabricModel& m_fabric;
    Count m_ranks;
    PlanSpace m_space;
    PlanTimer m_timer;
    MemorySieve m_sieve;
    /// Those of each layout, once one of its feeds has needed them.
    std::vector<std::optional<std::vector<CostedSharding>>> m_shardings;
    std::unordered_map<MicroBatchCost::Key, MicroBatchCost, boost::hash<MicroBatchCost::Key>> m_costs;
    std::deque<BoundedFeed> m_feeds;
    /// The seconds for each sequence, and the index of a feed.
    using Queued = std::pair<double, std::size_t>;
    std::priority_queue<Queued, std::vector<Queued>, std::greater<>> m_queue;
    /// By layout, if there are other phases to depend on it, and by batch.
    std::map<std::pair<std::size_t, Count>, Cutoff> m_cutoffs;
    PlanPace m_toBeat;
    std::optional<TimedPlan> m_best;
};

} // namespace

bool anyPlanRuns(const Job& job, const FabricModel& fabric, Count ranks) {
    const PlanSpace space(job, fabric, ranks);
    PlanTimer timer(job, fabric, ranks);
    MemorySieve sieve(job, space, fabric.gpu, ranks);
    const auto feedRuns = [&](const ParallelPlan& feed) {
        if (timer.divisionFaultOf(feed) != PlanFault::None || !sieve.leastRecomputeOf(feed)) {
            return false;
        }
        const std::vector<ShardChoice> shardings = space.shardingsOf(feed);
        return std::ranges::any_of(space.schedulesOf(feed), [&](const ParallelPlan& schedule) {
            return sieve.scheduleMayFit(schedule) && std::ranges::any_of(shardings, [&](const ShardChoice& sharding) {
                       return timer.faultOf(sharding.on(schedule)) == PlanFault::None;
                   });
        });
    };
    return timer.faultOf(job.plan) == PlanFault::None ||
           (stateMayFit(job, fabric.gpu, ranks) &&
            std::ranges::any_of(space.layouts(), [&](const ParallelPlan& layout) {
                return std::ranges::any_of(space.feedsOf(layout), feedRuns);
            }));
}

std::optional<TimedPlan> bestPlan(const Job& job, const FabricModel& fabric, Count ranks, const std::stop_token& stop,
                                  Seconds slowest) {
    return BranchAndBound(job, fabric, ranks, slowest).run(stop);
}

} // namespace scalewright
