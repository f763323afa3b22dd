#include "reports/wording/review/ClaimWording.h"

#include "models/core/QuantityText.h"

#include <array>

namespace scalewright {
namespace {

/// `remarks` is in the order of the answer's enumeration.
template <class Answer>
std::string remarkOnAnswer(Answer answer, std::initializer_list<const char*> remarks) {
    return std::data(remarks)[static_cast<std::size_t>(answer)];
}

std::string benchmarkRemark(const VendorClaim& claim) {
    std::string remark = remarkOnAnswer(
        claim.rung, {"Ask what was run.", "A peak rate is arithmetic on a data sheet. No job reaches it.",
                     "HPL is dense algebra that hides its traffic. Most jobs run far under it.",
                     "HPCG is bound by memory, as many solvers are, but it is not your job.",
                     "An application was run. Failures and checkpoints still come off it.",
                     "It counts useful work against the wall clock."});
    if (claim.rung == ClaimRung::Hpl || claim.rung == ClaimRung::Hpcg) {
        remark +=
            claim.edition.empty() ? " Ask for the list's edition." : fmt::format(" It is from {}.", claim.edition);
    }
    return remark;
}

std::string claimedEfficiencyRemark(const VendorClaim& claim, const ClaimReview& review) {
    if (!review.efficiency) {
        return "Ask for the speed-up with both sizes.";
    }
    const std::string figure =
        fmt::format("{:.3g} times the speed from {:.3g} times the size is {}", claim.speedup,
                    real(claim.largestSize) / real(claim.baselineSize), percentText(*review.efficiency));
    if (*review.efficiency > 1) {
        return figure + (claim.baseline == ClaimBaseline::Smaller
                             ? ". Over 100% means that the baseline was held back, often by memory."
                             : ". That mixes a new product with its scaling: ask for each apart.");
    }
    return fmt::format("{}, against your target of {}.", figure, percentText(review.efficiencyTarget));
}

std::string shareOfJobRemark(const VendorClaim& claim, const ClaimReview& review) {
    if (claim.shareOfJob == 0) {
        return "Ask whether start-up, input and output were timed.";
    }
    if (claim.shareOfJob == 1) {
        return "The whole job was timed.";
    }
    return fmt::format("It covers {} of the job, which {}.", percentText(claim.shareOfJob),
                       review.wholeJobSpeedup
                           ? fmt::format("would be {:.3g} times as fast", *review.wholeJobSpeedup)
                           : fmt::format("could never be over {:.3g} times as fast", 1 / (1 - claim.shareOfJob)));
}

std::string whichRunRemark(const VendorClaim& claim, const ClaimReview& review) {
    if (claim.runs == 1) {
        return "One run says nothing of the spread.";
    }
    return remarkOnAnswer(review.run, {"Ask for the time of every run.", "The best run will not be your usual one.",
                                       "The median is fair, though a deadline must count the slowest.",
                                       "The slowest run is the one that a deadline counts."});
}

} // namespace

std::string_view questionText(ClaimTopic topic) {
    // In the order of ClaimTopic.
    constexpr auto questions = std::to_array<std::string_view>(
        {"Peak, HPL, HPCG, application or goodput?", "Strong or weak scaling?",
         "How efficient is it at the largest size?", "Against what baseline?", "At the same precision?",
         "The same problem, fitting in memory?", "The whole job, or a part?", "Which run, of how many?"});
    return questions.at(static_cast<std::size_t>(topic));
}

std::string claimRemark(ClaimTopic topic, const VendorClaim& claim, const ClaimReview& review) {
    switch (topic) {
    case ClaimTopic::Benchmark:
        return benchmarkRemark(claim);
    case ClaimTopic::Scaling:
        return remarkOnAnswer(claim.scaling, {"Ask whether the problem grew with the machine.",
                                              "Strong: the same problem finishes sooner.",
                                              "Weak: a larger problem in the same time. A fixed job would gain less."});
    case ClaimTopic::Efficiency:
        return claimedEfficiencyRemark(claim, review);
    case ClaimTopic::Baseline:
        return remarkOnAnswer(claim.baseline, {"Ask for the baseline's hardware, software and tuning.",
                                               "Fewer of the same nodes, so it shows scaling.",
                                               "An older product. Ask for today's alternative, equally tuned.",
                                               "CPUs. Ask for a baseline of equal price or power, equally tuned."});
    case ClaimTopic::Precision:
        return remarkOnAnswer(claim.samePrecision,
                              {"Ask for the number format of both runs, and whether either was sparse.",
                               "The same in both.",
                               "Each halving of the precision can double a rate, and so can sparsity."});
    case ClaimTopic::Problem:
        return remarkOnAnswer(claim.sameProblem,
                              {"Ask for both problem sizes, and the memory that each used.", "The same in both.",
                               "The two runs did different work, or one was short of memory."});
    case ClaimTopic::ShareOfJob:
        return shareOfJobRemark(claim, review);
    case ClaimTopic::Run:
        return whichRunRemark(claim, review);
    }
    return {};
}

std::string claimSummary(const ClaimReview& review) {
    const Count open = review.countOf(ClaimStatus::Open);
    const std::string questionsAre = counted(open, "question is", "questions are");
    if (const Count weak = review.countOf(ClaimStatus::Weakens); weak > 0) {
        return fmt::format("Do not size on it: {} it{}.", counted(weak, "answer weakens", "answers weaken"),
                           open > 0 ? fmt::format(", and {} open", questionsAre) : "");
    }
    return open > 0 ? fmt::format("It cannot be judged yet: {} open.", questionsAre)
                    : "It stands every question. Make it an acceptance test.";
}

} // namespace scalewright
