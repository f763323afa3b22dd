#pragma once

#include "models/calibration/correct/CalibrationKey.h"
#include "models/design/Correction.h"
#include "models/design/Evidence.h"
#include "models/workload/Step.h"

#include <array>
#include <memory>
#include <optional>

namespace scalewright {

struct Acceptance;
struct SpendReason;
struct StoredResult;

/// How much a result says about one option.
enum class Bearing {
    None,
    /// The result names no system. It is compared with the option, but corrects nothing.
    Provisional,
    /// It was measured on the same network, between other nodes.
    Network,
    /// It was measured on the same nodes, and on the same network unless it stayed inside one node.
    Whole
};

struct ReviewedResult {
    std::shared_ptr<const StoredResult> result;
    Bearing bearing = Bearing::None;
};

/// The option's job as it would be run under one correction. Where a search chooses the plan or the size, this is the
/// search's choice under that correction, so an outlook does not depend on which one is in view.
struct JobOutlook {
    Seconds step;
    Seconds run;
    Count ranks = 0;
    ParallelPlan plan;
    StepRange range;
};

struct CalibratedOutlook {
    Correction correction;
    /// Empty for a service, and for a job that cannot be timed.
    std::optional<JobOutlook> job;
};

/// Where the next money goes.
enum class Spend { MeasureFirst, Retune, Placement, Fabric, Kernels, Nothing };

/// The name in JSON. Users' scripts depend on it.
constexpr std::string_view nameOf(Spend spend) {
    constexpr std::array<std::string_view, 6> names{"measure", "re-tune", "placement", "fabric", "kernels", "nothing"};
    return names.at(static_cast<std::size_t>(spend));
}

/// What the evidence says of one option.
struct EvidenceReview {
    /// Parallel to the study's results.
    std::vector<ReviewedResult> results;
    /// Indexed by Calibrate.
    std::array<CalibratedOutlook, 3> outlooks;
    /// The outlook that the option's figures rest on.
    Calibrate mode = Calibrate::AsMeasured;
    /// The option's own key.
    CalibrationKey calibrationKey;
    Spend spend = Spend::MeasureFirst;
    // See SpendReason.h and acceptance/Acceptance.h, which few sources need. Both are null until the option is
    // reviewed.
    std::shared_ptr<const SpendReason> spendReason;
    std::shared_ptr<const Acceptance> acceptance;
    /// The longest that a step of the job may take at acceptance, or a whole run if a sweep times the job. Zero without
    /// a job.
    Seconds passMark;
    /// Whether an imported load test shows that the option's service meets its targets at the peak load. It is false if
    /// calibration is off.
    bool isLoadTested = false;
    /// Whether a degraded job ran on the option's GPU and software, and so slows its corrected outlooks.
    bool hasSlowJob = false;

    const CalibratedOutlook& outlook(Calibrate of) const { return outlooks.at(static_cast<std::size_t>(of)); }
    const Correction& correction() const { return outlook(mode).correction; }
    bool isCalibrated() const { return correction() != noCorrection; }
    /// Whether re-tuning would change the correction, as it does after an unhealthy or a production result.
    bool hasTwoOutlooks() const {
        return outlook(Calibrate::AsMeasured).correction != outlook(Calibrate::IfRetuned).correction;
    }
};

} // namespace scalewright
