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
    Bubble
};
inline constexpr std::size_t activityCount = 13;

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
    /// Two splits of the same time.
    Terms terms;
    ActivityTimes exposed;
    /// Traffic that runs behind compute.
    Seconds hidden;
    Bottleneck bottleneck = Bottleneck::ScaleUp;
    /// On the fullest GPU.
    Bytes memory;
    /// Sequences, as the plan trims them.
    Count batch = 0;
    /// Whether no published run used this GPU.
    bool isExtrapolated = false;
};

/// What one GPU of a pipeline stage holds at its peak.
struct StageMemory {
    Bytes weights;
    Bytes gradients;
    Bytes optimizer;
    Bytes activations;
    /// The runtime's own, gathered shards, and what the layer at work needs for a moment.
    Bytes workspace;

    Bytes total() const { return weights + gradients + optimizer + activations + workspace; }
};

struct StageDetail {
    Count layers = 0;
    StageMemory memory;
    /// For one micro-batch over all the stage's virtual stages, with the traffic that is exposed.
    Seconds forward;
    Seconds backward;
};

/// Like calls of one collective. Every group of the job makes them.
struct TrafficFlow {
    Activity activity = Activity::TensorTraffic;
    Collective collective = Collective::AllReduce;
    RankGroup group;
    /// Of one call, as in nccl-tests.
    Bytes size;
    /// By the mean group, in one step.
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
    /// Of one step over all GPUs: what the model needs, with attention counted as causal; and that with all that is
    /// recomputed or masked.
    Flops modelFlops;
    Flops hardwareFlops;
    /// One GPU's, in the plan's precision.
    FlopsPerSecond peak;

    /// MFU and HFU, for a whole step that takes this long.
    double modelUtilisation(Seconds whole) const { return modelFlops / (peak * real(ranks)) / whole; }
    double hardwareUtilisation(Seconds whole) const { return hardwareFlops / (peak * real(ranks)) / whole; }
};

/// The job has a transformer, and canBeTimed holds for its plan on these ranks. It allocates only to fill `detail` or
/// the working. The formulas are in docs/training.md.
TrainingStep timeTraining(const Job& job, const FabricModel& fabric, Count ranks, TrainingDetail* detail = nullptr,
                          const Derivation& derivation = {});

/// Never more than timeTraining's total, and far cheaper: the step if all traffic were free.
Seconds leastTrainingTime(const Job& job, const GpuRates& gpu, Count ranks);

} // namespace scalewright
