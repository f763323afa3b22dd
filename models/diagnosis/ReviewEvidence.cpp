#include "models/diagnosis/ReviewEvidence.h"

#include "models/diagnosis/NextMoney.h"
#include "models/diagnosis/acceptance/Acceptance.h"
#include "models/diagnosis/judge/JudgeCollective.h"
#include "models/workload/search/BestPlan.h"

namespace scalewright {
namespace {

Bearing bearingOf(const StoredResult& result, const CalibrationKey& measured, const CalibrationKey& own) {
    if (result.has(FindingKind::OtherSystem) || (result.kind == ResultKind::Collective && !result.comparison.share)) {
        return Bearing::None;
    }
    const bool isInsideNode = result.label.nodes == 1;
    if (measured.node == own.node && (isInsideNode || measured.network == own.network)) {
        return Bearing::Whole;
    }
    const bool isOfNetwork = result.kind == ResultKind::Collective || result.kind == ResultKind::Transfer ||
                             result.kind == ResultKind::Counters;
    return isOfNetwork && !isInsideNode && measured.network == own.network ? Bearing::Network : Bearing::None;
}

ReviewedResult reviewResult(const SharedResult& result, const CalibrationKey& measured, ReferenceSystem& reference) {
    if (!result->label.system.empty()) {
        return {result, bearingOf(*result, measured, reference.calibrationKey())};
    }
    if (result->kind != ResultKind::Collective) {
        return {result};
    }
    const auto judged = std::make_shared<StoredResult>(*result);
    judged->comparison.against = reference.name();
    if (reference.fabric()) {
        judgeCollective(*judged, reference);
    } else {
        judged->comparison.caveat = "There is no modelled curve until the cluster is connected.";
    }
    return {judged, judged->comparison.share ? Bearing::Provisional : Bearing::None};
}

/// `profile` must outlive it.
Job jobUnder(const Profile& profile, const ReferenceSystem& reference) {
    const Job own = jobOf(reference.design(), reference.option());
    return {own.workload, profile, own.plan, own.transformer, own.stack, own.batch, own.spareNodes, own.repairTime};
}

JobOutlook outlookOfRung(const Rung& rung) {
    return {rung.step.total(), rung.run.wallTime, rung.ranks, rung.plan, rung.range};
}

/// It chooses the size and the plan as the assessment does with this correction in view.
JobOutlook outlookUnder(const Correction& correction, ReferenceSystem& reference, const Performance& performance) {
    Profile profile = reference.design().profile;
    profile.correction = correction;
    Job job = jobUnder(profile, reference);
    const Option& option = reference.option();
    PlanSite site{performance.fabric, performance.ladder.target.ranks};
    if (job.transformer != nullptr && option.replanning == Replanning::EverySize) {
        if (option.ranks == 0) {
            site = searchSiteOf(job, option, reference.sizes(), {}).value_or(site);
        }
        const auto best = bestPlan(job, site.fabric, site.ranks);
        job.plan = best ? best->plan : performance.ladder.target.plan;
    }
    return outlookOfRung(timeRung(job, site.fabric, site.ranks));
}

} // namespace

StepTime stepUnder(const Correction& correction, const ReferenceSystem& reference, const Performance& performance,
                   const FabricModel& fabric) {
    Profile profile = reference.design().profile;
    profile.correction = correction;
    const Rung& target = performance.ladder.target;
    Job job = jobUnder(profile, reference);
    job.plan = target.plan;
    job.batch = target.step.batch;
    return StepModel(job).step(fabric, target.ranks);
}

EvidenceReview reviewEvidence(const Study& study, ReferenceSystem& reference, const OptionAssessment& assessed) {
    EvidenceReview review{.mode = reference.design().calibrate, .calibrationKey = reference.calibrationKey()};
    for (std::size_t index = 0; index < study.results.size(); ++index) {
        review.results.push_back(reviewResult(study.results[index], study.calibrationKey[index], reference));
    }
    for (const Calibrate mode : {Calibrate::AsMeasured, Calibrate::IfRetuned, Calibrate::Off}) {
        CalibratedOutlook& outlook = review.outlooks.at(static_cast<std::size_t>(mode));
        outlook.correction = study.correctionFor(reference.calibrationKey(), mode);
    }
    const std::optional<Performance>& performance = assessed.performance;
    for (CalibratedOutlook& outlook : review.outlooks) {
        const CalibratedOutlook& first =
            *std::ranges::find(review.outlooks, outlook.correction, &CalibratedOutlook::correction);
        if (performance && (performance->isTimedBySweep() || outlook.correction == review.correction())) {
            outlook.job = outlookOfRung(performance->ladder.target);
        } else if (performance) {
            outlook.job = first.job ? first.job : outlookUnder(outlook.correction, reference, *performance);
        }
    }
    review.money = whereNextMoneyGoes(review, reference, assessed);
    addAcceptance(review, reference, assessed);
    return review;
}

} // namespace scalewright
