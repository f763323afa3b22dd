#pragma once

#include "models/workload/Step.h"
#include "models/workload/training/PlanRules.h"

#include <tuple>

namespace scalewright {

/// The seconds for each sequence, of the whole step and of the transformer alone. The second breaks ties when storage
/// sets the step's time. Single precision makes times that differ only by rounding equal.
struct PlanPace {
    float whole = 0;
    float training = 0;

    auto operator<=>(const PlanPace&) const = default;
};

/// A plan that runs and fits.
struct TimedPlan {
    ParallelPlan plan;
    PlanPace pace;
    Seconds step;
    /// The memory of the fullest GPU.
    Bytes memory;
    /// The sequences in a step, after the plan has trimmed the batch.
    Count batch = 0;
    Count ranks = 0;

    /// The share by which this plan takes longer than the other, for the same tokens.
    double slowerThan(const TimedPlan& other) const { return double{pace.whole} / double{other.pace.whole} - 1; }
};

/// The order of a ranking. Of equally fast plans the simpler comes first, so no two plans tie.
inline bool ranksBefore(const TimedPlan& a, const TimedPlan& b) {
    const auto choices = [](const ParallelPlan& plan) {
        return std::tuple(plan.recompute, plan.firstStageLayers, plan.lastStageLayers, plan.shardRanks, plan.zero,
                          plan.interleave, !plan.isSequenceParallel, plan.context, plan.foldsExperts, plan.expert,
                          plan.pipeline, plan.tensor, plan.microBatch);
    };
    return a.pace != b.pace ? a.pace < b.pace : choices(a.plan) < choices(b.plan);
}

/// Tries plans for one job at one size, on one thread. The job has a transformer, and the fabric must outlive this.
class PlanTimer {
public:
    PlanTimer(const Job& job, const FabricModel& fabric, Count ranks)
        : m_steps(job), m_fabric(fabric), m_ranks(ranks) {}

    /// The reference is valid until the next call.
    const Job& jobWith(const ParallelPlan& plan) {
        m_steps.job().plan = plan;
        return m_steps.job();
    }

    /// Why the plan cannot be recommended.
    PlanFault faultOf(const ParallelPlan& plan) { return recommendationFault(jobWith(plan), m_fabric.gpu, m_ranks); }
    PlanFault divisionFaultOf(const ParallelPlan& plan) { return divisionFault(jobWith(plan), m_fabric.gpu, m_ranks); }

    // The functions below require a plan for which canBeTimed holds.

    TrainingStep training(const ParallelPlan& plan) { return timeTraining(jobWith(plan), m_fabric, m_ranks); }

    TimedPlan time(const ParallelPlan& plan) {
        const TrainingStep own = training(plan);
        const Seconds step = m_steps.around(own, m_fabric, m_ranks).total();
        return {plan, paceOf(step, own), step, own.memory, own.batch, m_ranks};
    }

    /// No plan of this feed is faster if its transformer takes at least `least`.
    PlanPace bestPace(const ParallelPlan& plan, Seconds least) {
        TrainingStep own{.batch = trimmedBatch(jobWith(plan), m_ranks)};
        constexpr double lessRounding = 1 - 1e-12;
        own.terms[Term::Compute] = least * lessRounding;
        return paceOf(m_steps.around(own, m_fabric, m_ranks).total(), own);
    }

private:
    /// Sequences beyond the global batch count for less, since the run needs more of them.
    PlanPace paceOf(Seconds step, const TrainingStep& own) {
        const double sequences = real(own.batch) / m_steps.job().tokenFactor(own.batch);
        return {static_cast<float>(step.value / sequences), static_cast<float>(own.terms.total().value / sequences)};
    }

    StepModel m_steps;
    const FabricModel& m_fabric;
    Count m_ranks;
};

} // namespace scalewright
