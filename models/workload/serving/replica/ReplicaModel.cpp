#include "models/workload/serving/replica/ReplicaModel.h"

#include "models/workload/training/Operators.h"
#include "models/workload/training/Sharding.h"

#include <cmath>

namespace scalewright {
namespace {

/// A layer makes one all_reduce after its attention and one after its MLP. A layer with experts makes one alltoall to
/// them and one back.
constexpr double callsPerLayer = 2;

Bytes sizeOf(NumberFormat format, const ServingConstants& constants) {
    const std::array sizes{halfWord, Bytes(1), constants.fp4Size};
    return sizes.at(static_cast<std::size_t>(format));
}

/// The model as a training job of one token, with neither the launches nor the operand traffic that a serving step
/// counts in its own way. Its operators' times are then those for each token.
class OneTokenJob {
public:
    explicit OneTokenJob(const ReplicaSetup& setup) {
        m_phase.model = setup.model;
        m_stack.attentionFactor = setup.engine.attentionFactor;
        m_stack.elementwiseFactor = setup.engine.elementwiseFactor;
        m_profile.memoryEfficiency = setup.profile.memoryEfficiency;
        m_profile.training.fp8Share = setup.profile.training.fp8Share;
        m_profile.training.routingTraffic = setup.profile.training.routingTraffic;
        m_profile.training.castTraffic = setup.profile.training.castTraffic;
        const bool isFp4 = setup.plan.weights == NumberFormat::Fp4 && setup.fabric.gpu.peakFp4.value > 0;
        m_plan = {.tensor = setup.shape.tensor,
                  .expert = setup.shape.expert,
                  .isSequenceParallel = false,
                  .precision = isFp4 || setup.plan.weights == NumberFormat::Fp8 ? Precision::Fp8 : Precision::Bf16};
        if (isFp4 && setup.fabric.gpu.peakFp8.value > 0) {
            m_fp4SpeedUp = setup.profile.serving.fp4Share * (setup.fabric.gpu.peakFp4 / setup.fabric.gpu.peakFp8);
        }
    }

