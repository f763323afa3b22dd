#pragma once

#include "models/fabric/collectives/CollectiveTime.h"
#include "models/workload/Job.h"
#include "models/workload/Terms.h"

#include <array>
#include <vector>

namespace scalewright {

/// What a transformer's step spends its time on.
enum class Activity {
    Projections,
    Attention,
    Mlp,
    Elementwise,
    Head,
    Recompute,
    Optimizer,
    TensorTraffic,
    ContextTraffic,
    ExpertTraffic,
    PipelineTraffic,
    DataTraffic,
    Bubble,
    Host,
    Offload
};
inline constexpr std::size_t activityCount = 15;

/// Seconds for each activity.
class ActivityTimes {
public:
    Seconds& operator[](Activity activity) { return m_seconds.at(static_cast<std::size_t>(activity)); }
    Seconds operator[](Activity activity) const { return m_seconds.at(static_cast<std::size_t>(activity)); }

private:
    std::array<Seconds, activityCount> m_seconds{};
};

/// One step of a transformer phase, on the mean GPU and with no wait for stragglers.
struct TrainingStep {
    /// `terms` and `exposed` are two breakdowns of the same time.
    Terms terms;
    ActivityTimes exposed;
    /// Traffic that runs behind compute.
    Seconds hidden;
    Bottleneck bottleneck = Bottleneck::ScaleUp;
    /// The memory of the fullest GPU.
    Bytes memory;
    /// The sequences in a step, after the plan has trimmed the batch.
    Count batch = 0;
    TrainingEvidence evidence;
};

/// What one GPU of a pipeline stage holds at its peak.
struct StageMemory {
    Bytes weights;
    Bytes gradients;
    Bytes optimizer;
    Bytes activations;
    /// The gathered shards, and the temporary buffers of the running layer.
    Bytes workspace;
    /// What the allocator reserves beyond those tensors.
    Bytes slack;
    /// The driver, the libraries and the collectives' buffers.
    Bytes runtime;
    /// The activations that wait in the host's memory. They are no part of the total.
    Bytes offloaded;

    Bytes tensors() const { return weights + gradients + optimizer + activations + workspace; }
    Bytes total() const { return tensors() + slack + runtime; }
};

struct StageDetail {
    Count layers = 0;
    /// Of a GPU at this place in the pipeline.
    StageMemory memory;
    /// The times of one micro-batch over all the stage's virtual stages, including exposed traffic.
    Seconds forward;
    Seconds inputGradient;
    Seconds weightGradient;

    Seconds time() const { return forward + inputGradient + weightGradient; }
};

/// Identical calls of one collective. Every group of the job makes them.
struct TrafficFlow {
    Activity activity = Activity::TensorTraffic;
    Collective collective = Collective::AllReduce;
    RankGroup group;
    /// The size of one call, as in nccl-tests.
    Bytes size;
    /// The calls that the mean group makes in one step.
    double calls = 0;
    CollectiveTime call;
};

/// What the window and the memo show of a step.
struct TrainingDetail {
    ParallelPlan plan;
    Count ranks = 0;
    /// The replicas, and the micro-batches that each takes in a step.
    Count replicas = 0;
    Count microBatches = 0;
    TrainingStep step;
    ActivityTimes hidden;
    std::vector<StageDetail> stages;
    std::vector<TrafficFlow> traffic;
    Bytes capacity;
    /// The 80% range of the fullest GPU's memory.
    Bytes leastMemory;
    Bytes mostMemory;
    /// Whether it leaves enough free to be recommended.
    bool hasHeadroom = false;
    /// The FLOPs of one step over all GPUs. The first counts what the model needs, with causal attention. The second
    /// adds all that is recomputed or masked.
    Flops modelFlops;
    Flops hardwareFlops;
    /// The peak rate of one GPU, in the plan's precision.
    FlopsPerSecond peak;

    /// MFU and HFU, for a whole step that takes this long.
    double modelUtilisation(Seconds whole) const { return modelFlops / (peak * real(ranks)) / whole; }
    double hardwareUtilisation(Seconds whole) const { return hardwareFlops / (peak * real(ranks)) / whole; }
};

/// Requires a job with a transformer, and a plan for which canBeTimed holds on these ranks. It allocates only to fill
/// `detail` or the derivation. The formulas are in TrainingStep.cpp.
TrainingStep timeTraining(const Job& job, const FabricModel& fabric, Count ranks, TrainingDetail* detail = nullptr,
                          const Derivation& derivation = {});

/// The traffic that the mean GPU waits for within its layers in one step.
struct LayerTraffic {
    /// That of the tensor and context axes, and that of the experts.
    Seconds everyLayer;
    Seconds experts;
};

inline LayerTraffic layerTrafficOf(const TrainingStep& step) {
    return {step.exposed[Activity::TensorTraffic] + step.exposed[Activity::ContextTraffic],
            step.exposed[Activity::ExpertTraffic]};
}

} // namespace scalewright
