#include "models/diagnosis/NextMoney.h"

#include "models/diagnosis/findings/QualityFindings.h"
#include "models/diagnosis/judge/Study.h"
#include "models/workload/Job.h"

namespace scalewright {
namespace {

/// A run that names no system can show a fault, but cannot show that this option's hardware is healthy.
bool provesHealth(const SharedResult& result) {
    return result->health() == Health::Healthy && !result->label.system.empty() && result->kind != ResultKind::Quality;
}

/// Each rule gives a reason to spend, or nothing if it does not apply.
class SpendRules {
public:
    SpendRules(const EvidenceReview& review, const ReferenceSystem& reference, const std::optional<CostedJob>& job)
        : m_review(review), m_reference(reference), m_job(job), m_rules(reference.design().rules) {
        for (const ReviewedResult& each : review.results) {
            if (each.bearing != Bearing::None && each.result->counts()) {
                m_results.push_back(each.result);
            }
        }
    }

    std::optional<SpendReason> corruption() const {
        return reasonFrom<spending::Corruption>([](const StoredResult& each, FindingKind kind) {
            return kind == FindingKind::ValidationFailed && each.kind != ResultKind::Serving;
        });
    }

    std::optional<SpendReason> placement() const {
        for (const SharedResult& shared : m_results) {
            if (shared->label.purpose != Purpose::Production || shared->figures.empty() || shared->label.nodes <= 1 ||
                shared->health() >= Health::Suspect || shared->kind == ResultKind::Storage) {
                continue;
            }
            const auto alone = std::ranges::find_if(m_results, [&](const SharedResult& each) {
                return each->label.purpose == Purpose::Benchmark && each->health() == Health::Healthy &&
                       each->title == shared->title && each->workload == shared->workload && !each->figures.empty() &&
                       !whyUnlike(*each, *shared, m_rules) &&
                       shared->figures.front().isWorseThan(each->figures.front().measured, 1 - m_rules.healthyShare);
            });
            if (alone != m_results.end()) {
                return SpendReason{spending::SlowInProduction{*alone, shared}};
            }
        }
        return std::nullopt;
    }

    std::optional<SpendReason> retuning() const {
        const auto stepOf = [&](Calibrate mode) { return m_review.outlook(mode).job.value_or(JobOutlook()).step; };
        return reasonFrom<spending::Mistuned>(
            [](const StoredResult&, FindingKind kind) { return healthWith(kind) == Health::Retune; },
            stepOf(Calibrate::AsMeasured), stepOf(Calibrate::IfRetuned));
    }

    /// Step times alone do not say whether kernels or traffic made a job slow.
    std::optional<SpendReason> slowJob() const {
        if (std::ranges::count(m_results, ResultKind::Trace, &StoredResult::kind) > 0) {
            return std::nullopt;
        }
        return reasonFrom<spending::SlowJob>([&](const StoredResult& each, FindingKind kind) {
            return kind == FindingKind::SlowStep ||
                   (kind == FindingKind::LowMfu && each.comparison.share < m_rules.findings.slowShareOfModel);
        });
    }

    std::optional<SpendReason> fabric() const {
        const std::optional<double> share = communicationShare();
        if (!share || *share <= m_rules.communicationShare) {
            return std::nullopt;
        }
        const bool isScaleUp = m_job->ladder.target.step.bottleneck == Bottleneck::ScaleUp;
        const auto proof = std::ranges::find_if(m_results, [&](const SharedResult& each) {
            return each->kind == ResultKind::Collective && provesHealth(each) && (isScaleUp || each->label.nodes > 1);
        });
        if (proof == m_results.end()) {
            return SpendReason{spending::UnmeasuredLinks{*share}};
        }
        const spending::BandwidthSaving saving = savingOfDoubling(*m_job, isScaleUp);
        return isCommunicationRising(m_job->ladder)
                   ? SpendReason{spending::RisingCommunication{*share, saving, isScaleUp, *proof}}
                   : SpendReason{spending::FlatCommunication{*share, saving}};
    }