    Job job() const { return {m_workload, m_profile, noCorrection, m_plan, &m_phase, &m_stack}; }
    double fp4SpeedUp() const { return m_fp4SpeedUp; }

private:
    Workload m_workload;
    Phase m_phase;
    StackProfile m_stack;
    Profile m_profile;
    ParallelPlan m_plan;
    double m_fp4SpeedUp = 1;
};

/// The values that one GPU caches for one token in one layer. A KV head is never split, and every GPU keeps the whole
/// latent vector.
double cachedValues(const TransformerShape& model, Count tensor) {
    if (model.attention == AttentionKind::Latent) {
        return real(model.kvRank + model.ropeSize);
    }
    return real(divideRoundingUp(model.keyHeads(), tensor) * (model.keyWidth() + model.valueWidth()));
}

/// The work of one GPU for one generated token and one cached token in one layer. Latent attention works on the latent
/// vector.
Flops decodeFlops(const TransformerShape& model, Count tensor) {
    const Count width = model.attention == AttentionKind::Latent ? 2 * model.kvRank + model.ropeSize
                                                                 : model.keyWidth() + model.valueWidth();
    return Flops(2 * real(model.heads * width) / real(tensor));
}

} // namespace

ReplicaModel::ReplicaModel(const ReplicaSetup& setup, const Derivation& derivation)
    : m_setup(setup), m_allReduce(setup.fabric, setup.profile, setup.linkCorrection, Collective::AllReduce,
                                  {setup.shape.gpus(), setup.shape.tensor, 1}),
      m_allToAll(setup.fabric, setup.profile, setup.linkCorrection, Collective::AllToAll,
                 {setup.shape.gpus(), setup.shape.expert, setup.shape.tensor}) {
    const EngineProfile& engine = setup.engine;
    m_costs = {.perRequest = engine.requestOverhead * setup.correction.whole,
               .perPromptToken = engine.promptTokenOverhead * setup.correction.whole,
               .lagSteps = engine.lagSteps,
               .largestBatch = setup.plan.largestBatch > 0 ? setup.plan.largestBatch : engine.largestBatch,
               .chunkTokens = setup.plan.chunkTokens > 0 ? setup.plan.chunkTokens : engine.chunkTokens};
    m_costs.largestBatch = std::min(m_costs.largestBatch, m_costs.chunkTokens);
    timeLayers(derivation);
    fillMemory(derivation);
}

void ReplicaModel::timeLayers(const Derivation& derivation) {
    const auto& [model, plan, shape, engine, profile, linkCorrection, fabric, correction, streams] = m_setup;
    const GpuRates& gpu = fabric.gpu;
    const OneTokenJob token(m_setup);
    const Job job = token.job();
    const ForwardTimes forward = timeForwardPass(job, gpu);
    const double layers = real(model.layers);
    const double groups = real(shape.expert);
    const double prefill = gpu.prefillFactor * correction.prefill * correction.whole;
    const double decode = gpu.decodeFactor * correction.decode * correction.whole;

    m_multiply =
        derivation.note("matrices, a token", "layers × a training layer's forward pass / the engine's matmul rate / EP",
                        forward.matrices * layers * prefill / (engine.matmulShare * token.fp4SpeedUp() * groups));
    m_elementwise =
        derivation.note("elementwise, a token", "layers × their bytes × the engine's factor / memory rate / EP",
                        forward.elementwise * layers * prefill / groups);
    // Under the causal mask, a training token attends to half its sequence.
    m_costs.perPromptPair = forward.attention * 2 * layers * prefill / groups;

    const Bytes perWeight = sizeOf(plan.weights, profile.serving);
    const Bytes head = halfWord * weightsOf(model).embedding / real(shape.tensor);
    const Bytes dense = perWeight * layers * denseWeightsOfLayer(job) + head;
    const Bytes experts = perWeight * layers * expertWeightsOfLayer(job);
    const BytesPerSecond readRate = gpu.memoryRate * engine.weightReadShare / decode;
    m_denseRead = derivation.note("reading the weights",
                                  "those on one GPU, with the output layer / (memory rate × the engine's share)",
                                  dense / readRate);
    m_expertRead = experts * profile.serving.expertFactor / readRate;
    m_overhead = derivation.note("overheads", "layers × the engine's overhead", engine.layerOverhead * layers * decode);
    m_weights = (dense + experts + (model.tiesEmbeddings ? Bytes() : head)) * real(shape.gpus());

    const Bytes cached = sizeOf(plan.cache, profile.serving) * layers * cachedValues(model, shape.tensor);
    m_cachePerToken = cached * real(shape.tensor);
    const Seconds read = cached * decode / (gpu.memoryRate * engine.cacheReadShare);
    const Seconds attend =
        decodeFlops(model, shape.tensor) * layers * prefill / (gpu.attention * engine.attentionFactor);
    m_costs.perContext =
        derivation.note("a cached token", "the slower of reading its keys and values and attending to them / EP",
                        std::max(read, attend) / groups);
    const Flops logits(2 * weightsOf(model).embedding / real(shape.gpus()));
    m_costs.perOutput = derivation.note("a generated token", "the output layer + the engine's overhead",
                                        logits * prefill / (gpu.sustained * engine.matmulShare) +
                                            engine.sequenceOverhead *
                                                (streams ? 1 : profile.serving.offlineOverheadShare) * decode / groups);
}

void ReplicaModel::fillMemory(const Derivation& derivation) {
    const Bytes usable =
        (m_setup.fabric.gpu.memory * m_setup.engine.memoryShare - m_setup.profile.training.runtimeMemory) *
        real(m_setup.shape.gpus());
    derivation.note("weights", "over all the replica's GPUs", m_weights);
    derivation.note("KV cache, a token", "layers × KV heads × (key + value size) × the format's size", m_cachePerToken);
    m_costs.cacheTokens = static_cast<Count>(std::clamp((usable - m_weights) / m_cachePerToken, 0.0, 1e15));
    derivation.note("KV cache, tokens", "(GPUs × (memory × the engine's share − runtime) − weights) / that",
                    real(m_costs.cacheTokens));
}

Seconds ReplicaModel::exchange(const CollectiveModel& collective, Bytes size) const {
    const Seconds total = collective.time(size).total();
    if (collective.crossesNetwork()) {
        return total;
    }
    const Seconds latency = collective.time(Bytes()).total();
    return latency * m_setup.engine.collectiveLatencyShare + (total - latency) * m_setup.engine.collectiveTransferShare;
}

Seconds ReplicaModel::pass(double tokens, const Derivation& derivation) const {
    const TransformerShape& model = m_setup.model;
    Seconds read = m_denseRead;
    if (model.expertLayers() > 0) {
        // Each token picks its experts at random, and an expert that none picks is not read.
        read += m_expertRead * (1 - std::pow(1 - real(model.expertsPerToken) / real(model.experts), tokens));
    }
    const double power = m_setup.profile.serving.overlapPower;
    const Seconds multiply = m_multiply * tokens;
    const Seconds longer = std::max(read, multiply);
    const Seconds matrices =
        derivation.note("the matrices", "(reading^p + multiplying^p)^(1/p)",
                        longer * std::pow(1 + std::pow(std::min(read, multiply) / longer, power), 1 / power));

    const Bytes hidden = halfWord * real(model.hidden) * std::max(1.0, tokens / real(m_setup.shape.expert));
    const Seconds sums = exchange(m_allReduce, hidden) * real(model.layers);
    const Seconds sends = exchange(m_allToAll, hidden * real(model.expertsPerToken) / real(m_setup.shape.tensor)) *
                          real(model.expertLayers());
    const Seconds traffic = derivation.note("the traffic", "2 all_reduces a layer, and 2 alltoalls a layer of experts",
                                            (sums + sends) * callsPerLayer * m_setup.correction.whole);
    return matrices + m_elementwise * tokens + traffic + m_overhead;
}

Bytes ReplicaModel::networkBytesPerToken() const {
    const TransformerShape& model = m_setup.model;
    const ReplicaShape& shape = m_setup.shape;
    const Bytes hidden = halfWord * real(model.hidden) * callsPerLayer / real(shape.expert);
    const double domain = real(m_setup.fabric.gpusPerNode * m_setup.fabric.scaleUpNodes);
    // A ring leaves each domain once, over all its GPUs' NICs.
    const double sums =
        m_allReduce.crossesNetwork() ? real(model.layers) * busFactor(Collective::AllReduce, shape.tensor) / domain : 0;
    const double sends = m_allToAll.crossesNetwork() ? real(model.expertLayers() * model.expertsPerToken) /
                                                           real(shape.tensor) * (1 - domain / real(shape.gpus()))
                                                     : 0;
    return hidden * (sums + sends);
}

} // namespace scalewright
