#pragma once

#include "models/scaling/Goodput.h"
#include "models/workload/Step.h"

#include <string_view>

namespace scalewright {

/// What holds a job back most. Those that share a name differ in their remedy.
enum class Constraint {
    Compute,
    Serial,
    Latency,
    ScaleUpBandwidth,
    NicBandwidth,
    UplinkBandwidth,
    Bubble,
    Storage,
    Variance,
    Failure,
    LostGoodput
};

struct ConstraintText {
    /// A term's name, or "failure".
    std::string_view name;
    /// The subject of "binds".
    std::string_view title;
    std::string_view remedy;
    /// The measurement that would confirm it.
    std::string_view confirmation;
};

const ConstraintText& textOf(Constraint constraint);

/// The largest exposed loss, with failure counted as lost goodput and the time to move checkpoints as storage; compute
/// while every loss is negligible.
Constraint largestLoss(const StepTime& step, const RunOutlook& run, const Profile& profile);

/// Failure from one interruption on; else compute while the overheads together are negligible; else the largest.
Constraint textbookBottleneck(const StepTime& step, const RunOutlook& run, const Profile& profile);

} // namespace scalewright
