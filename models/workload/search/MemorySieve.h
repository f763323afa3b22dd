#pragma once

#include "models/workload/search/PlanSpace.h"
#include "models/workload/training/PlanRules.h"
#include "models/workload/training/TrainingMemory.h"

#include <algorithm>
#include <optional>

namespace scalewright {

/// False only if the GPUs together cannot hold the weights, the gradients and the optimizer's state.
inline bool stateMayFit(Job job, const GpuRates& gpu, Count ranks) {
    job.plan = {.zero = ZeroStage::Weights};
    return meanStateMemory(job, ranks) <= recommendedMemory(job.profile, gpu);
}

/// Rules out whole branches of a PlanSpace that cannot fit in memory. Its arguments must outlive it.
class MemorySieve {
public:
    MemorySieve(const Job& job, const PlanSpace& space, const GpuRates& gpu, Count ranks)
        : m_job(job), m_stack(*job.stack), m_space(space), m_room(recommendedMemory(job.profile, gpu)), m_ranks(ranks) {
        // Without the pass that this keeps in flight, virtual stages never save memory.
        m_stack.overlapsExperts = false;
        m_job.stack = &m_stack;
    }
    MemorySieve(const MemorySieve&) = delete;
    MemorySieve& operator=(const MemorySieve&) = delete;

    /// False only if no plan with these axes and this sharding fits.
    bool shardingMayFit(const ParallelPlan& plan) {
        m_job.plan = plan;
        return meanStateMemory(m_job, m_ranks) <= m_room;
    }

    /// False only if the schedule fits under none of the shardings. More sharding can need more workspace, but needs
    /// less of all other memory.
    bool scheduleMayFit(const ParallelPlan& schedule) {
        m_job.plan = ShardChoice{ZeroStage::Weights}.on(schedule);
        const StageMemory first = stageMemory(m_job, m_ranks, 0);
        return first.tensors() - first.workspace + first.runtime <= m_room;
    }

    /// No plan of the feed fits with less recomputation than this. Empty if none fits at all.
    std::optional<Recompute> leastRecomputeOf(const ParallelPlan& feed) {
        // The feed is its own first split, and usually fits.
        if (scheduleMayFit(feed)) {
            return Recompute::None;
        }
        std::vector<ParallelPlan> splits = m_space.splitsOf(feed);
        std::optional<Recompute> least;
        for (const Recompute recompute : {Recompute::Full, Recompute::Selective, Recompute::None}) {
            std::erase_if(splits, [&](ParallelPlan split) {
                split.recompute = recompute;
                return !scheduleMayFit(split);
            });
            least = splits.empty() ? least : recompute;
        }
        return least;
    }

private:
    Job m_job;
    StackProfile m_stack;
    const PlanSpace& m_space;
    Bytes m_room;
    Count m_ranks;
};

} // namespace scalewright
