#pragma once

#include "models/workload/training/TrainingStep.h"

#include <optional>
#include <span>
#include <vector>

namespace scalewright {

/// One micro-batch going through one virtual stage.
struct PipelinePass {
    Seconds start;
    Seconds end;
    bool isBackward = false;
};

/// For each stage, its passes in the order that it runs them.
using PipelineSchedule = std::vector<std::vector<PipelinePass>>;

/// Plays out 1F1B or, with several virtual stages on each rank, Megatron's interleaved schedule (arXiv 2104.04473,
/// section 2.2). A stage's time is split evenly over its virtual stages. Micro-batches go round in groups of one for
/// each stage, and those left over are spread among the groups. It takes time in proportion to the passes.
PipelineSchedule playPipeline(std::span<const StageDetail> stages, Count interleave, Count microBatches);

Seconds lengthOf(const PipelineSchedule& schedule);

/// A step's schedule, short enough to draw.
struct PipelineTimeline {
    /// It may omit micro-batches from the steady state in the middle.
    PipelineSchedule schedule;
    Count skippedMicroBatches = 0;
    /// The length of the step with all its micro-batches.
    Seconds length;
};

/// Skips micro-batches to keep near `passesWanted` on a stage, but never those that fill and drain the pipeline. To
/// bound its work, it returns nothing if even those take hundreds of thousands of passes.
std::optional<PipelineTimeline> pipelineTimeline(const TrainingDetail& training, Count passesWanted);

} // namespace scalewright
