#pragma once

#include "models/workload/training/TrainingStep.h"
#include "reports/content/Table.h"
#include "reports/drawing/BarChart.h"

#include <optional>

namespace scalewright {

// A deep pipeline shows a spread of its stages: always the first, the last, and the fullest or the slowest.

/// What one GPU of each stage holds, against its capacity.
BarChart memoryChart(const TrainingDetail& detail);
/// The parts of the fullest GPU's memory. It has no rows for a deep pipeline, whose chart needs the room.
Table memoryTable(const TrainingDetail& detail);
std::string memoryNote(const TrainingDetail& detail);

struct PipelineFigure {
    /// Empty if there is no pipeline, or it is too large to draw. The note then says so.
    std::optional<BarChart> chart;
    std::string note;
};

/// Each stage's forward and backward passes through a step that takes `step` in all.
PipelineFigure pipelineFigure(const TrainingDetail& detail, Seconds step);

} // namespace scalewright
