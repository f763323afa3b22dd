#include "reports/wording/acceptance/SpendWording.h"

#include "models/diagnosis/SpendReason.h"
#include "reports/wording/findings/FindingWording.h"

namespace scalewright {
namespace {

constexpr const char* kernelsHeadline = "Spend on kernels and load balance, not on the fabric";

SpendAdvice adviceCiting(const CitedFinding& cause, std::string_view headline) {
    const StoredResult& result = *cause.result;
    return {fmt::format("{}{}", headline, result.label.system.empty() ? ", if that run was on this hardware" : ""),
            fmt::format("{}, {}: {}", capitalised(result.name()), result.title, findingText(cause.finding)),
            nextStepText(cause.finding)};
}

/// A sentence that starts with a space.
std::string littleCommunicationText(double share) {
    return fmt::format(" Communication takes only {} of a step.", percentText(share));
}

struct SpendWriter {
    Formatter format;

    SpendAdvice operator()(const spending::Corruption& reason) const {
        return adviceCiting(reason.cause, "Fix the fault before you buy anything");
    }

    SpendAdvice operator()(const spending::SlowInProduction& reason) const {
        const Kpi& figure = reason.production->figures.front();
        return {"Spend on placement, not on hardware",
                fmt::format("{} is healthy alone, at {}, but gives {} in production ({}).", reason.production->title,
                            roundedText(reason.benchmark->figures.front().measured, figure.kind.unit),
                            roundedText(figure.measured, figure.kind.unit), reason.production->name()),
                "Give the scheduler the topology, so that it keeps a job under one tier, and measure again in "
                "production."};
    }

    SpendAdvice operator()(const spending::Mistuned& reason) const {
        SpendAdvice advice = adviceCiting(reason.cause, "Re-tune before you buy");
        if (text(reason.measuredStep) != text(reason.retunedStep)) {
            advice.reason += fmt::format(" A step takes {} as measured, and would take {} if re-tuned.",
                                         text(reason.measuredStep), text(reason.retunedStep));
        }
        return advice;
    }

    SpendAdvice operator()(const spending::SlowJob& reason) const {
        return adviceCiting(reason.cause, "Trace the job before you spend");
    }

    SpendAdvice operator()(const spending::UnmeasuredLinks& reason) const {
        return {"Measure the links before you buy faster ones",
                fmt::format("Communication takes {} of a step, but no result shows that the links reach their ceiling.",
                            percentText(reason.communication)),
                "Run step 2 of the test plan, under Acceptance."};
    }

    SpendAdvice operator()(const spending::FlatCommunication& reason) const {
        return {"Spend on overlap first",
                fmt::format("Communication takes {} of a step on healthy links, but no more than it does on fewer "
                            "GPUs. {}",
                            percentText(reason.communication), savingText(reason.saving)),
                "Trace a few steps, and hide the largest exposed collective behind compute."};
    }

    SpendAdvice operator()(const spending::RisingCommunication& reason) const {
        return {reason.isScaleUp ? "Spend on faster or larger scale-up domains" : "Spend on a faster fabric",
                fmt::format("Communication takes {} of a step and rises with size, though the links are healthy ({}). "
                            "{}",
                            percentText(reason.communication), reason.healthyLinks->name(), savingText(reason.saving)),
                "Draw the faster links as another option, and compare its price with that saving."};
    }

    SpendAdvice operator()(const spending::SlowKernels& reason) const {
        SpendAdvice advice = adviceCiting(reason.cause, kernelsHeadline);
        if (reason.communication) {
            advice.reason += littleCommunicationText(*reason.communication);
        }
        return advice;
    }

    SpendAdvice operator()(const spending::Inefficient& reason) const {
        return {kernelsHeadline,
                fmt::format("The calibrated job is only {} efficient.{}", percentText(reason.efficiency),
                            littleCommunicationText(reason.communication)),
                "Trace every rank for a few steps, to find the serial part and any imbalance."};
    }

    SpendAdvice operator()(const spending::SlowPart& reason) const {
        return adviceCiting(reason.cause, "Fix what is slow before you buy");
    }

    SpendAdvice operator()(const spending::Unmeasured& reason) const {
        return {"Measure a pilot cluster before you spend",
                reason.hasOtherResults ? "No healthy result was measured on this option's hardware."
                                       : "No result has been imported.",
                "Run the test plan under Acceptance, import what it prints, and say what it was measured on."};
    }

    SpendAdvice operator()(const spending::AllHealthy& reason) const {
        const std::string communication = reason.communication ? fmt::format(", and communication takes {} of a step",
                                                                             percentText(*reason.communication))
                                                               : "";
        return {"The measured hardware needs no repair",
                fmt::format("{} on this hardware {} healthy{}. That does not say whether there are enough GPUs.",
                            counted(reason.results, "result"), reason.results == 1 ? "is" : "are", communication),
                reason.hasMeasuredStep
                    ? "Keep them as the baseline, and run them again at renewal."
                    : "Time the job itself on a pilot cluster, since no measured step has calibrated the model yet."};
    }

    std::string savingText(const spending::BandwidthSaving& saving) const {
        return fmt::format("Twice the bandwidth would save {} of each step, worth {} a year.",
                           percentText(saving.shareOfStep), format.money(saving.yearly));
    }
};

} // namespace

SpendAdvice spendAdvice(const EvidenceReview& review, Formatter format) {
    return review.spendReason ? std::visit(SpendWriter{format}, review.spendReason->kind) : SpendAdvice();
}

} // namespace scalewright