    std::optional<SpendReason> kernels() const {
        return reasonFrom<spending::SlowKernels>(
            [](const StoredResult& each, FindingKind kind) {
                const bool isOfJob =
                    each.kind == ResultKind::Job || each.kind == ResultKind::Trace || each.kind == ResultKind::Sweep;
                return isOfJob && kind != FindingKind::Regression && healthWith(kind) == Health::Degraded;
            },
            communicationShare());
    }

    std::optional<SpendReason> inefficiency() const {
        if (m_job && !m_review.correction().steps.empty() &&
            m_job->ladder.target.efficiency < m_job->ladder.efficiencyTarget) {
            const Rung& target = m_job->ladder.target;
            return SpendReason{spending::Inefficient{target.efficiency, target.step.communicationShare()}};
        }
        return std::nullopt;
    }

    std::optional<SpendReason> slowParts() const {
        return reasonFrom<spending::SlowPart>(
            [](const StoredResult&, FindingKind kind) { return healthWith(kind) == Health::Degraded; });
    }

    SpendReason otherwise() const {
        // The same network between other nodes says nothing of this option's own.
        const Count healthy = std::ranges::count_if(m_review.results, [](const ReviewedResult& each) {
            return each.bearing == Bearing::Whole && each.result->counts() && provesHealth(each.result);
        });
        if (healthy == 0) {
            return {spending::Unmeasured{!m_review.results.empty()}};
        }
        return {spending::AllHealthy{healthy, communicationShare(),
                                     !m_review.outlook(Calibrate::AsMeasured).correction.steps.empty()}};
    }

private:
    /// Cites the first finding that passes the test. `figures` are the reason's other members.
    template <class Reason, class Test, class... Figures>
    std::optional<SpendReason> reasonFrom(Test test, Figures... figures) const {
        for (const SharedResult& result : m_results) {
            for (const Finding& finding : result->findings) {
                if (test(*result, finding.kind)) {
                    return SpendReason{Reason{{result, finding}, figures...}};
                }
            }
        }
        return std::nullopt;
    }

    /// This is the share at the option's size, which is seldom the size that was traced. Traces reach it through the
    /// correction.
    std::optional<double> communicationShare() const {
        return m_job ? std::optional(m_job->ladder.target.step.communicationShare()) : std::nullopt;
    }

    static bool isCommunicationRising(const Ladder& ladder) {
        const auto target = std::ranges::find(ladder.rungs, ladder.target.ranks, &Rung::ranks);
        return target == ladder.rungs.begin() ||
               (target - 1)->step.communicationShare() < ladder.target.step.communicationShare();
    }

    spending::BandwidthSaving savingOfDoubling(const CostedJob& costed, bool isScaleUp) const {
        FabricModel faster = adjusted(costed.fabric, {.bandwidth = isScaleUp ? 1.0 : 2.0}, costed.fabric.placement);
        faster.gpu.scaleUp = faster.gpu.scaleUp * (isScaleUp ? 2 : 1);
        faster.gpu.inSwitch = faster.gpu.inSwitch * (isScaleUp ? 2 : 1);
        const Rung& target = costed.ladder.target;
        const Job job = jobOn(target, jobOf(m_reference.design(), m_reference.option(), m_review.correction()));
        const double saved = std::max(0.0, 1 - StepModel(job).step(faster, target.ranks).total() / target.step.total());
        const Money aYear = costed.tco.gpuHour * real(target.ranks) * (year / hour) * costed.tco.use;
        return {saved, aYear * saved};
    }

    const EvidenceReview& m_review;
    const ReferenceSystem& m_reference;
    const std::optional<CostedJob>& m_job;
    const ReviewRules& m_rules;
    /// The results that bear on the option, and are neither left out nor superseded.
    std::vector<SharedResult> m_results;
};

} // namespace

SpendReason whereNextMoneyGoes(const EvidenceReview& review, const ReferenceSystem& reference,
                               const std::optional<CostedJob>& job) {
    const SpendRules rules(review, reference, job);
    for (const auto rule :
         {&SpendRules::corruption, &SpendRules::placement, &SpendRules::retuning, &SpendRules::slowJob,
          &SpendRules::fabric, &SpendRules::kernels, &SpendRules::inefficiency, &SpendRules::slowParts}) {
        if (auto reason = (rules.*rule)()) {
            return std::move(*reason);
        }
    }
    return rules.otherwise();
}

} // namespace scalewright
