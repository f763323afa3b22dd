#include "models/diagnosis/judge/DeploymentCorrections.h"

#include "models/core/Ids.h"

namespace scalewright {
namespace {

/// The one sweep of the workload's file that is not left out.
Result<MeasuredSweep> sweepThatTimes(const Study& study, const Workload& workload, const CalibrationKey& own) {
    const auto timesIt = [&](const SharedResult& each) {
        return each->label.fileId == workload.sweep && each->fit && !each->label.isLeftOut;
    };
    const auto found = std::ranges::find_if(study.results, timesIt);
    if (found == study.results.end()) {
        return fail("The workload's file of run times holds no scaling test. Map its columns under Evidence, or choose "
                    "another.");
    }
    if (const auto sweeps = std::ranges::count_if(study.results, timesIt); sweeps > 1) {
        return fail("The workload's file of run times holds {} scaling tests. Leave out all but one under Evidence.",
                    sweeps);
    }
    const auto& runs = (*found)->measured<ScalingSweep>();
    if (runs.isWeak || runs.isOfOneStep == true) {
        return fail("The workload's scaling test must be of whole runs of the same work, and it is {}.",
                    runs.isWeak ? "weak" : "of single steps");
    }
    if ((*found)->has(FindingKind::MissedQuality)) {
        return fail("The workload's scaling test misses the quality target, so it is no evidence of speed.");
    }
    if ((*found)->health() == Health::Invalid) {
        return fail("The workload's scaling test is invalid. See its findings under Evidence.");
    }
    const CalibrationKey& measuredOn = study.calibrationKey[found - study.results.begin()];
    return MeasuredSweep{runs, !measuredOn.node.empty() &&
                                   (measuredOn.node != own.node || measuredOn.network != own.network)};
}

} // namespace

Corrections correctionsFor(const Study& study, const Design& design, const Option& option) {
    const CalibrationKey key = calibrationKeyOf(design, option);
    Corrections corrections{.step = study.correctionFor(key, calibrateOf(design, option)),
                            .sweep = sweepThatTimes(study, *findById(design.workloads, option.workload), key)};
    if (const ServingCalibration* fit = design.calibrate == Calibrate::Off ? nullptr : study.serving.find(key)) {
        corrections.replica = {fit->correction, fit->miss, std::ssize(fit->runs)};
    }
    return corrections;
}

} // namespace scalewright
