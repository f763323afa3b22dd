#include "models/decision/review/DesignReview.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/decision/risk/Risk.h"

namespace scalewright {
namespace {

/// A loss or a chance under this share is not worth a board's time.
constexpr double leastShareRaised = 0.05;

/// An assumption: how far a quote may lie from an example price.
constexpr double examplePriceError = 0.1;

class Reviewer {
public:
    Reviewer(const Design& design, const Assessment& assessment, const OptionAssessment& assessed)
        : m_design(design), m_assessed(assessed), m_risk(riskOf(assessment, assessed)),
          m_path(pathOf(*findById(design.options, assessed.id))) {}

    std::vector<ReviewPoint> run() {
        for (const Problem& problem : m_assessed.problems) {
            const bool isError = problem.severity == Severity::Error;
            m_points.push_back(
                {isError ? "It cannot run as drawn" : "A warning on the design", problem.message,
                 isError ? "Mend the design." : "Mend the design, or say in the memo why this is accepted.",
                 std::nullopt, problem.path, isError});
        }
        if (m_assessed.isSound()) {
            m_stake = commitmentOf(m_assessed);
            reviewLimits();
            if (m_assessed.serving) {
                reviewFleet(*m_assessed.serving);
            } else {
                reviewLosses();
                reviewEvidence();
                reviewGrowth();
            }
            reviewMoney();
            reviewSize();
        }
        std::ranges::stable_sort(m_points, std::greater(), [](const ReviewPoint& point) {
            return std::pair{point.isBlocking, point.damage.value_or(Money(-1)).value};
        });
        return std::move(m_points);
    }

private:
    const Rung& target() const { return m_assessed.performance->ladder.target; }

    void reviewLimits() {
        for (const LimitCheck& check : m_assessed.limits) {
            const double miss = m_risk ? 1 - m_risk->sampled.chances.at(static_cast<std::size_t>(check.kind)) : 0;
            const std::string limit = lowered(check.label);
            if (!check.passes()) {
                m_points.push_back(
                    {"It misses the " + limit,
                     fmt::format("It is {}, so the whole commitment buys something that does not do.", check.margin),
                     "Choose another option, or have the limit changed first.", m_stake, "limits", true});
            } else if (miss >= leastShareRaised) {
                m_points.push_back(
                    {"It may miss the " + limit,
                     fmt::format(
                         "{}, yet it misses in {:.0f}% of the draws. The figure is that share of the commitment.",
                         check.margin, 100 * miss),
                     check.test.empty() ? "Narrow the widest ranges of the tornado, or add margin."
                                        : capitalised(check.test) + ".",
                     m_stake * miss, "limits"});
            } else if (!check.test.empty()) {
                m_points.push_back({fmt::format("The {} is met only if confirmed", limit),
                                    fmt::format("{}, on a figure that is not firm.", check.margin),
                                    capitalised(check.test) + ".", std::nullopt, "limits"});
            }
        }
        if (m_design.limits.deadline.value > 0 && m_assessed.score->tco.leadTime.value == 0) {
            m_points.push_back({"No lead time is counted",
                                "The finish date takes the GPUs to be running on the day of the order.",
                                "Enter the supplier's lead time, with a range.", std::nullopt, m_path + ".terms"});
        }
    }

    void reviewFleet(const ServiceResult& serving) {
        const FleetSize& size = serving.size();
        const std::optional<Count> ifSlow = serving.fleet->atPeakIfSlow;
        if (size.atPeak && serving.measuredRuns == 0) {
            const double more = ifSlow ? real(*ifSlow - *size.atPeak) / real(size.replicas) : 1;
            m_points.push_back({"No replica is measured",
                                fmt::format("One in ten would be over {} slower than modelled, and then {}.",
                                            percentText(m_assessed.range().high - 1),
                                            ifSlow ? "the fleet needs " + counted(*ifSlow + size.lost, "replica")
                                                   : "no fleet meets the targets"),
                                "Benchmark one replica, and import the result.", m_stake * more, m_path});
        }
    }

    void reviewLosses() {
        if (const double lost = 1 - target().efficiency; lost >= leastShareRaised) {
            const bool isStepBound =
                target().bottleneck > Constraint::Compute && target().bottleneck < Constraint::Failure;
            m_points.push_back(
                {"Scaling wastes GPUs",
                 fmt::format("On {} the job is {} efficient, so {} of the commitment adds no speed.",
                             counted(target().ranks, "GPU"), percentText(target().efficiency), percentText(lost)),
                 std::string(isStepBound ? textOf(target().bottleneck).remedy
                                         : "Use fewer GPUs, or shorten the step's largest overhead."),
                 m_stake * lost, m_path});
        }
        if (const double lost = 1 - target().run.goodput; lost >= leastShareRaised) {
            m_points.push_back(
                {"Failures waste time",
                 fmt::format("Failures and checkpoints take {} of the run, and of the commitment.", percentText(lost)),
                 std::string(textOf(Constraint::LostGoodput).remedy), m_stake * lost, m_path});
        }
    }

    void reviewEvidence() {
        const EvidenceReview& review = m_assessed.review;
        if (const double slower = target().range.high - 1; !target().isMeasured && slower >= leastShareRaised) {
            m_points.push_back(
                {"The job is not measured at this size",
                 fmt::format("One run in ten would be over {} slower, and cost that much more.", percentText(slower)),
                 fmt::format("Time the job at or near {}, and import its log.", counted(target().ranks, "GPU")),
                 m_stake * slower, m_path});
        }
        if (review.money.spend == Spend::Retune || review.money.spend == Spend::Placement) {
            m_points.push_back(
                {review.money.headline, review.money.reason, review.money.next, worthOfRetuning(), m_path});
        }
    }

