#include "models/diagnosis/NextMoney.h"

#include "models/core/QuantityText.h"
#include "models/diagnosis/ReviewEvidence.h"

namespace scalewright {
namespace {

/// A job under this share of its modelled speed is slow for a reason that the model does not know.
constexpr double slowShareOfModel = 0.85;

/// A run that names no system may raise a doubt, but settles none.
bool provesHealth(const StoredResult* result) {
    return result->health() == Health::Healthy && !result->label.system.empty();
}

/// The rules of the review, each of which gives a verdict or passes.
class MoneyRules {
public:
    MoneyRules(const EvidenceReview& review, const ReferenceSystem& reference, const OptionAssessment& assessed)
        : m_review(review), m_reference(reference), m_assessed(assessed), m_rules(reference.design().rules) {
        for (const ReviewedResult& each : review.results) {
            if (each.bearing != Bearing::None && each.result->counts()) {
                m_results.push_back(each.result.get());
            }
        }
    }

    std::optional<MoneyVerdict> corruption() const {
        const auto [result, finding] = firstFinding([](const StoredResult& each, const Finding& found) {
            return found.kind == FindingKind::ValidationFailed && each.kind != ResultKind::Serving;
        });
        return verdictFrom(Spend::Retune, "Mend the fault before anything is bought", result, finding);
    }

    /// Good alone, and poor under the scheduler.
    std::optional<MoneyVerdict> placement() const {
        for (const StoredResult* shared : m_results) {
            if (shared->label.purpose != Purpose::Production || shared->figures.empty() || shared->label.nodes <= 1 ||
                shared->health() >= Health::Suspect) {
                continue;
            }
            const auto alone = std::ranges::find_if(m_results, [&](const StoredResult* each) {
                return each->label.purpose == Purpose::Benchmark && each->health() == Health::Healthy &&
                       each->title == shared->title && each->workload == shared->workload && !each->figures.empty() &&
                       shared->figures.front().isWorseThan(each->figures.front().measured, 1 - m_rules.healthyShare);
            });
            if (alone != m_results.end()) {
                const Kpi& figure = shared->figures.front();
                return MoneyVerdict{Spend::Placement, "Spend on placement, not on hardware",
                                    fmt::format("{} is healthy alone, at {}, but gives {} in production ({}).",
                                                shared->title,
                                                roundedText((*alone)->figures.front().measured, figure.kind.unit),
                                                roundedText(figure.measured, figure.kind.unit), shared->name()),
                                    "Give the scheduler the topology, so that it keeps a job under one tier, and "
                                    "measure again in production."};
            }
        }
        return std::nullopt;
    }

    std::optional<MoneyVerdict> retuning() const {
        const auto [result, finding] = firstFinding(
            [](const StoredResult&, const Finding& found) { return healthWith(found.kind) == Health::Retune; });
        auto verdict = verdictFrom(Spend::Retune, "Re-tune before you buy", result, finding);
        const auto& measured = m_review.outlook(Calibrate::AsMeasured).job;
        const auto& retuned = m_review.outlook(Calibrate::IfRetuned).job;
        if (verdict && measured && text(measured->step) != text(retuned->step)) {
            verdict->reason += fmt::format(" A step takes {} as measured, and would take {} if re-tuned.",
                                           text(measured->step), text(retuned->step));
        }
        return verdict;
    }

    /// Step times alone do not say whether kernels or traffic made a job slow.
    std::optional<MoneyVerdict> slowJob() const {
        if (std::ranges::count(m_results, ResultKind::Trace, &StoredResult::kind) > 0) {
            return std::nullopt;
        }
        const auto [result, finding] = firstFinding([](const StoredResult& each, const Finding& found) {
            return found.kind == FindingKind::SlowStep ||
                   (found.kind == FindingKind::LowMfu && each.comparison.share < slowShareOfModel);
        });
        return verdictFrom(Spend::MeasureFirst, "Trace the job before you spend", result, finding);
    }

    std::optional<MoneyVerdict> fabric() const {
        const double share = communicationShare();
        if (share <= m_rules.communicationShare) {
            return std::nullopt;
        }
        const bool isInside = m_assessed.performance->ladder.target.step.bottleneck == Bottleneck::ScaleUp;
        const auto proof = std::ranges::find_if(m_results, [&](const StoredResult* each) {
            return each->kind == ResultKind::Collective && provesHealth(each) && (isInside || each->label.nodes > 1);
        });
        const std::string seen = fmt::format("Communication takes {} of a step", percentText(share));
        if (proof == m_results.end()) {
            return MoneyVerdict{Spend::MeasureFirst, "Measure the links before you buy faster ones",
                                seen + ", but no result shows that the links reach their ceiling.",
                                "Run step 2 of the test plan, under Acceptance."};
        }
        if (!isRising()) {
            return MoneyVerdict{Spend::Kernels, "Spend on overlap first",
                                seen + " on healthy links, but no more than it does on fewer GPUs. " +
                                    worthOfDoubling(isInside),
                                "Trace a few steps, and hide the largest exposed collective behind compute."};
        }
        return MoneyVerdict{Spend::Fabric,
                            isInside ? "Spend on faster or larger scale-up domains" : "Spend on a faster fabric",
                            fmt::format("{} and rises with size, though the links are healthy ({}). {}", seen,
                                        (*proof)->name(), worthOfDoubling(isInside)),
                            "Draw the faster links as another option, and compare its price with that worth."};
    }

