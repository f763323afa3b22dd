#pragma once

#include "models/cost/Tco.h"
#include "models/diagnosis/SpendReason.h"
#include "models/diagnosis/judge/ReferenceSystem.h"
#include "models/scaling/Ladder.h"

namespace scalewright {

/// A job that has an efficiency ladder, with the fabric that its target runs on and the option's cost.
struct CostedJob {
    const Ladder& ladder;
    const FabricModel& fabric;
    const Tco& tco;
};

/// Gives the first that the evidence supports of a fault, placement, re-tuning, the fabric and the kernels. Requires a
/// review that has its results and its outlooks. `job` is empty for a service, and for work that was not timed.
SpendReason whereNextMoneyGoes(const EvidenceReview& review, const ReferenceSystem& reference,
                               const std::optional<CostedJob>& job);

} // namespace scalewright
