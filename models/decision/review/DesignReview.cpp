#include "models/decision/review/DesignReview.h"

#include "models/core/Ids.h"
#include "models/core/Overloaded.h"
#include "models/decision/RecordedHistory.h"
#include "models/design/demand/DemandPlan.h"

// The money at stake in a finding is a share of the option's present value: the chance of missing a limit, the time
// that scaling or failures lose, what the best plan or re-tuning saves, the slow end of an unmeasured job's range, or
// the part of its life after growth has used up a batch's margin. A finding about the main work takes only that work's
// share, by GPU-hours.

namespace scalewright {
namespace {

class DesignReviewer {
public:
    DesignReviewer(const Design& design, const Assessment& assessment, const OptionAssessment& assessed)
        : m_design(design), m_assessed(assessed), m_risk(riskOf(assessment, assessed)),
          m_remedies(remediesOf(assessment, assessed)), m_path(pathOf(*findById(design.options, assessed.id))) {}

    std::vector<ReviewPoint> run() {
        for (const Problem& problem : m_assessed.problems) {
            m_points.push_back(
                {DesignProblem{problem}, std::nullopt, problem.path, problem.severity == Severity::Error});
        }
        if (m_assessed.isSound()) {
            m_stake = tco().presentValue;
            const Timeline& timeline = m_assessed.cost.detail.timeline;
            const double asked = timeline.total().asked();
            m_mainStake = m_stake * (asked > 0 ? timeline.asks[mainEntryOf(m_design)].work.asked() / asked : 1);
            m_mainStake = m_assessed.work.entries.size() > 1 ? m_mainStake : m_stake;
            reviewLimits();
            reviewWork();
            reviewMoney();
            reviewSize();
        }
        std::ranges::stable_sort(m_points, std::greater(), [](const ReviewPoint& point) {
            return std::pair{point.isBlocking, point.damage.value_or(Money(-1)).value};
        });
        return std::move(m_points);
    }

private:
    const DecisionRules& rules() const { return m_design.rules.decision; }
    const Tco& tco() const { return m_assessed.score->tco; }
    Tenure tenure() const { return m_assessed.cost.tenure; }

    void reviewLimits() {
        for (const LimitCheck& check : m_assessed.limits) {
            const double miss = m_risk ? 1 - m_risk->sampled.chances.at(static_cast<std::size_t>(check.kind)) : 0;
            if (!check.passes()) {
                m_points.push_back({MissedLimit{check}, m_stake, "limits", true});
            } else if (miss >= rules().leastShareRaised) {
                m_points.push_back({LimitAtRisk{check, miss}, m_stake * miss, "limits"});
            } else if (check.test) {
                m_points.push_back({UnconfirmedLimit{check}, std::nullopt, "limits"});
            }
        }
        if (m_design.limits.deadline.value > 0 && tco().leadTime.value == 0 && tenure() != Tenure::Existing) {
            m_points.push_back({NoLeadTime{}, std::nullopt, m_path + ".terms"});
        }
    }

    void reviewWork() {
        if (const Ladder* ladder = m_assessed.work.ladder(); ladder && isJobHistory(m_design, mainEntryOf(m_design))) {
            reviewStandIn(ladder->target);
            return;
        }
        std::visit(Overloaded{[](const Untimed&) {},
                              [this](const SteppedResult& stepped) {
                                  reviewJob(stepped.target());
                                  reviewPlan();
                              },
                              [this](const SweepResult& swept) {
                                  reviewJob(swept.ladder.target);
                                  reviewGrowth();
                              },
                              [this](const ServiceResult& service) { reviewFleet(service); }},
                   m_assessed.work.result);
    }

    /// The size and the plan of a history's workload are not those of its jobs. Only its speed counts.
    void reviewStandIn(const Rung& target) {
        if (const double slower = m_assessed.work.need->range.high - 1;
            !target.isMeasured && slower >= rules().leastShareRaised) {
            m_points.push_back({UnmeasuredSize{target.ranks, slower}, m_mainStake * slower, m_path});
        }
        reviewTuning(target);
    }

