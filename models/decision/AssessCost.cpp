#include "models/decision/AssessCost.h"

#include "models/decision/Prices.h"
#include "models/decision/serving/AssessService.h"
#include "models/decision/serving/FleetProspect.h"
#include "models/design/Overrides.h"
#include "models/design/ValueText.h"

namespace scalewright {
namespace {

constexpr Seconds longestDatedRun = 100 * year;
constexpr int useCurvePoints = 50;

UseCurve useCurveOf(const Design& design, Option option, const SizedCluster& held, const OptionAssessment& assessed) {
    CostBasis basis = assessed.prospect.basis;
    if (option.terms.tenure == Tenure::OnDemand) {
        option.terms = {.rentPerGpuHour = assessed.standing->cost.rent};
        basis = prospectOf(design, option, held, held, nullptr).basis;
    }
    // With no job, no use is too low.
    basis.run = basis.period = Seconds();
    basis.burstGpus = 0;
    Economics economics = design.economics;
    UseCurve curve;
    for (int point = 1; point <= useCurvePoints; ++point) {
        economics.utilisation = real(point) / useCurvePoints;
        const WholeCost cost = wholeCost(basis, option.terms, economics);
        curve.points.emplace_back(economics.utilisation, cost.gpuHour);
        curve.onDemand = option.terms.tenure == Tenure::Committed ? basis.onDemandPrice : cost.rent;
        curve.breakEven = cost.breakEvenUse;
    }
    return curve;
}

void checkTerms(OptionAssessment& result, const Limits& limits, const Option& option) {
    const auto report = [&](Severity severity, const char* message) {
        result.problems.push_back({severity, message, pathOf(option) + ".terms"});
    };
    if (option.terms.tenure != Tenure::Own && result.standing->cost.rent.value == 0) {
        report(Severity::Error, "The catalog has no such rent for this GPU. Enter one in the option's terms.");
    }
    if (option.terms.tenure == Tenure::OwnAndBurst && result.prospect.basis.burstGpus == 0) {
        report(Severity::Warning,
               "The job fits the owned cluster, so nothing bursts. Give the option more ranks than are drawn.");
    }
    const Seconds run = result.serving ? Seconds() : result.prospect.basis.run;
    if (buysHardware(option.terms.tenure) && run > result.standing->cost.horizon) {
        report(Severity::Warning, "The run outlasts the hardware's service life.");
    }
    if (option.terms.tenure == Tenure::Committed && run > option.terms.commitment) {
        report(
            Severity::Warning,
            "The run outlasts the term, so a further whole term is paid for. A term that fits the run may cost less.");
    }
    if (limits.racks > 0 && buysHardware(option.terms.tenure) && option.cluster.rack.empty()) {
        report(Severity::Error, "The cluster has no rack type, so it cannot be held to the rack limit. Choose one.");
    }
}

} // namespace

void addCost(OptionAssessment& result, const Design& design, const Option& option, const SizedCluster& drawn,
             const SizedCluster& held, const Rung* target, Doubts& doubts) {
    const std::optional<Design> overridden =
        option.overrides.empty() ? std::nullopt : std::optional(withOverrides(design, option));
    const Design& priced = overridden ? *overridden : design;
    result.tenure = option.terms.tenure;
    result.prospect = prospectOf(priced, option, drawn, held, target, &result.bill);
    addFleetAndTenants(result.prospect, result);
    const PriceStanding prices = checkPrices(priced, option, result.bill);
    result.hasExamplePrices = prices.hasExamples;
    doubts.hasExpiredQuote = prices.hasExpiredQuote;
    result.problems.insert(result.problems.end(), prices.problems.begin(), prices.problems.end());
    if (drawn.compiled.fabric) {
        result.standing = standingOf(result.prospect, option.terms, priced);
        wholeCost(result.prospect.basis, option.terms, priced.economics, &result.cash, Working(result.costWorking));
        result.byUse = useCurveOf(priced, option, held, result);
        checkTerms(result, design.limits, option);
    }
    if (result.serving) {
        result.serving->costPerMillion = costPerMillionOf(*result.serving, result.standing->cost.gpuHour);
    }
}

Performance performanceOf(const Design& design, Ladder ladder, const FabricModel& fabric,
                          const OptionAssessment& option) {
    const Rung target = ladder.target;
    const WholeCost& cost = option.standing->cost;
    Performance performance{.ladder = std::move(ladder),
                            .fabric = fabric,
                            .costPerRun = cost.run,
                            .costPerStep = cost.run * option.prospect.stepShare};
    const Seconds useful = target.run.wallTime * target.run.goodput;
    performance.costPerUsefulGpuHour = cost.run / (real(target.ranks) * (useful / hour));
    if (target.tokens > 0) {
        performance.costPerMillionTokens = cost.run / (real(target.tokens) * (useful / target.step.total()) / 1e6);
    }
    if (const auto start = parseDate(design.startDate); start && option.standing->finish < longestDatedRun) {
        const auto after = [&](Seconds run) {
            return *start + std::chrono::days(static_cast<int>((cost.leadTime + run) / day));
        };
        performance.finishDate = after(target.run.wallTime);
        performance.earliestFinish = after(target.shortestRun());
        performance.latestFinish = after(target.longestRun());
    }
    if (!performance.isTimedBySweep()) {
        performance.simulated = simulateFailures(target.run.setup);
    }
    return performance;
}

} // namespace scalewright
