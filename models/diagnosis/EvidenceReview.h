#pragma once

#include "models/diagnosis/judge/Study.h"
#include "models/workload/Step.h"

#include <array>

namespace scalewright {

/// How a result bears on one option.
enum class Bearing {
    None,
    /// It names no system, and is held against the option only to be judged.
    Provisional,
    /// It was measured on the same network, between other nodes.
    Network,
    /// It was measured on the same nodes, and on the same network unless it stayed inside one.
    Whole
};

struct ReviewedResult {
    SharedResult result;
    Bearing bearing = Bearing::None;
};

/// The option's job as it would be run under one correction. Where a search chooses the plan or the size, it is the
/// search's choice under that correction, so an outlook is the same whichever one is in view.
struct JobOutlook {
    Seconds step;
    Seconds run;
    Count ranks = 0;
    ParallelPlan plan;
    StepRange range;
};

/// The model alone, and under each correction. It is indexed by Calibrate.
struct CalibratedOutlook {
    Correction correction;
    /// Empty if the job cannot be timed.
    std::optional<JobOutlook> job;
};

enum class Spend { MeasureFirst, Retune, Placement, Fabric, Kernels, Nothing };

/// Its name in JSON, which is a promise to users' scripts.
constexpr std::string_view nameOf(Spend spend) {
    constexpr std::array<std::string_view, 6> names{"measure", "re-tune", "placement", "fabric", "kernels", "nothing"};
    return names.at(static_cast<std::size_t>(spend));
}

/// Where the next money goes.
struct MoneyVerdict {
    Spend spend = Spend::MeasureFirst;
    /// A few words, the evidence for them, and what to do next.
    std::string headline;
    std::string reason;
    std::string next;
};

enum class StepState { Missing, Partial, Passed, Failed, Void };

constexpr std::string_view nameOf(StepState state) {
    constexpr std::array<std::string_view, 5> names{"missing", "partial", "passed", "failed", "void"};
    return names.at(static_cast<std::size_t>(state));
}

struct ChecklistStep {
    std::string_view title;
    StepState state = StepState::Missing;
    std::string evidence;
};

struct PlannedTest {
    /// Of the checklist, from 1.
    Count step = 0;
    std::string what;
    std::string command;
    /// What a healthy cluster reaches.
    std::string expected;
};

/// What the evidence says of one option.
struct EvidenceReview {
    /// Parallel to the study's.
    std::vector<ReviewedResult> results;
    std::array<CalibratedOutlook, 3> outlooks;
    /// The one that the option's figures rest on.
    Calibrate mode = Calibrate::AsMeasured;
    MoneyVerdict money;
    std::vector<ChecklistStep> checklist;
    /// Empty if the cluster does not work.
    std::vector<PlannedTest> tests;
    /// Of the option.
    CalibrationKey calibrationKey;
    /// The longest that a step of the job, or a run of one that a sweep times, may take at acceptance. Zero without a
    /// job.
    Seconds passMark;

    const CalibratedOutlook& outlook(Calibrate of) const { return outlooks.at(static_cast<std::size_t>(of)); }
    const Correction& correction() const { return outlook(mode).correction; }
    bool isCalibrated() const { return correction() != Correction(); }
    /// Whether an unhealthy or a production result makes the two differ.
    bool hasTwoOutlooks() const {
        return outlook(Calibrate::AsMeasured).correction != outlook(Calibrate::IfRetuned).correction;
    }
};

} // namespace scalewright