    void reviewFleet(const ServiceResult& service) {
        const FleetSize& size = service.size();
        if (!size.atPeak || service.measuredRuns > 0) {
            return;
        }
        UnmeasuredReplica finding{m_assessed.work.need->range.high - 1};
        double addedShare = 1;
        if (const std::optional<ReplicaCounts>& ifSlow = service.fleet->atPeakIfSlow) {
            finding.gpusIfSlow = footprintOf(size.pools, size.withCover(*ifSlow)).gpus;
            addedShare = real(footprintOf(size.pools, addedCounts(*ifSlow, *size.atPeak, -1)).gpus) / real(size.gpus());
        }
        m_points.push_back({finding, std::min(m_stake, m_mainStake * addedShare), m_path});
    }

    std::span<const Remedy> remedies() const { return m_remedies ? std::span(*m_remedies) : std::span<const Remedy>(); }

    std::optional<Remedy> bestRemedy(bool isForFailures) const {
        const std::span<const Remedy> all = remedies();
        const auto best = std::ranges::find_if(all, [&](const Remedy& remedy) {
            const bool easesFailures = std::holds_alternative<lever::BackgroundCheckpoints>(remedy.lever) ||
                                       std::holds_alternative<lever::MoreStorage>(remedy.lever) ||
                                       std::holds_alternative<lever::MoreSpares>(remedy.lever);
            return easesFailures == isForFailures && !remedy.breaks;
        });
        return best == all.end() ? std::nullopt : std::optional(*best);
    }

    void reviewPlan() {
        for (const Remedy& remedy : remedies()) {
            const auto* other = std::get_if<lever::OtherPlan>(&remedy.lever);
            if (const double slowerBy = remedy.gain / (1 - remedy.gain);
                other != nullptr && slowerBy >= rules().slowPlanShare) {
                m_points.push_back({SlowPlan{slowerBy, other->offer.plan, other->offer.ranks},
                                    m_mainStake * remedy.gain, m_path + ".plan"});
            }
        }
    }

    void reviewJob(const Rung& target) {
        if (const double lost = 1 - target.efficiency; lost >= rules().leastShareRaised) {
            m_points.push_back(
                {ScalingLoss{target.ranks, target.efficiency, bestRemedy(false)}, m_mainStake * lost, m_path});
        }
        if (const double lost = 1 - target.run.goodput; lost >= rules().leastShareRaised) {
            m_points.push_back({FailureLoss{target.run.goodput, bestRemedy(true)}, m_mainStake * lost, m_path});
        }
        if (const double slower = target.range.high - 1; !target.isMeasured && slower >= rules().leastShareRaised) {
            m_points.push_back({UnmeasuredSize{target.ranks, slower}, m_mainStake * slower, m_path});
        }
        reviewTuning(target);
    }

    void reviewTuning(const Rung& target) {
        if (const Spend spend = m_assessed.review.spend; spend == Spend::Retune || spend == Spend::Placement) {
            m_points.push_back({TuningAdvised{}, worthOfRetuning(target), m_path});
        }
    }

    /// What re-tuning would save of the commitment as measured. It is the same whichever outlook the design shows.
    std::optional<Money> worthOfRetuning(const Rung& target) const {
        const EvidenceReview& review = m_assessed.review;
        const auto& measured = review.outlook(Calibrate::AsMeasured).job;
        const auto& retuned = review.outlook(Calibrate::IfRetuned).job;
        if (!measured || !retuned || retuned->step >= measured->step) {
            return std::nullopt;
        }
        // On demand, the commitment follows the GPU time of the outlook that is shown, so it is scaled back.
        const double toMeasured = measured->run * real(measured->ranks) / (target.run.wallTime * real(target.ranks));
        return m_mainStake * (tenure() == Tenure::OnDemand ? toMeasured : 1) * (1 - retuned->step / measured->step);
    }

