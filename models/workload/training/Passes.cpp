#include "models/workload/training/Passes.h"

#include "models/core/MaxOfNormals.h"
#include "models/design/workload/Matrices.h"
#include "models/workload/training/Tuning.h"

#include <cmath>

namespace scalewright {
namespace {

/// The backward pass takes a gradient for each of a multiply's two operands, so a forward pass is a third of the work.
constexpr double passesOfAStep = 3;
/// Flash attention also recomputes its scores, so it has five multiplies backward to two forward (arXiv 2307.08691).
constexpr double flashPasses = 3.5;

/// The passes of the model's own matrices. A frozen one takes no gradient for its weights.
double matrixPasses(const Phase& phase) {
    return phase.hasAdapters() ? passesOfAStep - 1 : passesOfAStep;
}

KernelRates trainingRates(const Job& job, const GpuRates& gpu) {
    const TrainingConstants& constants = job.profile.training;
    const StackProfile& stack = *job.stack;
    const ParallelPlan& plan = job.plan;
    const FlopsPerSecond flash = (stack.hasTunedAttention ? gpu.attention : gpu.portableAttention) *
                                 stack.attentionFactor * (plan.hasFp8Attention ? constants.fp8Attention : 1);
    const bool fusesRouting = stack.dispatcher == Dispatcher::DeepEp && plan.expert > 1;
    KernelRates rates{.layerRate = gpu.sustained,
                      .groupedShare = stack.expertRate,
                      .bf16Rate = gpu.sustained,
                      .attentionRate = plan.fusesAttention ? flash : FlopsPerSecond(),
                      .softmax = constants.softmaxWork * (gpu.matmul / FlopsPerSecond(1e15)),
                      .windowTile = constants.windowTile,
                      .scanRate = gpu.sustained * constants.scanShare,
                      .memoryRate = kernelMemoryRate(job, gpu),
                      .operandsExposed = constants.operandsExposed,
                      .paddingShare = constants.paddingShare,
                      .idleResults = constants.idleResults,
                      .launch = constants.kernelLaunch,
                      .expertLaunch = constants.expertLaunch * gpu.launchFactor,
                      .elementwiseFactor = stack.elementwiseFactor,
                      .scoreTraffic = constants.scoreTraffic,
                      .routingTraffic = constants.routingTraffic * (fusesRouting ? constants.fusedRoutingShare : 1)};
    if (const Count bits = multipliedBits(gpu, plan.precision); bits < 16) {
        rates.layerRate = gpu.sustained * (bits == 8 ? constants.fp8Share : constants.fp4Share) *
                          (peakRate(gpu, plan.precision) / peakRate(gpu, NumberFormat::Bf16));
        rates.operand = factsOf(plan.precision).size;
        // Operands are cast for each multiply, and a frozen matrix has one multiply fewer.
        rates.castTraffic = constants.castTraffic * (matrixPasses(*job.transformer) / passesOfAStep);
        rates.expertCastShare = constants.expertCastShare;
    }
    return rates;
}

/// Parts of a forward pass, as times or as FLOPs.
template <class Amount>
struct ForwardParts {
    Amount all;
    Amount attention;
    Amount experts;
    /// That of expanding latent vectors into queries, keys and values.
    Amount expanding;
};

/// What the backward pass does again. Selective recomputation leaves the experts alone, since their tokens would have
/// to be sent once more.
template <class Amount>
Amount recomputed(const Job& job, const ForwardParts<Amount>& forward) {
    if (job.plan.recompute != Recompute::Selective) {
        return job.plan.recompute == Recompute::Full ? forward.all : Amount();
    }
    return job.plan.fusesAttention
               ? std::max(forward.expanding, (forward.all - forward.experts) * job.stack->selectiveShare)
               : forward.expanding + forward.attention;
}

/// Neighbouring tokens choose alike, so each expert's load strays from the mean as a binomial count of far fewer would.
/// Every GPU of the group waits for the one whose experts have the most.
double fullestExpertLoad(const Job& job, const LayerShare& share) {
    const Count ranks = expertRanksOf(job);
    if (ranks == 1 || job.transformer->hasBalancedRouting) {
        return 1;
    }
    const TransformerShape& model = job.transformer->model;
    const double odds = real(model.experts - model.expertsPerToken) / real(model.expertsPerToken);
    return 1 + job.profile.training.expertLoadSpread * std::sqrt(odds / share.localExperts) *
                   expectedMaxOfNormals(real(ranks));
}

class PassTimer {
public:
    PassTimer(const Job& job, const GpuRates& gpu, const Sharding& sharding, double expertLoad)
        : m_job(job), m_constants(job.profile.training), m_sharding(sharding), m_rates(trainingRates(job, gpu)),
          m_share(sharding.share), m_factor(kernelFactor(job)), m_hostFactor(hostShare(job) * gpu.launchFactor),
          m_passes(matrixPasses(*job.transformer)) {
        m_share.expertVisits *= expertLoad;
    }

