#include "models/workload/search/NearestPlan.h"

#include "models/workload/operators/Operators.h"
#include "models/workload/search/BestPlan.h"
#include "models/workload/search/PlanSpace.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace scalewright {
namespace {

struct PlanChange {
    std::function<void(ParallelPlan&)> make;
    Count size = 1;
};

/// The possible changes to one setting of a plan.
using Dial = std::vector<PlanChange>;

Dial countDial(Count ParallelPlan::* member, Count present, const std::vector<Count>& values) {
    Dial dial;
    for (const Count value : values) {
        if (value != present) {
            dial.push_back({[=](ParallelPlan& plan) { plan.*member = value; },
                            std::llround(std::ceil(std::abs(std::log2(real(value) / real(present)))))});
        }
    }
    return dial;
}

template <class Choice>
Dial choiceDial(Choice ParallelPlan::* member, Choice present, Choice last) {
    Dial dial;
    for (int value = 0; value <= static_cast<int>(last); ++value) {
        if (const int steps = std::abs(value - static_cast<int>(present)); steps > 0) {
            dial.push_back({[=](ParallelPlan& plan) { plan.*member = static_cast<Choice>(value); }, steps});
        }
    }
    return dial;
}

/// The first three dials set the size of a replica.
std::vector<Dial> dialsOf(const Job& job, Count ranks) {
    using Plan = ParallelPlan;
    const Plan& own = job.plan;
    const TransformerShape& model = job.transformer->model;
    const Count widestContext =
        std::max(own.context, job.transformer->sequenceLength / job.profile.planSearch.leastContextTokens);
    const Count dataRanks = std::max<Count>(1, ranks / (own.tensor * own.pipeline));
    Dial shards =
        countDial(&Plan::shardRanks, own.shardRanks > 0 ? own.shardRanks : dataRanks, divisorsOf(ranks, dataRanks - 1));
    if (own.shardRanks > 0) {
        shards.push_back({[](Plan& plan) { plan.shardRanks = 0; }});
    }
    std::vector<Dial> dials{
        countDial(&Plan::tensor, own.tensor, divisorsOf(ranks, model.heads)),
        countDial(&Plan::pipeline, own.pipeline, divisorsOf(ranks, model.layers)),
        countDial(&Plan::context, own.context, divisorsOf(ranks, std::min(widestContext, widestAxis))),
        countDial(&Plan::expert, own.expert, divisorsOf(model.expertLayers() > 0 ? model.experts : 1, widestAxis)),
        countDial(&Plan::microBatch, own.microBatch, divisorsAndPowersOfTwo(job.batchOn(ranks), own.microBatch)),
        countDial(&Plan::interleave, own.interleave, divisorsAndPowersOfTwo(model.layers, own.interleave)),
        choiceDial(&Plan::zero, own.zero, ZeroStage::Weights),
        choiceDial(&Plan::recompute, own.recompute, Recompute::Full),
        std::move(shards)};
    if (model.expertLayers() > 0) {
        dials.push_back({{[](Plan& plan) { plan.foldsExperts = !plan.foldsExperts; }}});
    }
    if (!own.isSequenceParallel) {
        dials.push_back({{[](Plan& plan) { plan.isSequenceParallel = true; }}});
    }
    if (own.firstStageLayers + own.lastStageLayers > 0) {
        dials.push_back({{[](Plan& plan) { plan.firstStageLayers = plan.lastStageLayers = 0; }}});
    }
    return dials;
}

class Neighbourhood {
public:
    Neighbourhood(const Job& job, const FabricModel& fabric, Count ranks, const TimedPlan& best, std::stop_token stop)
        : m_job(job), m_ranks(ranks), m_best(best), m_stop(std::move(stop)), m_timer(job, fabric, ranks),
          m_dials(dialsOf(job, ranks)) {}

    std::optional<TimedPlan> nearestWith(std::size_t changes) {
        turn(m_job.plan, 0, changes, 0);
        return m_nearest;
    }

private:
    /// Makes that many more changes, with the dials from `first` on.
    void turn(const ParallelPlan& plan, std::size_t first, std::size_t changes, Count size) {
        if (m_stop.stop_requested() || (m_nearest && size > m_size)) {
            return;
        }
        if (changes == 0) {
            consider(plan, size);
            return;
        }
        constexpr std::size_t replicaDials = 3;
        const std::size_t end = m_ranks % plan.replicaRanks() == 0 ? m_dials.size() : replicaDials;
        for (std::size_t dial = first; dial < end && dial + changes <= m_dials.size(); ++dial) {
            for (const PlanChange& change : m_dials[dial]) {
                ParallelPlan changed = plan;
                change.make(changed);
                turn(changed, dial + 1, changes - 1, size + change.size);
            }
        }
    }

    void consider(const ParallelPlan& plan, Count size) {
        const ParallelPlan& own = m_job.plan;
        // The user may know a framework that runs virtual stages which the search leaves out.
        const bool isAsSet =
            plan.pipeline == own.pipeline && plan.interleave == own.interleave && !canInterleave(m_job, own, m_ranks);
        if (m_timer.faultOf(plan) != PlanFault::None || !(isAsSet || canInterleave(m_job, plan, m_ranks))) {
            return;
        }
        const TimedPlan timed = m_timer.time(plan);
        if (1 + timed.slowerThan(m_best) <= m_job.profile.planSearch.mostSlowdown &&
            (!m_nearest || size < m_size || ranksBefore(timed, *m_nearest))) {
            m_nearest = timed;
            m_size = size;
        }
    }

    const Job& m_job;
    Count m_ranks;
    const TimedPlan& m_best;
    std::stop_token m_stop;
    PlanTimer m_timer;
    std::vector<Dial> m_dials;
    std::optional<TimedPlan> m_nearest;
    Count m_size = 0;
};

} // namespace

std::optional<TimedPlan> nearestPlan(const Job& job, const FabricModel& fabric, Count ranks,
                                     const std::stop_token& stop) {
    Job start = job;
    for (const NumberFormat wider : {NumberFormat::Fp8, NumberFormat::Bf16}) {
        start.plan.precision = multipliesIn(fabric.gpu, start.plan.precision) ? start.plan.precision : wider;
    }
    start.plan.hasFp8Attention = job.plan.hasFp8Attention && multipliesIn(fabric.gpu, NumberFormat::Fp8);
    const std::optional<TimedPlan> best = bestPlan(start, fabric, ranks, stop);
    if (!best) {
        return {};
    }
    Neighbourhood neighbourhood(start, fabric, ranks, *best, stop);
    for (std::size_t changes = 0; std::cmp_less_equal(changes, job.profile.planSearch.mostChanges); ++changes) {
        if (const auto nearest = neighbourhood.nearestWith(changes)) {
            return stop.stop_requested() ? std::nullopt : nearest;
        }
    }
    return stop.stop_requested() ? std::nullopt : best;
}

} // namespace scalewright
