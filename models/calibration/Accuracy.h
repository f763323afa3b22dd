#pragma once

#include "models/calibration/HeldOutRuns.h"
#include "models/calibration/Score.h"

#include <span>
#include <string>
#include <vector>

namespace scalewright {

/// Predicted divided by measured, less one. It is positive if the predicted time is too long.
double relativeError(const HeldOutRun& run);
bool isWithinRange(const HeldOutRun& run);

Score scoreOf(std::span<const HeldOutRun> runs);

struct GroupScore {
    std::string group;
    Score score;
};

/// A score for each value of the label, the largest median error first.
std::vector<GroupScore> scoresBy(std::span<const HeldOutRun> runs, std::string HeldOutRun::* label);

/// The runs with the largest errors, the worst first and at most `most`. Twice too slow and twice too fast are equally
/// bad.
std::vector<HeldOutRun> largestMisses(std::span<const HeldOutRun> runs, std::size_t most);

/// The features by which a training job is matched to the published runs.
struct TrainingSetting {
    std::string accelerator;
    std::string stack;
    Count gpus = 0;
};

/// The model's accuracy on the published runs that share a feature with a job.
struct Precedent {
    Score onAccelerator;
    Score onStack;
    Score onBoth;
    /// The score of the runs within `likeSizeFactor` of the job's size, either way.
    Score atSize;
    Count mostGpus = 0;
    /// Zero if no published run used the job's accelerator.
    Count mostGpusOnAccelerator = 0;
};

Precedent precedentOf(std::span<const HeldOutRun> runs, const TrainingSetting& setting, Count likeSizeFactor);

} // namespace scalewright
