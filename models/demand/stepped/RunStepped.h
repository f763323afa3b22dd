#pragma once

#include "models/demand/RunSite.h"
#include "models/demand/stepped/PlanChoice.h"
#include "models/demand/stepped/SteppedResult.h"

namespace scalewright {

struct SteppedFailure {
    /// Its message is a sentence.
    Error error;
    /// Set if a transformer's plan is the cause.
    std::optional<PlanTrouble> planTrouble;
};

/// The option's target on other links between the same GPUs, with the plan that the option would run there.
Rung retimedOn(const FabricModel& fabric, const Rung& target, Job job, const Option& option);

/// Times the option's job from its phases, at the option's size and along the efficiency ladder.
tl::expected<SteppedResult, SteppedFailure> runStepped(const RunSite& site, const Option& option,
                                                       const Correction& correction);

/// That ladder's target, with its efficiency and its bottleneck. An error message is a sentence.
Result<Rung> judgeTarget(const RunSite& site, const Option& option, const Correction& correction);

struct TimedTarget {
    Rung rung;
    /// With the option's what-if factors and placement.
    FabricModel fabric;
};

/// The same without those two, which need a baseline.
Result<TimedTarget> timeTarget(const RunSite& site, const Option& option, const Correction& correction);

// These two try one node, doubled again and again, and time nothing.

/// The size of the drawing if the job runs on nothing smaller.
Count fewestRanksThatRun(const RunSite& site, const Option& option, const Correction& correction);

/// Zero unless a search chooses the job's plan, and finds one only on less than half the drawing.
Count mostRanksThatRun(const RunSite& site, const Option& option, const Correction& correction);

} // namespace scalewright
