#include "models/core/QuantityText.h"
#include "models/decision/LimitChecks.h"
#include "models/demand/service/ServiceNeed.h"

namespace scalewright {
namespace {

struct LimitWording {
    std::string_view label;
    Unit unit;
    std::string_view under;
    std::string_view over;
};

const LimitWording& wordingOf(LimitKind kind) {
    // In the order of LimitKind.
    static constexpr auto wordings = std::to_array<LimitWording>({
        {"Budget", Unit::Currency, "under budget", "over budget"},
        {"Deadline", Unit::Time, "early", "late"},
        {"Window", Unit::Time, "to spare", "too slow for the window"},
        {"Run budget", Unit::Currency, "under the run's budget", "over the run's budget"},
        {"Power limit", Unit::Power, "to spare", "over the power limit"},
        {"Rack limit", Unit::None, "to spare", "over the rack limit"},
        {"First-token target", Unit::Time, "to spare", "too slow to a first token"},
        {"Later-token target", Unit::Time, "to spare", "too slow between tokens"},
        {"Answer target", Unit::Time, "to spare", "too slow to answer"},
        {"Shared GPU peak", Unit::None, "to spare", "short"},
        {"Shared storage peak", Unit::DataRate, "to spare", "short of storage bandwidth"},
    });
    return wordings.at(static_cast<std::size_t>(kind));
}

/// Empty if the time is firm enough. `slack` is what the limit leaves.
std::string testOfTime(const OptionAssessment& option, const Caveats& caveats, Seconds slack) {
    const Rung& target = option.performance->ladder.target;
    const std::string size = counted(target.ranks, "GPU");
    if (option.performance->isTimedBySweep()) {
        const bool isFirm = target.isMeasured && !caveats.isSweepOfOtherParts && option.figures.basis.burstGpus == 0;
        return isFirm ? ""
                      : fmt::format("time {} on {} of this kind",
                                    counted(std::max<Count>(3, caveats.sweepRepeats), "run"), size);
    }
    if (option.usesWhatIf) {
        return "draw and price the links that the what-if settings assume";
    }
    if (option.review.mode == Calibrate::IfRetuned && option.review.hasTwoOutlooks()) {
        return "re-tune the links, and measure them again";
    }
    if (option.figures.basis.burstGpus > 0) {
        return "time the job across the owned and the rented GPUs together";
    }
    if (target.isMeasured) {
        return "";
    }
    if (target.longestRun() - target.run.wallTime > slack) {
        return fmt::format("time the job at or near {}", size);
    }
    return target.step.isExtrapolated && option.review.correction().steps.empty()
               ? "time the job on this GPU, which no published run used"
               : "";
}

} // namespace

std::string_view titleOf(LimitKind kind) {
    return wordingOf(kind).label;
}

std::vector<LimitCheck> checkLimits(const OptionScore& score, const Caveats& caveats, const OptionAssessment* option) {
    std::vector<LimitCheck> checks;
    for (const LimitKind kind : allLimitKinds) {
        const LimitValue& held = score.held(kind);
        if (held.limit == 0) {
            continue;
        }
        const LimitWording& wording = wordingOf(kind);
        const double gap = std::abs(held.limit - held.figure);
        const std::string amount =
            kind == LimitKind::Racks ? counted(std::llround(gap), "rack") : roundedText(gap, wording.unit);
        LimitCheck& check =
            checks.emplace_back(LimitCheck{kind, std::string(wording.label), held.figure / held.limit,
                                           fmt::format("{} {}", amount, held.passes() ? wording.under : wording.over)});
        check.limit = roundedText(held.limit, wording.unit);
        if (kind >= LimitKind::FirstToken && option != nullptr) {
            describeServingCheck(check, *option);
        } else if (held.passes() && wording.unit == Unit::Time && option != nullptr && option->performance) {
            check.test = testOfTime(*option, caveats, Seconds(gap));
        } else if (held.passes() && wording.unit == Unit::Currency && held.figure > 0 && caveats.hasExpiredQuote) {
            check.test = "renew the quotes that have run out";
        }
    }
    return checks;
}

} // namespace scalewright