    void reviewGrowth() {
        if (const std::optional<GrowthOverrun> overrun = growthOverrunOf(m_assessed)) {
            const double served =
                std::max(0.0, (overrun->marginLasts - tco().leadTime) / (tco().horizon - tco().leadTime));
            m_points.push_back({*overrun, m_mainStake * (1 - served), m_path});
        }
    }

    double unquotedShare() const {
        Money all;
        Money unquoted;
        for (const BillLine& line : m_assessed.cost.bill.lines) {
            all += line.total();
            unquoted += line.isQuoted ? Money() : line.total();
        }
        return all.value > 0 && m_assessed.cost.pods.empty() ? unquoted / all : 1;
    }

    void reviewMoney() {
        const Money ifNoneBought = ownsHardware(tenure()) ? tco().lifetime[CostItem::Rent] : m_stake;
        if (const Money priced = m_assessed.cost.buys ? tco().capital() * unquotedShare() : ifNoneBought;
            m_assessed.cost.hasExamplePrices && priced.value > 0) {
            m_points.push_back(
                {ExamplePrices{rules().examplePriceError}, priced * rules().examplePriceError, m_path + ".terms"});
        }
        const Money onDemand = m_assessed.cost.byUse.onDemand;
        if (tenure() != Tenure::OnDemand && onDemand.value > 0 && tco().gpuHour > onDemand) {
            m_points.push_back({LowUtilisation{tco().use, tco().gpuHour, onDemand},
                                m_stake * (1 - onDemand / tco().gpuHour), m_path + ".terms"});
        }
    }

    void reviewSize() {
        if (const auto& next = m_assessed.cost.advice.next) {
            m_points.push_back({NextPhaseDue{*next}, std::nullopt, m_path + ".purchases"});
        }
        if (!m_risk) {
            return;
        }
        if (const std::optional<HalfCapacity>& half = m_risk->half;
            half && half->score.passes && !half->limits.empty()) {
            const Money saved = m_stake - half->score.tco.presentValue;
            if (saved > m_stake * rules().leastShareRaised) {
                m_points.push_back({HalfIsEnough{half->ranks, half->run}, saved, m_path});
            }
        }
        const Seconds life = tco().horizon;
        for (const DoubledResource& doubled : m_risk->doublings) {
            if (doubled.resource != ClusterResource::Gpus && doubled.payback().value_or(life) < life) {
                m_points.push_back({ResourceShortage{doubled.resource, *doubled.payback()},
                                    doubled.worthAYear * (life / year) - *doubled.addedCapital, m_path + ".cluster"});
            }
        }
    }

    const Design& m_design;
    const OptionAssessment& m_assessed;
    const OptionRisk* m_risk;
    const std::vector<Remedy>* m_remedies;
    std::string m_path;
    /// The option's present value, and the share of it that goes with the main work's GPU-hours.
    Money m_stake;
    Money m_mainStake;
    std::vector<ReviewPoint> m_points;
};

} // namespace

std::optional<GrowthOverrun> growthOverrunOf(const OptionAssessment& option) {
    const SweepResult* swept = option.work.swept();
    if (swept == nullptr || !swept->sizing || !swept->sizing->marginLasts) {
        return std::nullopt;
    }
    const Tco& cost = option.score->tco;
    const Seconds lasts = *swept->sizing->marginLasts;
    if (lasts >= cost.horizon) {
        return std::nullopt;
    }
    return GrowthOverrun{lasts, *swept->sizing->windowLasts, lasts < cost.leadTime};
}

std::vector<ReviewPoint> reviewOption(const Design& design, const Assessment& assessment,
                                      const OptionAssessment& option) {
    return DesignReviewer(design, assessment, option).run();
}

} // namespace scalewright
