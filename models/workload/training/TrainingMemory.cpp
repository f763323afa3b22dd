#include "models/workload/training/TrainingMemory.h"

#include "models/workload/training/ExpertDispatch.h"
#include "models/workload/training/LayerSplit.h"
#include "models/workload/training/PlanRules.h"
#include "models/workload/training/schedules/Schedule.h"

#include <algorithm>

namespace scalewright {
namespace {

/// An unfused kernel keeps each attention score, its dropout mask and its value after dropout (arXiv 2205.05198).
constexpr Bytes keptOfScore{5};

/// What one layer keeps of one micro-batch for the backward pass, on one GPU. It extends the count of Korthikanti et
/// al. (arXiv 2205.05198, section 4) to grouped keys, gated MLPs, experts and narrow formats.
Bytes keptOfLayer(const Job& job, const LayerWork& layer, const LayerShare& share, Recompute recompute) {
    const StackProfile& stack = *job.stack;
    const Bytes input = halfWord * share.tokens * real(job.transformer->model.hidden) * share.tensor.byTokens;
    if (recompute == Recompute::Full) {
        return input;
    }
    const double visits = share.expertVisits * share.ofExpert;
    const double expanded = recompute == Recompute::Selective ? layer.expanded * share.tensor.split : 0;
    const double cheap = stack.recomputesCheapOperators
                             ? 0
                             : share.tokens * layer.keptInputs.on(share.tensor) + visits * layer.keptInputsOfExpert;
    const Bytes kept =
        (halfWord * (share.tokens * (layer.kept.on(share.tensor) - expanded) + visits * layer.keptOfExpert) +
         factsOf(job.plan.precision).size * (cheap + share.routedValues * layer.withExperts)) *
        stack.activationFactor;
    if (recompute == Recompute::Selective) {
        return std::max(input, job.plan.fusesAttention ? kept * (1 - stack.selectiveShare) : kept);
    }
    const double scores = job.plan.fusesAttention ? 0 : share.tokens * layer.unmaskedScores * share.tensor.split;
    return std::max(input, kept + keptOfScore * scores);
}

/// What some layers put on one GPU.
struct LayerLoad {
    HeldWeights held;
    HeldWeights trained;
    /// For each micro-batch in flight.
    Bytes kept;

    void add(const LayerLoad& layer, Count layers) {
        held += layer.held * real(layers);
        trained += layer.trained * real(layers);
        kept += layer.kept * real(layers);
    }
};

/// Only the weights, the gradients and the optimizer's state are set.
StageMemory stateOf(const Job& job, const Sharding& sharding, const HeldWeights& held, const HeldWeights& trained) {
    const double owned = sharding.owned(trained);
    return {.weights = halfWord * (job.plan.zero >= ZeroStage::Weights ? sharding.owned(held) : held.all()),
            .gradients = job.stack->gradientMemory * (job.plan.zero >= ZeroStage::Gradients ? owned : trained.all()),
            .optimizer = job.stack->optimizerMemory * owned};
}

class MemoryModel {
public:
    MemoryModel(const Job& job, const Sharding& sharding, Count microBatches)
        : m_job(job), m_stack(*job.stack), m_plan(job.plan), m_sharding(sharding), m_schedule(scheduleOf(job.plan)),
          m_split(job.transformer->model, job.plan), m_shape{job.plan.pipeline, chunksOf(job.plan), microBatches},
          m_leading(loadOf(job.work.leading)), m_body(loadOf(job.work.body)), m_prediction(loadOf(job.work.prediction)),
          m_atWork(m_plan.recompute == Recompute::None
                       ? m_body.kept
                       : keptOfLayer(job, job.work.body.work, sharding.share, Recompute::None)),
          m_runtime(job.profile.training.runtimeMemory + job.profile.training.memory.perGroup * communicators()) {}

    StageMemory of(Count stage) const { return of(m_split.at(stage)); }

    StageMemory fullest() const {
        StageMemory most;
        const auto offer = [&](const StageLayers& stage) {
            if (const StageMemory memory = of(stage); memory.total() > most.total()) {
                most = memory;
            }
        };
        if (m_schedule.isMirrored) {
            for (Count stage = 0; 2 * stage < m_plan.pipeline; ++stage) {
                offer(m_split.at(stage));
            }
        } else {
            // Among consecutive stages with the same layers, none holds more than the one before it.
            m_split.forEachKindOfStage(offer);
        }
        return most;
    }

private:
    LayerLoad loadOf(const LayerRun& run) const {
        if (run.layers == 0) {
            return {};
        }
        return {m_sharding.held(run.work), m_sharding.trained(run.work),
                keptOfLayer(m_job, run.work, m_sharding.share, m_plan.recompute)};
    }

    double communicators() const {
        const std::array sizes{m_plan.tensor, m_plan.pipeline, m_plan.context, expertRanksOf(m_job),
                               m_sharding.dense.all};
        return real(std::ranges::count_if(sizes, [](Count size) { return size > 1; }));
    }

    StageMemory of(const StageLayers& stage) const {
        StageMemory memory = heldOn(stage);
        if (m_schedule.isMirrored) {
            // The two copies of a stage share one optimizer state.
            const StageMemory mirror = heldOn(m_split.at(m_plan.pipeline - 1 - stage.stage));
            memory = {memory.weights + mirror.weights,
                      memory.gradients + mirror.gradients,
                      (memory.optimizer + mirror.optimizer) / 2,
                      memory.activations + mirror.activations,
                      memory.workspace + mirror.workspace,
                      Bytes(),
                      Bytes(),
                      memory.offloaded + mirror.offloaded};
        }
        // The layer at work has all its activations, whatever it recomputes or offloads, and some of their gradients.
        memory.workspace +=
            m_atWork * (1 + m_job.profile.training.memory.gradientsAtWork) - m_body.kept * (1 - m_stack.offloadShare);
        memory.slack = memory.total() * m_job.profile.training.memory.allocatorSlack;
        memory.runtime = m_runtime;
        return memory;
    }

