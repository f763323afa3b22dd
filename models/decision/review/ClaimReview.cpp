#include "models/decision/review/ClaimReview.h"

#include "models/core/QuantityText.h"

#include <algorithm>

namespace scalewright {
namespace {

using enum ClaimStatus;

struct ClaimRemark {
    ClaimStatus status;
    const char* text;
};

/// `remarks` is in the order of the answer's enumeration.
template <class Answer>
ClaimQuestion answered(std::string_view question, Answer answer, std::initializer_list<ClaimRemark> remarks) {
    const ClaimRemark& remark = std::data(remarks)[static_cast<std::size_t>(answer)];
    return {question, remark.status, remark.text};
}

ClaimQuestion rungQuestion(const VendorClaim& claim) {
    ClaimQuestion question =
        answered("Peak, HPL, HPCG, application or goodput?", claim.rung,
                 {{Open, "Ask what was run."},
                  {Weakens, "A peak rate is arithmetic on a data sheet. No job reaches it."},
                  {Weakens, "HPL is dense algebra that hides its traffic. Most jobs run far under it."},
                  {Weakens, "HPCG is bound by memory, as many solvers are, but it is not your job."},
                  {Holds, "An application was run. Failures and checkpoints still come off it."},
                  {Holds, "It counts useful work against the wall clock."}});
    if (claim.rung == ClaimRung::Hpl || claim.rung == ClaimRung::Hpcg) {
        question.remark +=
            claim.edition.empty() ? " Ask for the list's edition." : fmt::format(" It is from {}.", claim.edition);
    }
    return question;
}

ClaimQuestion efficiencyQuestion(const VendorClaim& claim, std::optional<double> efficiency, double target) {
    constexpr std::string_view question = "How efficient is it at the largest size?";
    if (!efficiency) {
        return {question, Open, "Ask for the speed-up with both sizes."};
    }
    const std::string figure =
        fmt::format("{:.3g} times the speed from {:.3g} times the size is {}", claim.speedup,
                    real(claim.largestSize) / real(claim.baselineSize), percentText(*efficiency));
    if (*efficiency > 1) {
        const bool isSameSystem = claim.baseline == ClaimBaseline::Smaller;
        return {question, isSameSystem ? Weakens : Open,
                figure + (isSameSystem ? ". Over 100% means that the baseline was held back, often by memory."
                                       : ". That mixes a new product with its scaling: ask for each apart.")};
    }
    return {question, *efficiency < target ? Weakens : Holds,
            fmt::format("{}, against your target of {}.", figure, percentText(target))};
}

ClaimQuestion shareQuestion(const VendorClaim& claim, std::optional<double> wholeJob) {
    constexpr std::string_view question = "The whole job, or a part?";
    if (claim.shareOfJob == 0) {
        return {question, Open, "Ask whether start-up, input and output were timed."};
    }
    if (claim.shareOfJob == 1) {
        return {question, Holds, "The whole job was timed."};
    }
    return {question, Weakens,
            fmt::format("It covers {} of the job, which {}.", percentText(claim.shareOfJob),
                        wholeJob
                            ? fmt::format("would be {:.3g} times as fast", *wholeJob)
                            : fmt::format("could never be over {:.3g} times as fast", 1 / (1 - claim.shareOfJob)))};
}

ClaimQuestion runQuestion(const VendorClaim& claim) {
    constexpr std::string_view question = "Which run, of how many?";
    if (claim.runs == 1) {
        return {question, Weakens, "One run says nothing of the spread."};
    }
    return answered(question, claim.runs == 0 && claim.run != ClaimRun::Best ? ClaimRun::NotSaid : claim.run,
                    {{Open, "Ask for the time of every run."},
                     {Weakens, "The best run will not be your usual one."},
                     {Holds, "The median is fair, though a deadline must count the slowest."},
                     {Holds, "The slowest run is the one that a deadline counts."}});
}

} // namespace

ClaimReview reviewClaim(const VendorClaim& claim, double efficiencyTarget) {
    ClaimReview review;
    if (claim.speedup > 0 && claim.baselineSize > 0 && claim.largestSize > 0) {
        review.efficiency = claim.speedup * real(claim.baselineSize) / real(claim.largestSize);
    }
    if (claim.speedup > 0 && claim.shareOfJob > 0) {
        review.wholeJobSpeedup = 1 / (1 - claim.shareOfJob + claim.shareOfJob / claim.speedup);
    }
    review.questions = {rungQuestion(claim),
                        answered("Strong or weak scaling?", claim.scaling,
                                 {{Open, "Ask whether the problem grew with the machine."},
                                  {Holds, "Strong: the same problem finishes sooner."},
                                  {Weakens, "Weak: a larger problem in the same time. A fixed job would gain less."}}),
                        efficiencyQuestion(claim, review.efficiency, efficiencyTarget),
                        answered("Against what baseline?", claim.baseline,
                                 {{Open, "Ask for the baseline's hardware, software and tuning."},
                                  {Holds, "Fewer of the same nodes, so it shows scaling."},
                                  {Weakens, "An older product. Ask for today's alternative, equally tuned."},
                                  {Weakens, "CPUs. Ask for a baseline of equal price or power, equally tuned."}}),
                        answered("At the same precision?", claim.samePrecision,
                                 {{Open, "Ask for the number format of both runs, and whether either was sparse."},
                                  {Holds, "The same in both."},
                                  {Weakens, "Each halving of the precision can double a rate, and so can sparsity."}}),
                        answered("The same problem, fitting in memory?", claim.sameProblem,
                                 {{Open, "Ask for both problem sizes, and the memory that each used."},
                                  {Holds, "The same in both."},
                                  {Weakens, "The two runs did different work, or one was short of memory."}}),
                        shareQuestion(claim, review.wholeJobSpeedup),
                        runQuestion(claim)};
    const auto open = std::ranges::count(review.questions, Open, &ClaimQuestion::status);
    const auto weak = std::ranges::count(review.questions, Weakens, &ClaimQuestion::status);
    if (weak > 0) {
        review.summary =
            fmt::format("Do not size on it: {} it{}.", counted(weak, "answer weakens", "answers weaken"),
                        open > 0 ? fmt::format(", and {} open", counted(open, "question is", "questions are")) : "");
    } else {
        review.summary =
            open > 0 ? fmt::format("It cannot be judged yet: {} open.", counted(open, "question is", "questions are"))
                     : "It stands every question. Make it an acceptance test.";
    }
    return review;
}

} // namespace scalewright
