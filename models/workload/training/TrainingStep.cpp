#include "models/workload/training/TrainingStep.h"

#include "models/workload/training/ExpertDispatch.h"
#include "models/workload/training/Pipeline.h"
#include "models/workload/training/PlanRules.h"
#include "models/workload/training/StepParts.h"
#include "models/workload/training/Traffic.h"
#include "models/workload/training/TrainingMemory.h"

#include <algorithm>
#include <cmath>

// The step of a transformer. Passes.cpp times the operators, Traffic.cpp the collectives, and schedules/ the pipeline.
// Every term is that of the mean GPU, so waiting for a slower stage counts as bubble.
//
//     passes  = forward + input's gradient + weights' gradient + whatever is recomputed
//     a layer = (K⁴ + H⁴)^(1/4), for kernels K that the host takes H to launch
//     a step  = the schedule's length + exposed data traffic + the optimizer + a fixed wait for the host
//
// | Axis             | Exposed                                                                          |
// | Tensor           | All; with sequence parallelism inside a scale-up domain, the stack's share       |
// | Context          | A share, and all that attention is too short to hide                             |
// | Pipeline         | The stack's share                                                                |
// | Data, at the end | The stack's share, and all that the last round of micro-batches cannot hide      |
// | Data, throughout | Work W and traffic F take (W^p + F^p)^(1/p) together                             |
//
// With p even stages and v virtual stages, whose passes take F forward, B for the input's gradient and W for the
// weights', the bubble is (p − 1) (F + B + W) / v under 1F1B, (p − 1) (F + B − W) / v under zero-bubble, and
// (p / 2 − 1) (F + 2 B − W) under DualPipe. The last is exact where F = B, and a little long otherwise.

namespace scalewright {
namespace {

enum class Axes { All, WithinLayers };

/// Puts a step together from its operators and its traffic.
class StepBuilder {
public:
    StepBuilder(const Job& job, const FabricModel& fabric, Count ranks, Axes axes, std::vector<TrafficFlow>* flows,
                const Derivation& derivation)
        : m_job(job), m_fabric(fabric), m_ranks(ranks), m_derivation(derivation),
          m_microBatches(microBatchesOf(job, ranks)), m_stageRuns(real(m_microBatches) / real(job.plan.pipeline)),
          m_sharding(shardingOf(job, ranks)), m_passes(timePasses(job, fabric.gpu, m_sharding, derivation)),
          m_traffic(axes == Axes::All ? timeTraffic(job, fabric, ranks, m_sharding, m_passes.expertLoad, flows)
                                      : timeLayerAxes(job, fabric, ranks, m_sharding, m_passes.expertLoad)) {}

    TimedLayers buildLayers() {
        addPasses();
        exposeInLayers();
        return {m_passes, layerTrafficOf(m_step)};
    }

    /// Requires all the axes.
    const TrainingStep& build() {
        m_step.batch = m_microBatches * m_sharding.dense.all / m_job.plan.context * m_job.plan.microBatch;
        m_step.memory = m_derivation.note(
            "memory",
            "(weights + gradients + optimizer + activations + workspace) × slack + runtime, on the fullest GPU",
            fullestMemory(m_job, m_sharding, m_microBatches).total());
        m_step.evidence = m_fabric.gpu.evidence;
        m_derivation.note("micro-batches m", "batch / (replicas × micro-batch)", real(m_microBatches));
        addPasses();
        const Seconds compute = m_step.terms[Term::Compute];
        exposeInLayers();
        exposeSends(compute);

        const Pipeline stages = pipeline();
        const PipelineLoad load = stages.load();
        const Seconds work = m_derivation.note("all micro-batches", "m × the slowest stage + the schedule's bubble",
                                               stages.length(load));
        if (m_job.plan.pipeline > 1) {
            add(Activity::Bubble, Term::Bubble,
                m_derivation.note("bubble", "that, less the mean stage's own work",
                                  std::max(Seconds(), work - m_step.terms.total())));
        }
        exposeDataAxis(work, load.slowest());
        exposeOffload(load);
        addOptimizer();
        m_step.bottleneck = static_cast<Bottleneck>(std::ranges::max_element(m_exposedAt) - m_exposedAt.begin());
        return m_step;
    }

