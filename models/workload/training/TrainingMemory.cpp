#include "models/workload/training/TrainingMemory.h"

#include "models/workload/training/LayerSplit.h"
#include "models/workload/training/Operators.h"
#include "models/workload/training/PlanRules.h"
#include "models/workload/training/Sharding.h"

#include <algorithm>

namespace scalewright {
namespace {

/// Adam in mixed precision: an FP32 copy of each weight, and two moments (ZeRO, arXiv 1910.02054).
constexpr Bytes optimizerState{12};
/// An unfused kernel keeps each attention score, its dropout mask and its value after dropout (arXiv 2205.05198).
constexpr Bytes keptOfScore{5};
/// A logit, and its FP32 copy in the loss.
constexpr Bytes keptOfLogit{6};

/// What one layer keeps of one token for the backward pass, on one GPU. It extends the count of Korthikanti et al.
/// (arXiv 2205.05198, section 4) to grouped keys, gated MLPs and experts, and leaves out the residuals' dropout masks.
Bytes keptOfToken(const Job& job, Recompute recompute) {
    const TransformerShape& model = job.transformer->model;
    const ParallelPlan& plan = job.plan;
    const double tensor = real(plan.tensor);
    const double residual = real(model.hidden) / (plan.isSequenceParallel ? tensor : 1);
    if (recompute == Recompute::Full) {
        return halfWord * residual;
    }
    const double routed = expertShare(model);
    const double inner = activeMlpWidth(model);
    const double ofAttention = real((model.heads + model.keyHeads()) * (model.keyWidth() + model.valueWidth()));
    const Bytes kept = halfWord * ((4 + routed * real(model.expertsPerToken)) * residual +
                                   (ofAttention + (model.isGated ? 3 : 2) * inner) / tensor);
    if (recompute == Recompute::Selective) {
        return plan.fusesAttention ? std::max(halfWord * residual, kept * (1 - job.stack->selectiveShare)) : kept;
    }
    return kept +
           keptOfScore * (plan.fusesAttention ? 0 : real(model.heads * job.transformer->sequenceLength) / tensor);
}

class MemoryModel {
public:
    MemoryModel(const Job& job, Count ranks)
        : m_job(job), m_split(job.transformer->model.layers, job.plan), m_sharding(shardingOf(job, ranks)),
          m_microBatches(microBatchesOf(job, ranks)),
          m_kept(keptOfToken(job, job.plan.recompute) * microBatchTokens(job)),
          m_recomputed(keptOfToken(job, Recompute::None) * microBatchTokens(job) - m_kept) {}

    StageMemory of(Count stage) const {
        const ParallelPlan& plan = m_job.plan;
        const double layers = real(m_split.layersOf(stage));
        const bool isLast = stage == plan.pipeline - 1;
        const double embeddings = stage == 0 || isLast ? m_sharding.embeddings : 0;
        const WeightSet& dense = m_sharding.dense;
        const WeightSet& experts = m_sharding.experts;
        const double denseWeights = layers * dense.perLayer + embeddings * dense.embedding;
        const double whole = denseWeights + layers * experts.perLayer;
        const double owned = denseWeights / real(dense.shards) + layers * experts.perLayer / real(experts.shards);
        const auto held = [&](ZeroStage shardedFrom) { return plan.zero >= shardedFrom ? owned : whole; };

        // With a pipeline, a virtual stage's weights stay gathered for a round of micro-batches. Without one, one layer
        // is in use while the next is being gathered.
        const double gatheredLayers = std::min(layers, plan.pipeline > 1 ? 2 * layers / real(plan.interleave) : 2);
        const double gathered =
            std::max(gatheredLayers * (dense.perLayer + experts.perLayer), embeddings > 0 ? dense.embedding : 0);
        const Bytes unsharded = (plan.zero >= ZeroStage::Weights ? halfWord : Bytes()) +
                                (plan.zero >= ZeroStage::Gradients ? m_job.stack->gradientSize : Bytes());
        const double logits =
            isLast ? microBatchTokens(m_job) * real(m_job.transformer->model.vocabulary) / real(plan.tensor) : 0;
        return {.weights = halfWord * held(ZeroStage::Weights),
                .gradients = m_job.stack->gradientSize * held(ZeroStage::Gradients),
                .optimizer = optimizerState * owned,
                .activations = m_kept * layers * inFlight(stage) + keptOfLogit * logits,
                .workspace = m_job.profile.training.runtimeMemory + m_recomputed +
                             unsharded * (dense.shards > 1 ? gathered : 0)};
    }

    Bytes peak() const {
        // Among consecutive stages with the same layers, each holds less than the one before it.
        const Count last = m_job.plan.pipeline - 1;
        Bytes most = of(0).total();
        Count previous = 0;
        for (const Count stage : {Count{1}, m_split.firstLongStage(), last}) {
            if (stage > previous && stage <= last) {
                most = std::max(most, of(stage).total());
                previous = stage;
            }
        }
        return most;
    }

private:
    /// The micro-batches whose activations a stage holds at once under 1F1B (arXiv 2104.04473, section 2.2).
    double inFlight(Count stage) const {
        const Count stages = m_job.plan.pipeline;
        const Count chunks = stages > 1 ? m_job.plan.interleave : 1;
        const Count behind = stages - stage - 1;
        const Count warmUp = chunks == 1 ? behind : 2 * behind + (chunks - 1) * stages;
        return real(std::min(warmUp + 1, m_microBatches * chunks)) / real(chunks);
    }

    const Job& m_job;
    LayerSplit m_split;
    Sharding m_sharding;
    Count m_microBatches;
    /// The activations that one layer keeps of one micro-batch, and the extra that it holds while it recomputes.
    Bytes m_kept;
    Bytes m_recomputed;
};

} // namespace

StageMemory stageMemory(const Job& job, Count ranks, Count stage) {
    return MemoryModel(job, ranks).of(stage);
}

Bytes peakMemory(const Job& job, Count ranks) {
    return MemoryModel(job, ranks).peak();
}

} // namespace scalewright
