#pragma once

#include "models/demand/SharingResult.h"
#include "models/demand/WorkResult.h"

namespace scalewright {

/// All the work on one option.
struct OptionWork {
    WorkResult result;
    /// Set if the option has tenants, and all of them run.
    std::optional<SharingResult> sharing;
    /// Of all of it. Empty if the option's own workload was not timed.
    std::optional<Need> need;

    // For a page or a rule that is about one kind of work. Each is null for the others.
    const SteppedResult* stepped() const { return std::get_if<SteppedResult>(&result); }
    const SweepResult* swept() const { return std::get_if<SweepResult>(&result); }
    const ServiceResult* service() const { return std::get_if<ServiceResult>(&result); }
    const Ladder* ladder() const { return ladderOf(result); }

    /// Null unless a transformer's plan is why the work was not timed.
    const PlanTrouble* planTrouble() const {
        const auto* untimed = std::get_if<Untimed>(&result);
        return untimed != nullptr && untimed->planTrouble ? &*untimed->planTrouble : nullptr;
    }
};

} // namespace scalewright
