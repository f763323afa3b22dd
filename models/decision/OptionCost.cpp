#include "models/decision/OptionCost.h"

#include "models/cost/Prices.h"
#include "models/demand/service/RunService.h"
#include "models/demand/service/ServiceNeed.h"
#include "models/design/inputs/Overrides.h"
#include "models/schema/ValueText.h"

namespace scalewright {
namespace {

constexpr Seconds longestDatedRun = 100 * year;
constexpr int useCurvePoints = 50;

UseCurve useCurveOf(const Design& design, Option option, const SizedCluster& held, const OptionAssessment& assessed) {
    CostBasis basis = assessed.figures.basis;
    if (option.terms.tenure == Tenure::OnDemand) {
        option.terms = {.rentPerGpuHour = assessed.score->tco.rent};
        basis = figuresOf(design, option, held, held, nullptr).basis;
    }
    // With no job, no use is too low.
    basis.run = basis.period = Seconds();
    basis.burstGpus = 0;
    Economics economics = design.economics;
    UseCurve curve;
    for (int point = 1; point <= useCurvePoints; ++point) {
        economics.utilisation = real(point) / useCurvePoints;
        const Tco cost = tcoOf(basis, option.terms, economics);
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
    if (option.terms.tenure != Tenure::Own && result.score->tco.rent.value == 0) {
        report(Severity::Error, "The catalog has no such rent for this GPU. Enter one in the option's terms.");
    }
    if (option.terms.tenure == Tenure::OwnAndBurst && result.figures.basis.burstGpus == 0) {
        report(Severity::Warning,
               "The job fits the owned cluster, so nothing bursts. Give the option more ranks than are drawn.");
    }
    const Seconds run = result.serving ? Seconds() : result.figures.basis.run;
    if (buysHardware(option.terms.tenure) && run > result.score->tco.horizon) {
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
             const SizedCluster& held, const Rung* target, Caveats& caveats) {
    const std::optional<Design> overridden =
        option.overrides.empty() ? std::nullopt : std::optional(withOverrides(design, option));
    const Design& priced = overridden ? *overridden : design;
    result.tenure = option.terms.tenure;
    result.figures = figuresOf(priced, option, drawn, held, target, &result.bill);
    addFleetAndTenants(result.figures, result);
    const PriceCheck prices = checkPrices(priced, option, result.bill);
    result.hasExamplePrices = prices.hasExamples;
    caveats.hasExpiredQuote = prices.hasExpiredQuote;
    result.problems.insert(result.problems.end(), prices.problems.begin(), prices.problems.end());
    if (drawn.compiled.fabric) {
        result.score = scoreOf(result.figures, option.terms, priced);
        tcoOf(result.figures.basis, option.terms, priced.economics, &result.cash, Derivation(result.costDerivation));
        result.byUse = useCurveOf(priced, option, held, result);
        checkTerms(result, design.limits, option);
    }
    if (result.serving) {
        result.serving->costPerMillion = costPerMillionOf(*result.serving, result.score->tco.gpuHour);
    }
}

Performance performanceOf(const Design& design, Ladder ladder, const FabricModel& fabric,
                          const OptionAssessment& option) {
    const Rung target = ladder.target;
    const Tco& cost = option.score->tco;
    Performance performance{.ladder = std::move(ladder),
                            .fabric = fabric,
                            .costPerRun = cost.run,
                            .costPerStep = cost.run * option.figures.stepShare};
    const Seconds useful = target.run.wallTime * target.run.goodput;
    performance.costPerUsefulGpuHour = cost.run / (real(target.ranks) * (useful / hour));
    if (target.tokens > 0) {
        performance.costPerMillionTokens = cost.run / (real(target.tokens) * (useful / target.step.total()) / 1e6);
    }
    if (const auto start = parseDate(design.startDate); start && option.score->finish < longestDatedRun) {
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
