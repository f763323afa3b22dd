#pragma once

#include "models/workload/Step.h"
#include "models/workload/training/PlanRules.h"

#include <tuple>

namespace scalewright {

/// Seconds a sequence: of the whole step, and then of the transformer alone, which decides where storage sets the step.
/// Single precision makes a tie of times that differ only by rounding.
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
    /// On the fullest GPU.
    Bytes memory;
    /// Sequences, as the plan trims them.
    Count batch = 0;

    /// The share of time that it takes beyond the other, for the same tokens.
    double slowerThan(const TimedPlan& other) const { return double{pace.whole} / double{other.pace.whole} - 1; }
};

/// The order of a ranking. Of plans that are as fast as each other, the plainer comes first; no two plans tie.
inline bool ranksBefore(const TimedPlan& a, const TimedPlan& b) {
    const auto choices = [](const ParallelPlan& plan) {
        return std::tuple(plan.recompute, plan.firstStageLayers, plan.lastStageLayers, plan.shardRanks, plan.zero,
                          plan.interleave, !plan.isSequenceParallel, plan.context, plan.expert, plan.pipeline,
                          plan.tensor, plan.microBatch);
    };
    return a.pace != b.pace ? a.pace < b.pace : choices(a.plan) < choices(b.plan);
}

/// Tries plans for one job at one size, on one thread. The job has a transformer, and the fabric must outlive this.
class PlanTimer {
public:
    PlanTimer(const Job& job, const FabricModel& fabric, Count ranks)
        : m_steps(job), m_fabric(fabric), m_ranks(ranks) {}

    /// The result lasts until the next call.
    const Job& jobWith(const ParallelPlan& plan) {
        m_steps.job().plan = plan;
        return m_steps.job();
    }

    PlanFault faultOf(const ParallelPlan& plan) { return planFault(jobWith(plan), m_fabric.gpu, m_ranks); }
    PlanFault divisionFaultOf(const ParallelPlan& plan) { return divisionFault(jobWith(plan), m_fabric.gpu, m_ranks); }

    // For the rest, canBeTimed must hold.

    TrainingStep training(const ParallelPlan& plan) { return timeTraining(jobWith(plan), m_fabric, m_ranks); }

    TimedPlan time(const ParallelPlan& plan) {
        const TrainingStep own = training(plan);
        const Seconds step = m_steps.around(own, m_fabric, m_ranks).total();
        return {plan, paceOf(step, own), step, own.memory, own.batch};
    }

    /// No plan of this feed is faster if its transformer takes at least `least`.
    PlanPace bestPace(const ParallelPlan& plan, Seconds least) {
        TrainingStep own{.batch = trimmedBatch(jobWith(plan), m_ranks)};
        constexpr double lessRounding = 1 - 1e-12;
        own.terms[Term::Compute] = least * lessRounding;
        return paceOf(m_steps.around(own, m_fabric, m_ranks).total(), own);
    }

private:
    static PlanPace paceOf(Seconds step, const TrainingStep& own) {
        return {static_cast<float>(step.value / real(own.batch)),
                static_cast<float>(own.terms.total().value / real(own.batch))};
    }

    StepModel m_steps;
    const FabricModel& m_fabric;
    Count m_ranks;
};

} // namespace scalewright
