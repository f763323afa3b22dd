#pragma once

#include "models/scaling/Ladder.h"

#include <string_view>
#include <vector>

namespace scalewright {

/// The losses within a step, each of which takes a share of the GPUs' peak.
enum class StepLoss { Kernels, Recomputation, Serial, Traffic, Bubble, Storage, Stragglers };

inline constexpr std::array allStepLosses{StepLoss::Kernels,   StepLoss::Recomputation, StepLoss::Serial,
                                          StepLoss::Traffic,   StepLoss::Bubble,        StepLoss::Storage,
                                          StepLoss::Stragglers};

/// From the peak of the target's GPUs down to what advances the job, in shares of that peak.
struct Waterfall {
    /// The peak of one GPU. Zero if the job's FLOPs or the peak are unknown, and the shares are then of the GPUs' time.
    FlopsPerSecond peak;
    /// Indexed by StepLoss.
    std::array<double, allStepLosses.size()> stepLosses{};
    /// The share that is left after those losses. If the peak is known, it is the MFU.
    double inSteps = 1;
    /// The split of `inSteps`, by RunPart. Its useful part is the bottom of the waterfall.
    std::array<double, allRunParts.size()> ofRun{};

    double& operator[](StepLoss loss) { return stepLosses.at(static_cast<std::size_t>(loss)); }
    double operator[](StepLoss loss) const { return stepLosses.at(static_cast<std::size_t>(loss)); }
    double operator[](RunPart part) const { return ofRun.at(static_cast<std::size_t>(part)); }
};

Waterfall waterfallOf(const Ladder& ladder);

} // namespace scalewright