    LayerPasses of(const LayerRun& run, const Derivation& derivation = {}) const {
        if (run.layers == 0) {
            return {};
        }
        const LayerWork& layer = run.work;
        const ForwardTimes own = timeForward(layer, m_share, m_rates);
        const ForwardTimes adapters = m_sharding.isFrozen ? timeAdapters(layer, m_share, m_rates) : ForwardTimes();
        note(own, adapters, derivation);
        const Seconds forward = own.total() + adapters.total();
        const Seconds expanding =
            Flops(2 * m_share.tokens * layer.expandingWeights * m_share.tensor.split) / m_rates.layerRate;
        LayerPasses passes{
            .projections = (m_passes * own.projections + passesOfAStep * adapters.projections) * m_factor,
            .attention = (m_job.plan.fusesAttention ? flashPasses : passesOfAStep) * own.attention * m_factor,
            .mlp = (m_passes * (own.mlp + own.experts) + passesOfAStep * (adapters.mlp + adapters.experts)) * m_factor,
            .elementwise = (passesOfAStep * own.elementwise + weightTraffic(layer) / m_rates.memoryRate) * m_factor,
            .recompute = recomputed<Seconds>(m_job, {forward, own.attention, own.experts, expanding}) * m_factor,
            .forward = forward * m_factor,
            .weightGradient = (m_sharding.isFrozen ? adapters : own).matrices() * m_factor};
        derivation.note("a layer, forward and backward",
                        "3 passes of those (2 of frozen matrices, 3.5 of flash attention) + recomputation + gradient "
                        "sums, × the factor on kernels",
                        passes.total());
        passes.host = derivation.note("its wait for the host",
                                      "(kernels^4 + the host's time^4)^(1/4) − kernels + the stack's wait for routing",
                                      hostWait(layer, passes.total()));
        return passes;
    }

    LayerPasses head() const {
        const TransformerShape& model = m_job.transformer->model;
        const double runs = real(1 + model.predictionLayers) * m_factor;
        const Seconds multiply = timeOutputLayer(m_job.work, m_share, m_rates) * runs;
        const double logits = m_share.tokens * real(model.vocabulary) * m_share.tensor.split;
        const Seconds loss = m_constants.lossTraffic * m_rates.elementwiseFactor * logits / m_rates.memoryRate * runs;
        const Seconds sums = m_constants.accumulateTraffic * m_sharding.trainedEmbedding() / m_rates.memoryRate * runs;
        return {.mlp = m_passes * multiply,
                .elementwise = loss + sums,
                .forward = multiply + loss / 2,
                .weightGradient = m_sharding.isFrozen ? Seconds() : multiply};
    }

private:
    void note(const ForwardTimes& own, const ForwardTimes& adapters, const Derivation& derivation) const {
        derivation.note("a layer's projections", "2 T × weights / TP / sustained rate, with operands and launches",
                        own.projections);
        derivation.note("its attention", "T × keys seen × heads × 2 (key + value size) / TP / the kernel's rate",
                        own.attention);
        derivation.note("its MLP", "as the projections, with the visits to the fullest GPU's experts",
                        own.mlp + own.experts);
        derivation.note("its elementwise operators", "their bytes × the stack's factor / memory rate", own.elementwise);
        if (m_sharding.isFrozen) {
            derivation.note("its adapters", "2 T × their weights / TP / sustained rate, with all operands and launches",
                            adapters.total());
        }
    }

