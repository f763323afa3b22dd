#include "models/workload/search/PlanSpace.h"

#include "models/design/workload/Matrices.h"
#include "models/workload/training/LayerSplit.h"
#include "models/workload/training/schedules/Schedule.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

// The precision, the attention kernel and the schedule stay as they are set. The other choices take these values.
//
// | TP, PP               | Divisors of the GPUs, up to the heads and the layers                                     |
// | CP                   | Divisors that leave each rank the least tokens of a sequence that the method allows      |
// | EP                   | Divisors of the data axis, up to the experts; and each times TP, with the experts folded |
// | Micro-batch          | Divisors of a replica's share of the batch, and powers of two below it                   |
// | Sequence parallelism | On and off. With experts it stays on, as Megatron-Core requires.                         |
// | First and last stage | Even; a last stage that balances the output layer; that, and a first one layer short     |
// | Interleave           | Divisors of the fullest stage's layers, if a framework can run them                      |
// | Recomputation        | None, selective and full                                                                 |
// | Sharding             | None, and ZeRO-1 to 3: over the data axis, or in groups that fill 1, 2, 4… nodes         |
//
// The bounds of the search take it that a slower transformer never shortens the step, which drawn phases that compete
// for one link could break.

namespace scalewright {
namespace {

/// Room for most lists of choices, which a search makes by the thousand.
constexpr std::size_t usualChoices = 16;

/// The work of the output layer and of multi-token prediction, in layers.
double endingInLayers(const Job& job) {
    const TransformerShape& model = job.transformer->model;
    const auto& [projections, mlp, oneExpert] = job.work.body.work.own;
    const double ofLayer =
        projections.weights.all() + mlp.weights.all() + oneExpert.weights.all() * real(model.expertsPerToken);
    return embeddingWeights(model) * real(1 + model.predictionLayers) / std::max(1.0, ofLayer) +
           real(model.predictionLayers);
}

} // namespace

std::vector<Count> divisorsOf(Count number, Count most) {
    std::vector<Count> divisors;
    divisors.reserve(usualChoices);
    for (Count low = 1; low * low <= number && low <= most; ++low) {
        if (number % low == 0) {
            divisors.push_back(low);
            if (const Count high = number / low; high > low && high <= most) {
                divisors.push_back(high);
            }
        }
    }
    std::ranges::sort(divisors);
    return divisors;
}

std::vector<Count> divisorsAndPowersOfTwo(Count number, Count most) {
    std::vector<Count> sizes = divisorsOf(number, most);
    for (Count power = 1; power <= std::min(number, most); power *= 2) {
        if (number % power != 0) {
            sizes.push_back(power);
        }
    }
    std::ranges::sort(sizes);
    return sizes;
}

bool canInterleave(const Job& job, const ParallelPlan& plan, Count ranks) {
    if (chunksOf(plan) == 1) {
        return true;
    }
    const Count layers = job.transformer->model.layers;
    const Count round = std::max<Count>(1, ranks / plan.replicaRanks()) * plan.microBatch;
    return plan.pipeline * plan.interleave <= layers + 2 && job.batchOn(ranks) / round >= plan.pipeline &&
           LayerSplit(job.transformer->model, plan).fullest() % plan.interleave == 0;
}

ParallelPlan plainest(ParallelPlan plan, Count ranks) {
    const Count dataRanks = ranks / (plan.tensor * plan.pipeline);
    plan.interleave = chunksOf(plan);
    plan.foldsExperts = plan.foldsExperts && plan.tensor > 1;
    if (plan.pipeline == 1) {
        plan.firstStageLayers = plan.lastStageLayers = 0;
    }
    plan.isSequenceParallel = plan.isSequenceParallel || plan.tensor == 1;
    plan.zero = dataRanks == 1 ? ZeroStage::None : plan.zero;
    plan.shardRanks = plan.zero == ZeroStage::None || plan.shardRanks == dataRanks ? 0 : plan.shardRanks;
    return plan;
}

PlanSpace::PlanSpace(const Job& job, const FabricModel& fabric, Count ranks)
    : m_job(job), m_model(job.transformer->model), m_ranks(ranks), m_gpusPerNode(fabric.gpusPerNode),
      m_divisors(divisorsOf(ranks, widestAxis)), m_headLayers(endingInLayers(job)) {}

std::vector<ParallelPlan> PlanSpace::layouts() const {
    const ParallelPlan& own = m_job.plan;
    std::vector<ParallelPlan> plans{{.precision = own.precision,
                                     .fusesAttention = own.fusesAttention,
                                     .hasFp8Attention = own.hasFp8Attention,
                                     .schedule = own.schedule}};
    const auto widen = [&](Count ParallelPlan::* axis, Count most) {
        std::vector<ParallelPlan> widened;
        for (ParallelPlan plan : plans) {
            // The expert axis lies across the context axis.
            const Count left = m_ranks / (plan.tensor * plan.pipeline);
            for (const Count size : m_divisors) {
                if (size <= std::max<Count>(1, most) && left % size == 0) {
                    plan.*axis = size;
                    widened.push_back(plan);
                }
            }
        }
        plans = std::move(widened);
    };
    widen(&ParallelPlan::tensor, m_model.heads);
    widen(&ParallelPlan::pipeline, m_model.layers);
    widen(&ParallelPlan::context, m_job.transformer->sequenceLength / m_job.profile.planSearch.leastContextTokens);
    if (m_model.expertLayers() == 0) {
        return plans;
    }
    widen(&ParallelPlan::expert, m_model.experts);
    // Folding gives the same ranks whole experts, in place of parts of TP times as many.
    for (std::size_t index = 0, unfolded = plans.size(); index < unfolded; ++index) {
        ParallelPlan plan = plans[index];
        plan.foldsExperts = true;
        plan.expert *= plan.tensor;
        if (plan.tensor > 1 && plan.expert <= std::min(m_model.experts, widestAxis)) {
            plans.push_back(plan);
        }
    }
    return plans;
}

std::vector<ParallelPlan> PlanSpace::feedsOf(const ParallelPlan& layout) const {
    const Count share = std::max<Count>(1, m_job.batchOn(m_ranks) / (m_ranks / layout.replicaRanks()));
    std::vector<ParallelPlan> feeds;
    feeds.reserve(usualChoices);
    for (const Count microBatch : divisorsAndPowersOfTwo(share, largestMicroBatch)) {
        ParallelPlan feed = layout;
        feed.microBatch = microBatch;
        feeds.push_back(feed);
        if (layout.tensor > 1 && m_model.expertLayers() == 0) {
            feed.isSequenceParallel = false;
            feeds.push_back(feed);
        }
    }
    return feeds;
}

std::vector<ParallelPlan> PlanSpace::splitsOf(const ParallelPlan& feed) const {
    std::vector<ParallelPlan> splits{feed};
    const Count even = m_model.layers / feed.pipeline;
    if (feed.pipeline == 1 || even == 1) {
        return splits;
    }
    const double balanced = (real(m_model.layers) + m_headLayers) / real(feed.pipeline) - m_headLayers;
    ParallelPlan split = feed;
    split.lastStageLayers = std::clamp<Count>(std::llround(balanced), 1, even - 1);
    if (split.lastStageLayers != LayerSplit(m_model, feed).layersOf(feed.pipeline - 1)) {
        splits.push_back(split);
    }
    if (feed.pipeline > 2) {
        split.firstStageLayers = LayerSplit(m_model, split).layersOf(0) - 1;
        splits.push_back(split);
    }
    return splits;
}

std::vector<ParallelPlan> PlanSpace::schedulesOf(const ParallelPlan& feed) const {
    std::vector<ParallelPlan> schedules;
    schedules.reserve(3 * usualChoices);
    for (ParallelPlan plan : splitsOf(feed)) {
        const bool interleaves = plan.pipeline > 1 && scheduleOf(plan).interleaves;
        const std::vector<Count> divisors =
            divisorsOf(LayerSplit(m_model, plan).fullest(), interleaves ? widestAxis : 1);
        for (const Count chunks : divisors | std::views::reverse) {
            plan.interleave = chunks;
            if (!canInterleave(m_job, plan, m_ranks)) {
                continue;
            }
            for (const Recompute recompute : {Recompute::None, Recompute::Selective, Recompute::Full}) {
                plan.recompute = recompute;
                schedules.push_back(plan);
            }
        }
    }
    return schedules;
}

std::vector<ShardChoice> PlanSpace::shardingsOf(const ParallelPlan& layout) const {
    const Count dataRanks = m_ranks / (layout.tensor * layout.pipeline);
    std::vector<ShardChoice> choices;
    choices.reserve(2 * usualChoices);
    choices.emplace_back();
    if (dataRanks == 1) {
        return choices;
    }
    for (const ZeroStage zero : {ZeroStage::Optimizer, ZeroStage::Gradients, ZeroStage::Weights}) {
        choices.push_back({zero, 0});
        for (const Count ranks : m_divisors) {
            const Count span = ranks * layout.tensor;
            if (ranks > 1 && ranks < dataRanks && dataRanks % ranks == 0 && span % m_gpusPerNode == 0 &&
                std::has_single_bit(static_cast<std::size_t>(span / m_gpusPerNode))) {
                choices.push_back({zero, ranks});
            }
        }
    }
    return choices;
}

} // namespace scalewright
