#include "reports/wording/review/ReviewWording.h"

#include "reports/wording/BottleneckWording.h"
#include "reports/wording/DemandWording.h"
#include "reports/wording/FleetWording.h"
#include "reports/wording/LimitWording.h"
#include "reports/wording/RemedyWording.h"
#include "reports/wording/acceptance/SpendWording.h"
#include "reports/wording/review/RiskWording.h"

namespace scalewright {
namespace {

std::string overrunText(const GrowthOverrun& overrun) {
    return fmt::format("Growth uses up the window's reserve in {}{}, and overruns the window in {}.",
                       text(overrun.marginLasts), overrun.isBeforeDelivery ? ", before the GPUs arrive" : "",
                       text(overrun.windowLasts));
}

std::string marginAdvice(LimitKind kind) {
    using enum LimitKind;
    if (kind == Budget || kind == TotalSpend || kind == RunBudget) {
        return "Get firm prices, or raise the limit.";
    }
    if (kind == Deadline || kind == DueDates) {
        return "Fix the delivery date in the contract, add GPUs, or move the date.";
    }
    return kind == Work || kind == BatchWindows ? "Add GPUs, or plan to rent what does not fit."
                                                : "Firm up the most uncertain inputs, or add margin.";
}

/// Words each kind of ReviewFinding.
class ReviewWriter {
public:
    ReviewWriter(const Design& design, const OptionAssessment& option)
        : m_design(design), m_option(option), m_format(design) {}

    ReviewText operator()(const DesignProblem& found) const {
        if (found.problem.severity == Severity::Error) {
            return {"It cannot run as drawn", found.problem.message, "Fix the design."};
        }
        return {"A warning on the design", found.problem.message,
                "Fix the design, or say in the memo why this is accepted."};
    }

    ReviewText operator()(const MissedLimit& found) const {
        return {fmt::format("It {}", missText(found.check.kind)),
                fmt::format("It is {}, so all of the money is at stake.", marginText(found.check, m_format)),
                found.check.kind == LimitKind::Work
                    ? "Add a purchase, let it rent the overflow, or choose another option."
                    : "Choose another option, or have the limit changed first."};
    }

    ReviewText operator()(const LimitAtRisk& found) const {
        return {fmt::format("{} that it {}", capitalised(aChanceText(found.chanceToMiss)), missText(found.check.kind)),
                fmt::format("The base estimate passes ({}). That share of the present value is at stake.",
                            marginText(found.check, m_format)),
                found.check.test ? instruction(*found.check.test) : marginAdvice(found.check.kind)};
    }

    ReviewText operator()(const UnconfirmedLimit& found) const {
        return {fmt::format("It meets the {} only if confirmed", limitName(found.check)),
                fmt::format("{}, on a figure that is not firm.", marginText(found.check, m_format)),
                instruction(*found.check.test)};
    }

    ReviewText operator()(const NoLeadTime& /*found*/) const {
        return {"No lead time is counted", "The finish date takes the GPUs to be running on the day of the order.",
                "Enter the supplier's lead time, with a range."};
    }

    ReviewText operator()(const UnmeasuredReplica& found) const {
        const ServiceResult* serving = m_option.work.service();
        return {"No replica is measured",
                fmt::format("There is a 10% chance that it is over {} slower than modelled, and then {}.",
                            percentText(found.slowerBy),
                            found.gpusIfSlow
                                ? fmt::format("the fleet{} needs {}", serving ? atTheStartText(*serving) : "",
                                              counted(*found.gpusIfSlow, "GPU"))
                                : "no fleet meets the targets"),
                "Benchmark one replica before signing."};
    }

    ReviewText operator()(const ScalingLoss& found) const {
        return {"Scaling wastes GPUs",
                fmt::format("On {} the job is {} efficient, so {} of its cost adds no speed.",
                            counted(found.gpus, "GPU"), percentText(found.efficiency),
                            percentText(1 - found.efficiency)),
                found.remedy ? remedyText(*found.remedy, m_format) : "Use fewer GPUs, if the dates allow."};
    }

