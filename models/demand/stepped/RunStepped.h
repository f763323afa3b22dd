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

/// Times the option's job from its phases, at the option's size and along the efficiency ladder.
tl::expected<SteppedResult, SteppedFailure> runStepped(const RunSite& site, const Option& option,
                                                       const Correction& correction);

} // namespace scalewright
