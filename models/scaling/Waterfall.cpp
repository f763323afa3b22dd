#include "models/scaling/Waterfall.h"

#include <algorithm>

namespace scalewright {

Waterfall waterfallOf(const Ladder& ladder) {
    const StepTime& step = ladder.target.step;
    const auto shareOf = [&](Term term) { return step.terms[term] / step.total(); };
    Waterfall fall{.inSteps = shareOf(Term::Compute)};
    fall[StepLoss::Serial] = shareOf(Term::Serial);
    fall[StepLoss::Traffic] = shareOf(Term::Latency) + shareOf(Term::Bandwidth);
    fall[StepLoss::Bubble] = shareOf(Term::Bubble);
    fall[StepLoss::Storage] = shareOf(Term::Storage);
    fall[StepLoss::Stragglers] = shareOf(Term::Variance);
    if (const auto& training = ladder.record.training) {
        fall[StepLoss::Recomputation] =
            std::min(fall.inSteps, training->step.exposed[Activity::Recompute] / step.total());
        fall.inSteps -= fall[StepLoss::Recomputation];
        // The peak is ignored if the modelled kernels would exceed it.
        if (training->peak.value > 0 && training->modelUtilisation(step.total()) <= fall.inSteps) {
            fall.peak = training->peak;
            fall[StepLoss::Kernels] = fall.inSteps - training->modelUtilisation(step.total());
            fall.inSteps -= fall[StepLoss::Kernels];
        }
    }
    for (const RunPart part : allRunParts) {
        fall.ofRun.at(static_cast<std::size_t>(part)) = fall.inSteps * ladder.target.run.parts.share(part);
    }
    return fall;
}

} // namespace scalewright
