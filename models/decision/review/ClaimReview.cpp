#include "models/decision/review/ClaimReview.h"

namespace scalewright {
namespace {

/// An answer that was not given leaves the question open, a good one holds, and any other weakens the claim.
template <class Answer>
ClaimStatus statusOfAnswer(Answer answer, std::initializer_list<Answer> good) {
    if (answer == Answer::NotSaid) {
        return ClaimStatus::Open;
    }
    return std::ranges::count(good, answer) > 0 ? ClaimStatus::Holds : ClaimStatus::Weakens;
}

ClaimStatus statusOfEfficiency(const VendorClaim& claim, const ClaimReview& review) {
    if (!review.efficiency) {
        return ClaimStatus::Open;
    }
    if (*review.efficiency > 1) {
        // On the same system, the baseline was held back. Against another, the figure says nothing about scaling.
        return claim.baseline == ClaimBaseline::Smaller ? ClaimStatus::Weakens : ClaimStatus::Open;
    }
    return *review.efficiency < review.efficiencyTarget ? ClaimStatus::Weakens : ClaimStatus::Holds;
}

ClaimStatus statusOfShare(double shareOfJob) {
    if (shareOfJob == 0) {
        return ClaimStatus::Open;
    }
    return shareOfJob == 1 ? ClaimStatus::Holds : ClaimStatus::Weakens;
}

} // namespace

ClaimReview reviewClaim(const VendorClaim& claim, double efficiencyTarget) {
    ClaimReview review{.efficiencyTarget = efficiencyTarget,
                       .run = claim.runs == 0 && claim.run != ClaimRun::Best ? ClaimRun::NotSaid : claim.run};
    if (claim.speedup > 0 && claim.baselineSize > 0 && claim.largestSize > 0) {
        review.efficiency = claim.speedup * real(claim.baselineSize) / real(claim.largestSize);
    }
    if (claim.speedup > 0 && claim.shareOfJob > 0) {
        review.wholeJobSpeedup = 1 / (1 - claim.shareOfJob + claim.shareOfJob / claim.speedup);
    }
    review.questions = {
        {ClaimTopic::Benchmark, statusOfAnswer(claim.rung, {ClaimRung::Application, ClaimRung::Goodput})},
        {ClaimTopic::Scaling, statusOfAnswer(claim.scaling, {ClaimScaling::Strong})},
        {ClaimTopic::Efficiency, statusOfEfficiency(claim, review)},
        {ClaimTopic::Baseline, statusOfAnswer(claim.baseline, {ClaimBaseline::Smaller})},
        {ClaimTopic::Precision, statusOfAnswer(claim.samePrecision, {ClaimAnswer::Yes})},
        {ClaimTopic::Problem, statusOfAnswer(claim.sameProblem, {ClaimAnswer::Yes})},
        {ClaimTopic::ShareOfJob, statusOfShare(claim.shareOfJob)},
        {ClaimTopic::Run,
         claim.runs == 1 ? ClaimStatus::Weakens : statusOfAnswer(review.run, {ClaimRun::Median, ClaimRun::Slowest})}};
    return review;
}

} // namespace scalewright
