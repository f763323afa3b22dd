#include "reports/content/memo/BoardTerms.h"

#include "models/core/Overloaded.h"
#include "models/core/QuantityText.h"
#include "models/diagnosis/acceptance/JobTests.h"
#include "reports/wording/FleetWording.h"

namespace scalewright {
namespace {

/// The acceptance test plan holds the job to this size and to the review's pass mark.
std::string testedGpusText(const EvidenceReview& review) {
    return counted(healthyOutlook(review).job->ranks, "GPU");
}

/// `timedPart` is what the acceptance test times: "one step of the job", or "a run".
std::function<std::string()> jobProof(const OptionAssessment& option, std::string_view timedPart) {
    return [&review = option.review, timedPart] {
        return fmt::format("{} on {} takes at most {}", timedPart, testedGpusText(review), text(review.passMark));
    };
}

BoardTerms steppedBoardTerms(const OptionAssessment& option, const Rung& target) {
    BoardTerms terms{.timeMetric = option.work.need->period.value > 0 ? "utilisation" : "finish",
                     .proof = jobProof(option, "one step of the job")};
    if (!target.isMeasured) {
        terms.unmeasured = fmt::format("Its speed {}, and there is a 10% chance that the job is over {:.0f}% slower.",
                                       option.review.correction().steps.empty() ? "is modelled, not measured"
                                                                                : "was measured only at other sizes",
                                       100 * (target.range.high - 1));
    }
    return terms;
}

BoardTerms sweepBoardTerms(const OptionAssessment& option, const SweepResult& swept) {
    BoardTerms terms{.timeMetric = "run_time", .proof = jobProof(option, "a run")};
    terms.measured = fmt::format("The job was {}measured on {}.", swept.target.isMeasured ? "" : "not ",
                                 counted(swept.target.gpus, "GPU"));
    terms.unmeasured = swept.target.isMeasured ? "" : terms.measured;
    if (swept.sizing) {
        terms.timeMetric = "slowest_run";
        terms.proof = [&review = option.review] {
            return fmt::format("no run on {} takes over {}", testedGpusText(review), text(review.passMark));
        };
    }
    return terms;
}

BoardTerms serviceBoardTerms(const ServiceResult& serving) {
    BoardTerms terms{.timeMetric = "in_service", .proof = [&serving, &service = serving.service] {
                         return fmt::format("the fleet meets its latency targets at {}{}", testedLoadText(serving),
                                            service.isLanguage() ? fmt::format(", and keeps {} of the model's quality",
                                                                               percentText(service.quality))
                                                                 : "");
                     }};
    if (serving.measuredRuns > 0) {
        terms.measured = fmt::format("{} measured on this GPU, engine and model.",
                                     counted(serving.measuredRuns, "serving result was", "serving results were"));
        terms.unmeasured = "The latency of its slowest requests is simulated, not measured.";
    } else {
        terms.unmeasured = "The fleet is sized by simulation, and no replica was measured.";
    }
    return terms;
}

} // namespace

BoardTerms boardTermsOf(const OptionAssessment& option) {
    return std::visit(
        Overloaded{[](const Untimed&) { return BoardTerms{.timeMetric = "finish"}; },
                   [&](const SteppedResult& stepped) { return steppedBoardTerms(option, stepped.target()); },
                   [&](const SweepResult& swept) { return sweepBoardTerms(option, swept); },
                   [](const ServiceResult& serving) { return serviceBoardTerms(serving); }},
        option.work.result);
}

} // namespace scalewright