    /// A share of the commitment as measured, whichever outlook is in view.
    std::optional<Money> worthOfRetuning() const {
        const EvidenceReview& review = m_assessed.review;
        const auto& measured = review.outlook(Calibrate::AsMeasured).job;
        const auto& retuned = review.outlook(Calibrate::IfRetuned).job;
        if (!measured || !retuned || retuned->step >= measured->step) {
            return std::nullopt;
        }
        // On demand, the commitment is the GPU time of the outlook that is in view.
        const double toMeasured =
            measured->run * real(measured->ranks) / (target().run.wallTime * real(target().ranks));
        return m_stake * (m_assessed.tenure == Tenure::OnDemand ? toMeasured : 1) *
               (1 - retuned->step / measured->step);
    }

    void reviewGrowth() {
        if (const std::string warning = growthWarning(m_assessed); !warning.empty()) {
            const Tco& cost = m_assessed.score->tco;
            const double served = std::max(0.0, (*m_assessed.sizing->marginLasts - cost.leadTime) / cost.horizon);
            m_points.push_back({"Growth outruns it", warning + " The figure is the commitment for the time after that.",
                                "Size for the work of a later year, or shorten the work that does not divide.",
                                m_stake * (1 - served), m_path});
        }
    }

    void reviewMoney() {
        const Tco& cost = m_assessed.score->tco;
        if (m_assessed.hasExamplePrices) {
            m_points.push_back({"Prices are examples",
                                fmt::format("No supplier is bound by them. The figure is for an error of {}.",
                                            percentText(examplePriceError)),
                                "Get quotes, and enter each with its expiry date.",
                                (buysHardware(m_assessed.tenure) ? cost.capital() : m_stake) * examplePriceError,
                                m_path + ".terms"});
        }
        const UseCurve& curve = m_assessed.byUse;
        if (m_assessed.tenure != Tenure::OnDemand && curve.onDemand.value > 0 && cost.gpuHour > curve.onDemand) {
            m_points.push_back(
                {"It is too idle to beat renting",
                 fmt::format(
                     "At {} use a GPU-hour costs {}, against {} on demand. The figure is that gap over its life.",
                     percentText(cost.use), text(cost.gpuHour), text(curve.onDemand)),
                 "Rent on demand, or find it more work.", m_stake * (1 - curve.onDemand / cost.gpuHour),
                 m_path + ".terms"});
        }
    }

    void reviewSize() {
        if (!m_risk) {
            return;
        }
        if (const std::optional<HalfCapacity>& half = m_risk->half;
            half && half->score.passes && !half->limits.empty() && half->score.finish > m_assessed.score->finish) {
            const Money saved = m_assessed.tenure == Tenure::Own ? m_assessed.capital() - half->score.tco.capital()
                                                                 : m_assessed.score->tco.run - half->score.tco.run;
            if (saved > m_stake * leastShareRaised) {
                m_points.push_back(
                    {"Half of it is enough",
                     fmt::format("{} also meet every limit, with a run of {}. The figure is what that saves.",
                                 counted(half->ranks, "GPU"), text(half->run)),
                     "Order the half, with an option on the rest.", saved, m_path});
            }
        }
        const Seconds life = m_assessed.score->tco.horizon;
        for (const DoubledResource& doubled : m_risk->doublings) {
            if (doubled.resource != "GPUs" && doubled.payback().value_or(life) < life) {
                m_points.push_back(
                    {fmt::format("It is short of {}", lowered(doubled.resource)),
                     fmt::format("Twice as much would pay back in {}. The figure is the gain over its life.",
                                 text(*doubled.payback())),
                     "Draw that as an option, and compare.", doubled.worthAYear * (life / year) - *doubled.addedCapital,
                     m_path + ".cluster"});
            }
        }
    }

    const Design& m_design;
    const OptionAssessment& m_assessed;
    const OptionRisk* m_risk;
    std::string m_path;
    Money m_stake;
    std::vector<ReviewPoint> m_points;
};

} // namespace

std::string growthWarning(const OptionAssessment& option) {
    if (!option.sizing || !option.sizing->marginLasts) {
        return "";
    }
    const Tco& cost = option.score->tco;
    const Seconds lasts = *option.sizing->marginLasts;
    if (lasts >= cost.leadTime + cost.horizon) {
        return "";
    }
    return fmt::format("Growth uses up the margin in {}{}, and overruns the window in {}.", text(lasts),
                       lasts < cost.leadTime ? ", before the GPUs arrive" : "", text(*option.sizing->windowLasts));
}

Money commitmentOf(const OptionAssessment& option) {
    const Tco& cost = option.score->tco;
    const Seconds period = option.figures.basis.period;
    if (option.tenure == Tenure::OnDemand) {
        return cost.run * (period.value > 0 ? year / period : 1);
    }
    return cost.presentValue;
}

std::vector<ReviewPoint> reviewOption(const Design& design, const Assessment& assessment,
                                      const OptionAssessment& option) {
    return Reviewer(design, assessment, option).run();
}

} // namespace scalewright