    /// Call build() first.
    [[gnu::noinline]] void describe(TrainingDetail& detail) const {
        detail.plan = m_job.plan;
        detail.ranks = m_ranks;
        detail.replicas = m_ranks / m_job.plan.replicaRanks();
        detail.microBatches = m_microBatches;
        detail.step = m_step;
        detail.hidden = m_hidden;
        detail.capacity = m_fabric.gpu.memory;
        detail.leastMemory = leastMemoryOf(m_job, m_ranks);
        detail.mostMemory = memoryRangeOf(m_job.profile, m_step.memory).high;
        detail.hasHeadroom = m_step.memory <= recommendedMemory(m_job.profile, m_fabric.gpu);
        const double tokens = real(m_step.batch) * real(m_job.transformer->sequenceLength);
        const TokenFlops flops = flopsOfToken(m_job);
        detail.modelFlops = flops.model * tokens;
        detail.hardwareFlops = flops.hardware * tokens;
        detail.peak = peakRate(m_fabric.gpu, m_job.plan.precision);

        const Pipeline stages = pipeline();
        for (Count stage = 0; stage < m_job.plan.pipeline; ++stage) {
            detail.stages.push_back(stages.detailOf(stage));
            detail.stages.back().memory = stageMemory(m_job, m_ranks, stage);
        }
    }

private:
    Pipeline pipeline() const {
        return {m_job, m_passes, m_microBatches, layerTrafficOf(m_step), m_step.exposed[Activity::PipelineTraffic]};
    }

    void add(Activity activity, Term term, Seconds time) {
        m_step.exposed[activity] += time;
        m_step.terms[term] += time;
    }

    /// The exposed time is latency and bandwidth in the proportions of the traffic itself.
    void expose(Activity activity, const TrafficTime& traffic, Seconds exposed, std::string_view label,
                std::string_view formula) {
        const Seconds alone = traffic.total();
        if (alone.value == 0) {
            return;
        }
        m_derivation.note(label, formula, exposed);
        if (const double measured = m_job.correction.trafficTime; measured != 1) {
            exposed = m_derivation.note(label, "that × the measured factor on traffic", exposed * measured);
        }
        const double share = exposed / alone;
        add(activity, Term::Latency, traffic.latency * share);
        for (std::size_t links = 0; links < m_exposedAt.size(); ++links) {
            add(activity, Term::Bandwidth, traffic.transfer.at(links) * share);
            m_exposedAt.at(links) += traffic.transfer.at(links) * share;
        }
        const Seconds hidden = std::max(Seconds(), alone - exposed);
        m_hidden[activity] += hidden;
        m_step.hidden += hidden;
    }

    void addPasses() {
        const ModelWork& work = m_job.work;
        const auto addOf = [&](Activity activity, Term term, Seconds LayerPasses::* part) {
            add(activity, term,
                (m_passes.leading.*part * real(work.leading.layers) + m_passes.body.*part * real(work.body.layers) +
                 m_passes.prediction.*part * real(work.prediction.layers)) *
                    m_stageRuns);
        };
        addOf(Activity::Projections, Term::Compute, &LayerPasses::projections);
        addOf(Activity::Attention, Term::Compute, &LayerPasses::attention);
        addOf(Activity::Mlp, Term::Compute, &LayerPasses::mlp);
        addOf(Activity::Elementwise, Term::Compute, &LayerPasses::elementwise);
        addOf(Activity::Recompute, Term::Compute, &LayerPasses::recompute);
        addOf(Activity::Host, Term::Serial, &LayerPasses::host);
        add(Activity::Head, Term::Compute, m_passes.head.total() * m_stageRuns);
    }

    void exposeInLayers() {
        const TrainingConstants& constants = m_job.profile.training;
        const Seconds matrices = m_step.exposed[Activity::Projections] + m_step.exposed[Activity::Mlp];
        const Seconds attention = m_step.exposed[Activity::Attention];
        // A plain all_reduce cannot be cut into pieces that overlap the multiply before it, and the kernels that do cut
        // it need the peers' memory.
        const bool overlapsTensor = m_job.plan.isSequenceParallel && !m_traffic.tensorLeavesDomain;
        const double exposed = overlapsTensor ? m_job.stack->tensorExposed : 1;
        const Seconds skew = m_job.plan.tensor > 1
                                 ? (matrices + attention) * constants.tensorSkew * std::log2(real(m_job.plan.tensor))
                                 : Seconds();
        expose(Activity::TensorTraffic, m_traffic.tensor,
               exposedPart(m_traffic.tensor.total(), exposed, matrices) + skew * exposed, "TP exposed",
               "(its collectives + the wait for its slowest rank) × the stack's exposed share");
        expose(Activity::ContextTraffic, m_traffic.context,
               exposedPart(m_traffic.context.total(), constants.contextExposed, attention), "CP exposed",
               "its collectives × the exposed share");
        const bool overlaps = overlapsExperts(m_job, m_microBatches);
        expose(Activity::ExpertTraffic, m_traffic.expert,
               exposedPart(m_traffic.expert.total(), overlaps ? constants.expertsExposed : 1, matrices + attention),
               "EP exposed",
               overlaps ? "dispatch and combine × the share that overlap leaves" : "dispatch and combine");
    }