    ReviewText operator()(const SlowPlan& found) const {
        return {
            "A faster plan exists",
            fmt::format("The plan takes {} longer than the best one on the same cluster.", percentText(found.slowerBy)),
            fmt::format("Change it to {}.", planText(found.best, found.gpus))};
    }

    ReviewText operator()(const FailureLoss& found) const {
        return {"Failures waste time",
                fmt::format("Failures and checkpoints take {} of the run, and of its cost.",
                            percentText(1 - found.goodput)),
                found.remedy ? remedyText(*found.remedy, m_format)
                             : "Detect failures and restart sooner, or use fewer GPUs."};
    }

    ReviewText operator()(const UnmeasuredSize& found) const {
        const auto pilot = std::ranges::find(m_option.conditions, Confirmation::Kind::TimeOnGpu, &Confirmation::kind);
        return {"The job is not measured at this size",
                fmt::format("There is a 10% chance that it is over {} slower. The amount is the cost of that GPU time.",
                            percentText(found.slowerBy)),
                pilot == m_option.conditions.end()
                    ? fmt::format("Time the job at or near {}.", counted(found.gpus, "GPU"))
                    : fmt::format("Before signing, {}.", confirmationStep(*pilot))};
    }

    ReviewText operator()(const TuningAdvised& /*found*/) const {
        SpendAdvice advice = spendAdvice(m_option.review, m_format);
        return {std::move(advice.headline), std::move(advice.reason), std::move(advice.next)};
    }

    ReviewText operator()(const GrowthOverrun& found) const {
        return {"Growth outruns it", overrunText(found) + " The cost of the time after that is at stake.",
                "Size for the work of a later year, or shorten the work that does not divide."};
    }

    ReviewText operator()(const ExamplePrices& found) const {
        return {"Prices are examples",
                fmt::format("No supplier is bound by them. The amount is for an error of {}.",
                            percentText(found.assumedError)),
                "Get quotes."};
    }

    ReviewText operator()(const LowUtilisation& found) const {
        return {
            "It is too idle to beat renting",
            fmt::format(
                "At {} utilisation a GPU-hour costs {}, against {} on demand. That gap is at stake over the horizon.",
                percentText(found.utilisation), m_format.money(found.gpuHour), m_format.money(found.onDemand)),
            "Rent on demand, or find it more work."};
    }

    ReviewText operator()(const HalfIsEnough& found) const {
        return {"Half of it is enough",
                fmt::format(
                    "{} also do all the work within every limit{}. The amount is the present value that this saves.",
                    counted(found.gpus, "GPU"), found.run.value > 0 ? ", with a run of " + text(found.run) : ""),
                "Order the half, with an option on the rest."};
    }

    ReviewText operator()(const NextPhaseDue& found) const {
        return {"The work outgrows it", nextPhaseText(m_design, found.order),
                "Plan that order as a further phase, and compare."};
    }

    ReviewText operator()(const ResourceShortage& found) const {
        return {fmt::format("It is short of {}", lowered(titleOf(found.resource))),
                fmt::format("Twice as much would pay back in {}. The amount is the gain over its life.",
                            text(found.payback)),
                "Price that as another option, and compare."};
    }

private:
    static std::string limitName(const LimitCheck& check) { return uncapitalised(titleOf(check.kind)); }
    static std::string instruction(const Confirmation& test) { return capitalised(confirmationText(test)) + "."; }

    const Design& m_design;
    const OptionAssessment& m_option;
    Formatter m_format;
};

} // namespace

ReviewText reviewText(const ReviewPoint& point, const Design& design, const OptionAssessment& option) {
    return std::visit(ReviewWriter(design, option), point.finding);
}

std::string growthWarning(const OptionAssessment& option) {
    const std::optional<GrowthOverrun> overrun = growthOverrunOf(option);
    return overrun ? overrunText(*overrun) : "";
}

} // namespace scalewright