    /// The bytes that one micro-batch moves to add up gradients, and to copy the weights that are gathered for it.
    Bytes weightTraffic(const LayerWork& layer) const {
        const Bytes sums = m_constants.accumulateTraffic * m_sharding.trained(layer).all();
        return gathersForEachPass(m_job.plan)
                   ? sums + m_constants.gatherTraffic * m_sharding.sharded(m_sharding.held(layer))
                   : sums;
    }

    /// The host queues kernels ahead of the GPU, so it is felt only if it is nearly as slow. Routing empties that
    /// queue, since the host must learn how many tokens each expert has.
    Seconds hostWait(const LayerWork& layer, Seconds kernels) const {
        const double scale = m_hostFactor * (m_job.plan.recompute == Recompute::Full ? 4.0 / 3 : 1);
        const double ratio = m_job.stack->layerHostTime * scale * m_factor / kernels;
        return kernels * (std::sqrt(std::sqrt(1 + ratio * ratio * ratio * ratio)) - 1) +
               m_job.stack->routingWait * layer.withExperts * scale * routingFactor(m_job);
    }

    const Job& m_job;
    const TrainingConstants& m_constants;
    const Sharding& m_sharding;
    KernelRates m_rates;
    LayerShare m_share;
    double m_factor;
    double m_hostFactor;
    double m_passes;
};

} // namespace

[[gnu::flatten]] Passes timePasses(const Job& job, const GpuRates& gpu, const Sharding& sharding,
                                   const Derivation& derivation) {
    derivation.note("tokens T", "micro-batch × sequence / CP", sharding.share.tokens);
    derivation.note("factor on kernels", "for a stack that is not tuned, × what measurements show", kernelFactor(job));
    const double expertLoad = fullestExpertLoad(job, sharding.share);
    if (expertLoad != 1) {
        derivation.note("the fullest GPU's experts",
                        "1 + spread × √((experts / top-k − 1) / its experts) × E[max of EP normals]", expertLoad);
    }
    const PassTimer timer(job, gpu, sharding, expertLoad);
    const Passes passes{timer.of(job.work.leading), timer.of(job.work.body, derivation), timer.of(job.work.prediction),
                        timer.head(), expertLoad};
    if (job.work.leading.layers > 0) {
        derivation.note("a leading dense layer", "likewise", passes.leading.total());
    }
    if (job.work.prediction.layers > 0) {
        derivation.note("a layer of multi-token prediction", "likewise", passes.prediction.total());
    }
    derivation.note("the output layer", "passes × 2 T × hidden × vocabulary / TP / sustained rate + the loss",
                    passes.head.total());
    return passes;
}

TokenFlops flopsOfToken(const Job& job) {
    const TransformerShape& model = job.transformer->model;
    const auto ofMatrices = [&](LayerMatrices LayerWork::* matrices) {
        return job.work.sum([&](const LayerWork& layer) {
            const auto& [projections, mlp, oneExpert] = layer.*matrices;
            return Flops(2 * (projections.weights.all() + mlp.weights.all() +
                              oneExpert.weights.all() * real(model.expertsPerToken)));
        });
    };
    const Flops own = ofMatrices(&LayerWork::own);
    const Flops adapters = ofMatrices(&LayerWork::adapters);
    const Flops head(2 * embeddingWeights(model) * real(1 + model.predictionLayers));
    const Flops matrices = matrixPasses(*job.transformer) * (own + head) + passesOfAStep * adapters;

    // Without flash attention the masked scores are computed too.
    const bool isFused = job.plan.fusesAttention;
    const Flops needed = job.work.sum([](const LayerWork& layer) { return layer.attention + layer.scan; });
    const Flops attention =
        isFused ? needed : job.work.sum([](const LayerWork& layer) { return layer.unmaskedAttention + layer.scan; });
    const Flops expanding = job.work.sum([](const LayerWork& layer) { return Flops(2 * layer.expandingWeights); });
    const Flops experts = job.work.sum([&](const LayerWork& layer) {
        return Flops(2 * layer.own.oneExpert.weights.all() * real(model.expertsPerToken));
    });
    return {.model = matrices + passesOfAStep * needed,
            .hardware = matrices + (isFused ? flashPasses : passesOfAStep) * attention +
                        recomputed<Flops>(job, {own + attention + adapters, attention, experts, expanding})};
}

} // namespace scalewright