    void exposeSends(Seconds compute) {
        expose(Activity::PipelineTraffic, m_traffic.pipeline,
               exposedPart(m_traffic.pipeline.total(), m_job.stack->sendsExposed, compute), "PP exposed",
               "2 m × interleave sends × the stack's exposed share");
    }

    void exposeDataAxis(Seconds work, Seconds slowestStage) {
        // Gradients are complete only in the last round of micro-batches.
        const Seconds lastRound = slowestStage * real(std::min(m_microBatches, m_job.plan.pipeline));
        expose(Activity::DataTraffic, m_traffic.sync,
               exposedPart(m_traffic.sync.total(), m_job.stack->dataExposed, lastRound), "DP exposed",
               "the gradient sum and weight gather × the stack's exposed share");
        expose(Activity::DataTraffic, m_traffic.sharded,
               stretchBy(m_traffic.sharded.total(), work, m_job.profile.training.overlapPower), "sharding exposed",
               "(W^p + F^p)^(1/p) − W, for work W and traffic F");
    }

    /// Activations go to the host and come back. A pipeline does both at once, beside all its passes. Otherwise they
    /// leave during the forward pass, and return during the backward one.
    void exposeOffload(const PipelineLoad& load) {
        if (m_job.stack->offloadShare == 0 || m_fabric.gpu.toHost.value == 0) {
            return;
        }
        const Seconds copy = offloadedActivations(m_job, m_sharding) / m_fabric.gpu.toHost;
        const auto beyond = [&](Seconds cover) { return std::max(Seconds(), copy - cover) * m_stageRuns; };
        const bool isPipelined = m_job.plan.pipeline > 1;
        const Seconds exposed = isPipelined ? beyond(load.all) : beyond(load.forward) + beyond(load.all - load.forward);
        add(Activity::Offload, Term::Serial,
            m_derivation.note("offload exposed", "activations offloaded / rate to the host − the passes beside them",
                              exposed));
        m_hidden[Activity::Offload] = copy * m_stageRuns * (isPipelined ? 1 : 2) - exposed;
    }

    void addOptimizer() {
        add(Activity::Optimizer, Term::Compute,
            m_derivation.note("optimizer", "weights that a GPU updates × their traffic / memory rate",
                              optimizerTime(m_job, m_fabric.gpu, m_sharding)));
        add(Activity::Host, Term::Serial,
            m_derivation.note("step overhead", "the stack's, less what CUDA graphs save", stepOverheadOf(m_job)));
    }

    const Job& m_job;
    const FabricModel& m_fabric;
    Count m_ranks;
    const Derivation& m_derivation;
    Count m_microBatches;
    /// The mean GPU does the work of one micro-batch in all the layers this many times.
    double m_stageRuns;
    Sharding m_sharding;
    Passes m_passes;
    StepTraffic m_traffic;

    TrainingStep m_step;
    ActivityTimes m_hidden;
    /// Indexed by Bottleneck.
    std::array<Seconds, 3> m_exposedAt{};
};

/// A search calls this for every plan. Inlined, its records are never zeroed or copied in memory, and its notes vanish.
[[gnu::flatten]] TrainingStep timeUnexplained(const Job& job, const FabricModel& fabric, Count ranks) {
    const Derivation unexplained;
    return StepBuilder(job, fabric, ranks, Axes::All, nullptr, unexplained).build();
}

} // namespace

TrainingStep timeTraining(const Job& job, const FabricModel& fabric, Count ranks, TrainingDetail* detail,
                          const Derivation& derivation) {
    if (detail == nullptr && !derivation.isKept()) {
        return timeUnexplained(job, fabric, ranks);
    }
    if (detail) {
        *detail = {};
    }
    StepBuilder builder(job, fabric, ranks, Axes::All, detail ? &detail->traffic : nullptr, derivation);
    const TrainingStep step = builder.build();
    if (detail) {
        builder.describe(*detail);
    }
    return step;
}

[[gnu::flatten]] TimedLayers timeLayers(const Job& job, const FabricModel& fabric, Count ranks) {
    const Derivation unexplained;
    return StepBuilder(job, fabric, ranks, Axes::WithinLayers, nullptr, unexplained).buildLayers();
}

} // namespace scalewright