    StageMemory heldOn(const StageLayers& stage) const {
        LayerLoad load;
        load.add(m_leading, stage.leading);
        load.add(m_body, stage.body);
        load.add(m_prediction, stage.isLast ? m_job.work.prediction.layers : 0);
        // With a pipeline, a virtual stage's gradients stay whole for a round of micro-batches. Without one, one layer
        // is in use while the next is on its way.
        const double gatheredShare = std::min(1.0, 2 / real(m_plan.pipeline > 1 ? m_shape.chunks : stage.layers()));
        const double embeddings = (stage.stage == 0 || stage.isLast ? m_sharding.embeddings : 0) +
                                  (stage.stage == 0 ? m_sharding.layerTables : 0);
        const Bytes gathered = gatheredOf(load, gatheredShare, embeddings > 0);
        load.held.dense += embeddings * m_sharding.embedding;
        load.trained.dense += embeddings * m_sharding.trainedEmbedding();

        const Bytes kept = load.kept * inFlight(stage.stage);
        StageMemory memory = stateOf(m_job, m_sharding, load.held, load.trained);
        memory.activations = kept * (1 - m_stack.offloadShare) + (stage.isLast ? logitMemory() : Bytes());
        memory.workspace = gathered;
        memory.offloaded = kept * m_stack.offloadShare;
        return memory;
    }

    /// The most weights and gradients that a GPU holds unsharded at once, beside its shards.
    Bytes gatheredOf(const LayerLoad& layers, double share, bool hasEmbedding) const {
        if (m_plan.zero < ZeroStage::Gradients) {
            return {};
        }
        const auto unsharded = [&](double weights, double embedding) {
            return std::max(weights, hasEmbedding ? m_sharding.sharded({embedding}) : 0);
        };
        const Bytes gradients =
            m_stack.gradientSize * unsharded(share * m_sharding.sharded(layers.trained), m_sharding.trainedEmbedding());
        const double weights = (gathersForEachPass(m_plan) ? share : 1) * m_sharding.sharded(layers.held);
        return m_plan.zero == ZeroStage::Weights ? gradients + halfWord * unsharded(weights, m_sharding.embedding)
                                                 : gradients;
    }

    /// Overlapping the experts' traffic takes one more forward pass in flight. DualPipe's pairs have it already.
    double inFlight(Count stage) const {
        const double ahead = overlapsExperts(m_job, m_shape.microBatches) && !m_schedule.isMirrored
                                 ? 1 / real(m_plan.pipeline > 1 ? m_shape.chunks : m_job.work.layers())
                                 : 0;
        return std::min(real(m_shape.microBatches), m_schedule.inFlight(m_shape, stage) + ahead);
    }

    Bytes logitMemory() const {
        const TransformerShape& model = m_job.transformer->model;
        const LayerShare& share = m_sharding.share;
        return (m_stack.logitMemory * share.tensor.split + m_stack.gatheredLogitMemory) * share.tokens *
               real(model.vocabulary * (1 + model.predictionLayers));
    }

    const Job& m_job;
    const StackProfile& m_stack;
    const ParallelPlan& m_plan;
    const Sharding& m_sharding;
    const Schedule& m_schedule;
    LayerSplit m_split;
    PipelineShape m_shape;
    /// One layer of each run of the model.
    LayerLoad m_leading;
    LayerLoad m_body;
    LayerLoad m_prediction;
    /// All the activations of one layer.
    Bytes m_atWork;
    Bytes m_runtime;
};

} // namespace

[[gnu::flatten]] StageMemory stageMemory(const Job& job, Count ranks, Count stage) {
    const Sharding sharding = shardingOf(job, ranks);
    return MemoryModel(job, sharding, microBatchesOf(job, ranks)).of(stage);
}

[[gnu::flatten]] StageMemory fullestMemory(const Job& job, const Sharding& sharding, Count microBatches) {
    return MemoryModel(job, sharding, microBatches).fullest();
}

StageMemory fullestMemory(const Job& job, Count ranks) {
    return fullestMemory(job, shardingOf(job, ranks), microBatchesOf(job, ranks));
}

Bytes leastMemoryOf(const Job& job, Count ranks) {
    if (job.stack->id != genericStack) {
        return memoryRangeOf(job.profile, fullestMemory(job, ranks).total()).low;
    }
    StackProfile lean = *job.stack;
    lean.recomputesCheapOperators = true;
    Job leanest = job;
    leanest.stack = &lean;
    return memoryRangeOf(job.profile, fullestMemory(leanest, ranks).total()).low;
}

Bytes meanStateMemory(const Job& job, Count ranks) {
    const Sharding sharding = shardingOf(job, ranks);
    const StageMemory state =
        stateOf(job, sharding, job.work.sum([&](const LayerWork& layer) { return sharding.held(layer); }),
                job.work.sum([&](const LayerWork& layer) { return sharding.trained(layer); }));
    return state.total() / real(job.plan.pipeline);
}

Bytes offloadedActivations(const Job& job, const Sharding& sharding) {
    return job.work.sum([&](const LayerWork& layer) {
        return keptOfLayer(job, layer, sharding.share, job.plan.recompute);
    }) * job.stack->offloadShare;
}

} // namespace scalewright
