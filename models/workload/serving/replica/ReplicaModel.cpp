#include "models/workload/serving/replica/ReplicaModel.h"

#include "models/design/workload/Matrices.h"
#include "models/workload/operators/Operators.h"

#include <cmath>

// A step lasts as long as its fullest lane, which has n tokens and B running requests.
//
//     step    = lane(n) + experts + drafting + B × output + cached tokens × context + prompt pairs × pair
//     lane(n) = (W^p + (n F)^p)^(1/p) + n E + traffic + layers × overhead
//
// - F, E and `pair` are one token's matrices, elementwise operators and attention, each times a factor of the engine's.
// - W reads the weights that every token uses, with the output layer.
// - `experts` is the same sum of reading and multiplying, on the GPU that has the most to do.
// - `drafting` is one layer, the output layer and an overhead for each drafted token. At an acceptance rate a, the step
//   keeps 1 + a + a² + … tokens.
// - `output` is the output layer's arithmetic, and the engine's overhead for a token.
// - `context` is the slower of reading a cached token's keys and values, and attending to them.
//
// A step with a prompt in it also waits for the host's launches, which add in quadrature. The KV cache is what the
// engine's share of the memory leaves after the weights and the runtime, and each request wastes half a page of it.

namespace scalewright {
namespace {

/// With neither the launches nor the operand traffic, which a serving step counts in its own way.
KernelRates servingRates(const ReplicaSetup& setup, NumberFormat format) {
    const GpuRates& gpu = setup.fabric.gpu;
    const TrainingConstants& constants = setup.profile.training;
    const Count bits = multipliedBits(gpu, format);
    const double share = (bits < 16 ? constants.fp8Share : 1) * (bits < 8 ? setup.profile.serving.fp4Share : 1);
    return {.layerRate = gpu.sustained * share * (peakRate(gpu, format) / peakRate(gpu, NumberFormat::Bf16)),
            .bf16Rate = gpu.sustained,
            .attentionRate = gpu.attention * setup.engine.attentionFactor,
            .scanRate = gpu.sustained * constants.scanShare,
            .memoryRate = gpu.memoryRate * setup.profile.memoryEfficiency,
            .elementwiseFactor = setup.engine.elementwiseFactor,
            .routingTraffic = constants.routingTraffic,
            .castTraffic = bits < 16 ? constants.castTraffic : Bytes()};
}

/// As if the tensor axis split every expert. Whole experts take the same time in all.
LayerShare shareOfOneToken(const TransformerShape& model, const ReplicaShape& shape) {
    const double split = 1 / real(shape.tensor);
    return {.tensor = {split, 1},
            .localExperts = 1,
            .expertVisits = real(model.expertsPerToken),
            .ofExpert = split,
            .routedValues = real(model.expertsPerToken * model.expertInput())};
}

/// One part of a token's forward pass, in all the layers.
Seconds forwardPart(const ReplicaSetup& setup, const ModelWork& work, Seconds ForwardTimes::* part,
                    NumberFormat format) {
    const LayerShare share = shareOfOneToken(setup.model.shape, setup.shape);
    const KernelRates rates = servingRates(setup, format);
    return work.sum([&](const LayerWork& layer) { return timeForward(layer, share, rates).*part; });
}

/// The bytes of each kind of matrix that one GPU of a lane reads, and those of all the routed experts.
struct ServedWeights {
    Bytes attention;
    Bytes mlp;
    Bytes head;
    Bytes allExperts;
};

ServedWeights servedWeightsOf(const ReplicaSetup& setup, Count tensor) {
    const TransformerShape& model = setup.model.shape;
    const ServedFormats formats = servedFormatsOf(model, setup.plan.weights);
    const auto sizeOf = [&](MatrixWork LayerMatrices::* part, NumberFormat format, Count ranks) {
        return factsOf(format).size * setup.model.work.sum([&](const LayerWork& layer) {
            return (layer.own.*part).weightsHeld({1 / real(ranks), 1});
        });
    };
    return {sizeOf(&LayerMatrices::projections, formats.attention, tensor),
            sizeOf(&LayerMatrices::mlp, formats.mlp, tensor), halfWord * embeddingWeights(model) / real(tensor),
            sizeOf(&LayerMatrices::oneExpert, formats.experts, 1) * real(model.experts)};
}

/// A prefill replica generates nothing.
Count draftsOf(const ReplicaSetup& setup) {
    return setup.role == PoolRole::Prefill ? 0 : setup.plan.draftTokens;
}

StepCosts limitsOf(const ReplicaSetup& setup) {
    const auto& [plan, engine, constants] = std::tie(setup.plan, setup.engine, setup.profile.serving);
    StepCosts costs{.checked = real(1 + draftsOf(setup)),
                    .perRequest = engine.requestOverhead * setup.correction.whole,
                    .perPromptToken = engine.promptTokenOverhead * setup.correction.whole,
                    .lagSteps = constants.openLagSteps,
                    .preempts = engine.preempts,
                    .chunkTokens = plan.chunkTokens > 0 ? plan.chunkTokens : engine.chunkTokens,
                    .lanes = setup.shape.expert * setup.shape.pipeline,
                    .stages = setup.shape.pipeline,
                    .unevenness = constants.unevenness};
    for (Count draft = 0; draft < draftsOf(setup); ++draft) {
        costs.kept = 1 + costs.kept * (plan.acceptance > 0 ? plan.acceptance : constants.acceptance);
    }
    const Count inStep = std::max<Count>(1, costs.chunkTokens / (1 + draftsOf(setup))) * costs.lanes;
    costs.largestBatch =
        std::min(inStep, plan.largestBatch > 0 ? plan.largestBatch : engine.largestBatch * setup.shape.expert);
    return costs;
}

} // namespace

ReplicaModel::ReplicaModel(const ReplicaSetup& setup, const Derivation& derivation)
    : m_setup(setup), m_traffic(m_setup), m_costs(limitsOf(setup)) {
    const GpuRates& gpu = setup.fabric.gpu;
    const ServingCorrection& correction = setup.correction;
    const double common = correction.whole * std::pow(gpu.servingAgeing, setup.age);
    m_slowness = {gpu.prefillFactor * correction.prefill * common * poolFactorOf(setup),
                  gpu.decodeFactor * correction.decode * common};
    if (const Count experts = setup.model.shape.experts; experts > 0) {
        m_holders = setup.shape.expert * (setup.plan.keepsExpertsWhole ? setup.shape.tensor : 1);
        const Count wanted = experts + (m_holders > 1 ? setup.plan.redundantExperts : 0);
        m_redundant = divideRoundingUp(wanted, m_holders) * m_holders - experts;
        // This is within 0.15 of the exact figure for 2 to 1,000 variates.
        m_extreme = m_holders > 1 ? std::sqrt(2 * std::log(real(m_holders))) - 0.56 : 0;
    }
    timeMatrices(derivation);
    timeOverheads(derivation);
    timeAttention(derivation);
    timeDrafting(derivation);
    fillMemory(derivation);
}

void ReplicaModel::timeMatrices(const Derivation& derivation) {
    const auto& [engine, shape, constants] = std::tie(m_setup.engine, m_setup.shape, m_setup.profile.serving);
    const TransformerShape& model = m_setup.model.shape;
    const GpuRates& gpu = m_setup.fabric.gpu;
    const ServedFormats formats = servedFormatsOf(model, m_setup.plan.weights);
    const auto part = [&](Seconds ForwardTimes::* member, NumberFormat format) {
        return forwardPart(m_setup, m_setup.model.work, member, format) * m_slowness.prefill;
    };
    m_multiply = derivation.note(
        "matrices, a token", "layers × a training layer's forward pass, less its routed experts / the engine's rate",
        (part(&ForwardTimes::projections, formats.attention) + part(&ForwardTimes::mlp, formats.mlp)) /
            engine.matmulShare);
    m_elementwise = derivation.note("elementwise, a token", "layers × their bytes × the engine's factor / memory rate",
                                    part(&ForwardTimes::elementwise, formats.mlp));
    m_logits = Flops(2 * embeddingWeights(model) / real(shape.tensor)) * m_slowness.prefill /
               (gpu.sustained * engine.matmulShare);

    const ServedWeights held = servedWeightsOf(m_setup, shape.tensor);
    const auto reading = [&](Bytes size, NumberFormat format) {
        const bool isWidened = factsOf(format).size < Bytes(1) && multipliedBits(gpu, format) == 16;
        return size * (isWidened ? constants.widenedFactor : 1) * m_slowness.decode /
               (gpu.memoryRate * engine.weightReadShare);
    };
    m_headRead = reading(held.head, NumberFormat::Bf16);
    m_denseRead =
        derivation.note("reading the weights",
                        "those that every token uses, with the output layer / (memory rate × the engine's share)",
                        reading(held.attention, formats.attention) + reading(held.mlp, formats.mlp) + m_headRead);
    if (model.expertLayers() == 0) {
        return;
    }
    const double slice = real(model.expertHidden) / real(m_setup.plan.keepsExpertsWhole ? 1 : shape.tensor);
    const double gain = multipliedBits(gpu, formats.experts) < 8 ? constants.fp4ExpertGain : 1;
    m_expertMultiply = derivation.note(
        "experts, a token", "their forward pass / (the engine's rate × that of grouped multiplies × EP)",
        part(&ForwardTimes::experts, formats.experts) * (1 + constants.expertHalfWidth / slice) /
            (engine.matmulShare * constants.expertMatmulShare * gain * real(shape.expert)));
    const double copies = 1 + real(m_redundant) / real(model.experts);
    m_expertRead =
        derivation.note("reading the experts", "all those on one GPU / (memory rate × the engine's share)",
                        reading(held.allExperts * copies / real(shape.tensor * shape.expert), formats.experts) *
                            constants.expertFactor);
}

void ReplicaModel::timeOverheads(const Derivation& derivation) {
    const auto& [engine, constants] = std::tie(m_setup.engine, m_setup.profile.serving);
    const double layers = real(m_setup.model.shape.layers);
    const double withExperts = real(m_setup.model.shape.expertLayers());
    double latent = 0;
    for (const LayerGroup& group : m_setup.model.groups) {
        latent += group.attention == AttentionKind::Latent ? real(group.layers) : 0;
    }
    const Seconds scaling = m_setup.plan.weights == NumberFormat::Fp8 ? constants.blockScaleOverhead : Seconds();
    const Seconds ofModern = ((engine.expertOverhead + scaling) * withExperts + constants.latentOverhead * latent) *
                             std::pow(constants.expertAgeing, m_setup.age) * m_setup.fabric.gpu.overheadFactor;
    m_overhead = derivation.note("overheads", "the engine's for each layer, with those of experts and latent attention",
                                 (engine.layerOverhead * layers + ofModern) * m_slowness.decode);
    m_costs.launching = derivation.note(
        "launching a prompt", "the host's time for each layer, which runs beside the GPU's",
        engine.prefillLayerTime * (layers + withExperts * (constants.expertLaunches - 1)) * m_slowness.decode);
    const Seconds onHost = engine.sequenceOverhead * (m_setup.streams ? 1 : constants.offlineOverheadShare) *
                           std::pow(constants.hostAgeing, m_setup.age) * m_slowness.decode;
    m_costs.perOutput = m_logits * m_costs.checked + onHost * m_costs.kept;
}

void ReplicaModel::timeAttention(const Derivation& derivation) {
    const auto& [served, engine, constants] = std::tie(m_setup.model, m_setup.engine, m_setup.profile.serving);
    const GpuRates& gpu = m_setup.fabric.gpu;
    // Under the causal mask a token attends to half its prompt. What does not grow with that is of windows and states.
    const Seconds atMean = forwardPart(m_setup, served.work, &ForwardTimes::attention, NumberFormat::Bf16);
    const Seconds atTwice = forwardPart(m_setup, served.longerWork, &ForwardTimes::attention, NumberFormat::Bf16);
    const Seconds growing = std::min(atMean, atTwice - atMean);
    m_costs.perPromptPair = growing * 2 / served.prompt * m_slowness.prefill;
    m_costs.perWindowedToken = (atMean - growing) * m_slowness.prefill;

    const bool isNarrow = multipliedBits(gpu, m_setup.plan.cache) < 16;
    const FlopsPerSecond rate = gpu.attention * engine.attentionFactor * (isNarrow ? constants.narrowAttentionGain : 1);
    const auto timeOf = [&](const DecodeWork& work) {
        return std::max(work.read * m_slowness.decode / (gpu.memoryRate * engine.cacheReadShare),
                        (work.attention + work.latentAttention / engine.latentAttentionFactor) * m_costs.checked *
                            m_slowness.prefill / rate);
    };
    // Windows and states make these concave in the context, so the tangent at the mean errs on the safe side.
    const DecodeWork here = decodeWorkOf(served, served.context, m_setup.shape.tensor, m_setup.plan.cache);
    const DecodeWork next = decodeWorkOf(served, served.context + 1, m_setup.shape.tensor, m_setup.plan.cache);
    m_costs.perContext =
        derivation.note("a cached token", "the slower of reading its keys and values and attending to them",
                        timeOf(next) - timeOf(here));
    m_costs.perOutput += std::max(Seconds(), timeOf(here) - m_costs.perContext * served.context);
    derivation.note("a generating request", "the output layer + the engine's overhead + any windows and states",
                    m_costs.perOutput);

    // The cache is counted in tokens, so they take some room even if every layer has a window or a state.
    const Bytes perToken = std::max({next.cached - here.cached, here.cached / served.context / 100, Bytes(1)});
    m_cachePerToken = perToken * real(m_setup.shape.tensor);
    m_costs.requestTokens = std::max(0.0, here.cached / perToken - served.context) + real(constants.pageTokens - 1) / 2;
}

void ReplicaModel::timeDrafting(const Derivation& derivation) {
    const double drafts = real(draftsOf(m_setup));
    if (drafts == 0) {
        return;
    }
    const double layers = real(m_setup.model.shape.layers);
    const Seconds ofLayer = (laneTime(1) + expertTime(1) - m_headRead) / layers;
    m_costs.drafting =
        derivation.note("drafting", "drafted tokens × (one layer + the output layer + an overhead)",
                        (ofLayer + m_headRead + m_setup.engine.draftOverhead * m_slowness.decode) * drafts);
    m_costs.perOutput += (m_logits + (m_multiply + m_elementwise) / layers) * drafts;
    m_costs.perContext = m_costs.perContext * (1 + drafts / layers);
    derivation.note("tokens kept, a step", "1 + a + a² + …, for an acceptance rate a", m_costs.kept);
}

void ReplicaModel::fillMemory(const Derivation& derivation) {
    const TransformerShape& model = m_setup.model.shape;
    const ReplicaShape& shape = m_setup.shape;
    const auto inOneLane = [&](Count tensor) {
        const ServedWeights held = servedWeightsOf(m_setup, tensor);
        return (held.attention + held.mlp + held.head * (model.tiesEmbeddings ? 1 : 2)) * real(tensor) +
               halfWord * real(model.layerEmbeddings);
    };
    const Bytes experts = servedWeightsOf(m_setup, 1).allExperts;
    const Bytes typed = m_setup.plan.checkpointSize;
    const double asTyped = typed.value > 0 ? typed / (inOneLane(1) + experts) : 1;
    const double copies = model.experts > 0 ? 1 + real(m_redundant) / real(model.experts) : 0;
    const double withDraft = draftsOf(m_setup) > 0 ? 1 + 1 / real(model.layers) : 1;
    m_weights =
        derivation.note("weights", "the experts once, and the rest for each group of the expert axis",
                        (inOneLane(shape.tensor) * real(shape.expert) + experts * copies) * asTyped * withDraft);
    m_cachePerToken = derivation.note("KV cache, a token", "layers × KV heads × (key + value size) × the format's size",
                                      m_cachePerToken * withDraft);
    const Bytes usable =
        (m_setup.fabric.gpu.memory * m_setup.engine.memoryShare - m_setup.profile.serving.runtimeMemory) *
        real(shape.gpus());
    m_costs.cacheTokens = static_cast<Count>(std::clamp((usable - m_weights) / m_cachePerToken, 0.0, 1e15));
    derivation.note("KV cache, tokens", "(GPUs × (memory × the engine's share − runtime) − weights) / that",
                    real(m_costs.cacheTokens));
}

Seconds ReplicaModel::overlapped(Seconds read, Seconds multiply) const {
    const double power = m_setup.profile.serving.overlapPower;
    const Seconds longer = std::max(read, multiply);
    return longer * std::pow(1 + std::pow(std::min(read, multiply) / longer, power), 1 / power);
}

Seconds ReplicaModel::laneTime(double tokens, const Derivation& derivation) const {
    const Seconds matrices = derivation.note("the matrices", "(reading^p + multiplying^p)^(1/p)",
                                             overlapped(m_denseRead, m_multiply * tokens));
    return matrices + m_elementwise * tokens + m_traffic.time(tokens, derivation) + m_overhead;
}

Seconds ReplicaModel::expertTime(double tokens, const Derivation& derivation) const {
    if (m_expertRead.value == 0 || tokens <= 0) {
        return {};
    }
    const TransformerShape& model = m_setup.model.shape;
    const ServingConstants& constants = m_setup.profile.serving;
    const double holders = real(m_holders);
    const double all = real(model.experts + m_redundant);
    const double held = all / holders;
    // An expert that no token picks is not read.
    const double picked =
        1 - std::pow(1 - real(model.expertsPerToken) / all, std::pow(tokens, constants.distinctPower));
    const double read = std::min(1.0, picked + m_extreme * std::sqrt(picked * (1 - picked) / held));
    // Loads differ by chance and by the experts' popularity. Each redundant expert relieves one GPU of the second.
    const double visits = tokens * real(model.expertsPerToken) / holders;
    const double skew = constants.expertSkew * std::max(0.0, 1 - real(m_redundant) / holders);
    const double load = std::min(holders, 1 + m_extreme * std::sqrt(1 / visits + skew * skew / held));
    return derivation.note("the routed experts", "the same, for those that are picked on the GPU that has the most",
                           overlapped(m_expertRead * read, m_expertMultiply * tokens * load));
}

} // namespace scalewright