    /// Little communication, and yet the job falls short.
    std::optional<MoneyVerdict> kernels() const {
        const auto [result, finding] = firstFinding([](const StoredResult& each, const Finding& found) {
            const bool isOfJob =
                each.kind == ResultKind::Job || each.kind == ResultKind::Trace || each.kind == ResultKind::Sweep;
            return isOfJob && found.kind != FindingKind::Regression && healthWith(found.kind) == Health::Degraded;
        });
        auto verdict = verdictFrom(Spend::Kernels, "Spend on kernels and balance, not on the fabric", result, finding);
        const auto& performance = m_assessed.performance;
        if (!verdict && performance && !m_review.correction().steps.empty() &&
            performance->ladder.target.efficiency < performance->ladder.efficiencyTarget) {
            verdict = {Spend::Kernels, "Spend on kernels and balance, not on the fabric",
                       fmt::format("The calibrated job is only {} efficient.",
                                   percentText(performance->ladder.target.efficiency)),
                       "Trace every rank for a few steps, to find the serial part and any imbalance."};
        }
        if (verdict && performance) {
            verdict->reason +=
                fmt::format(" Communication takes only {} of a step.", percentText(communicationShare()));
        }
        return verdict;
    }

    std::optional<MoneyVerdict> slowParts() const {
        const auto [result, finding] = firstFinding(
            [](const StoredResult&, const Finding& found) { return healthWith(found.kind) == Health::Degraded; });
        return verdictFrom(Spend::Retune, "Mend what is slow before you buy", result, finding);
    }

    MoneyVerdict otherwise() const {
        const auto healthy = std::ranges::count_if(m_results, provesHealth);
        if (healthy == 0) {
            return {Spend::MeasureFirst, "Measure a slice before you spend",
                    m_review.results.empty() ? "No result has been imported."
                                             : "No healthy result is known to be of this option's hardware.",
                    "Run the test plan under Acceptance, import what it prints, and say what it was measured on."};
        }
        const bool hasJob = !m_review.outlook(Calibrate::AsMeasured).correction.steps.empty();
        return {
            Spend::Nothing, "Nothing that was measured needs money",
            fmt::format("{} on this hardware {} healthy{}.", counted(healthy, "result"), healthy == 1 ? "is" : "are",
                        m_assessed.performance
                            ? fmt::format(", and communication takes {} of a step", percentText(communicationShare()))
                            : ""),
            hasJob ? "Keep them as the baseline, and run them again at renewal."
                   : "Time the job itself on a slice: no measured step has corrected it."};
    }

private:
    template <class Test>
    std::pair<const StoredResult*, const Finding*> firstFinding(Test test) const {
        for (const StoredResult* result : m_results) {
            for (const Finding& finding : result->findings) {
                if (test(*result, finding)) {
                    return {result, &finding};
                }
            }
        }
        return {};
    }

    static std::optional<MoneyVerdict> verdictFrom(Spend spend, const char* headline, const StoredResult* result,
                                                   const Finding* finding) {
        if (!result) {
            return std::nullopt;
        }
        return MoneyVerdict{
            spend, std::string(headline) + (result->label.system.empty() ? ", if that run was on this hardware" : ""),
            fmt::format("{}, {}: {}", capitalised(result->name()), result->title, finding->text), finding->next};
    }

    /// At the target, which is seldom the size that was traced; traces enter through the correction.
    double communicationShare() const {
        return m_assessed.performance ? m_assessed.performance->ladder.target.step.communicationShare() : 0;
    }

    bool isRising() const {
        const Ladder& ladder = m_assessed.performance->ladder;
        const auto target = std::ranges::find(ladder.rungs, ladder.target.ranks, &Rung::ranks);
        return target == ladder.rungs.begin() || (target - 1)->step.communicationShare() < communicationShare();
    }

    std::string worthOfDoubling(bool isInside) const {
        const Performance& performance = *m_assessed.performance;
        FabricModel faster =
            adjusted(performance.fabric, {.bandwidth = isInside ? 1.0 : 2.0}, performance.fabric.placement);
        faster.gpu.scaleUp = faster.gpu.scaleUp * (isInside ? 2 : 1);
        faster.gpu.inSwitch = faster.gpu.inSwitch * (isInside ? 2 : 1);
        const Rung& target = performance.ladder.target;
        const double saved = std::max(
            0.0, 1 - stepUnder(m_review.correction(), m_reference, performance, faster).total() / target.step.total());
        const Tco& cost = m_assessed.score->tco;
        const Money aYear = cost.gpuHour * real(target.ranks) * (year / hour) * cost.use;
        return fmt::format("Twice the bandwidth would save {} of each step, worth {} a year.", percentText(saved),
                           text(aYear * saved));
    }

    const EvidenceReview& m_review;
    const ReferenceSystem& m_reference;
    const OptionAssessment& m_assessed;
    const ReviewRules& m_rules;
    /// Those that bear on the option, and count.
    std::vector<const StoredResult*> m_results;
};

} // namespace

MoneyVerdict whereNextMoneyGoes(const EvidenceReview& review, const ReferenceSystem& reference,
                                const OptionAssessment& assessed) {
    const MoneyRules rules(review, reference, assessed);
    for (const auto rule : {&MoneyRules::corruption, &MoneyRules::placement, &MoneyRules::retuning,
                            &MoneyRules::slowJob, &MoneyRules::fabric, &MoneyRules::kernels, &MoneyRules::slowParts}) {
        if (auto verdict = (rules.*rule)()) {
            return std::move(*verdict);
        }
    }
    return rules.otherwise();
}

} // namespace scalewright
