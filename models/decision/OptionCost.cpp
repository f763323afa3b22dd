#include "models/decision/OptionCost.h"

#include "models/cost/Prices.h"
#include "models/design/inputs/Overrides.h"

namespace scalewright {
namespace {

constexpr int useCurvePoints = 50;

UseCurve useCurveOf(const Design& design, Option option, const SizedCluster& held, const CostedOption& costed) {
    CostBasis basis = costed.figures.basis;
    if (option.terms.tenure == Tenure::OnDemand) {
        option.terms = {.rentPerGpuHour = costed.score->tco.rent};
        basis = figuresOf(design, option, held, held, std::nullopt).basis;
    }
    // With no work, any utilisation is possible.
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

std::vector<Problem> checkTerms(const CostedOption& result, const Limits& limits, const Option& option) {
    std::vector<Problem> problems;
    const auto report = [&](Severity severity, const char* message) {
        problems.push_back({severity, message, pathOf(option) + ".terms"});
    };
    if (option.terms.tenure != Tenure::Own && result.score->tco.rent.value == 0) {
        report(Severity::Error, "The catalog has no such rent for this GPU. Enter one in the option's terms.");
    }
    if (option.terms.tenure == Tenure::OwnAndBurst && result.figures.basis.burstGpus == 0) {
        report(Severity::Warning,
               "The job fits the owned cluster, so nothing bursts. Give the option more ranks than are drawn.");
    }
    const std::optional<Need>& need = result.figures.need;
    const Seconds run = need && need->run ? need->run->expected : Seconds();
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
    return problems;
}

} // namespace

CostedOption costOption(const Design& design, const Option& option, const SizedCluster& drawn, const SizedCluster& held,
                        const std::optional<Need>& need) {
    const std::optional<Design> overridden =
        option.overrides.empty() ? std::nullopt : std::optional(withOverrides(design, option));
    const Design& priced = overridden ? *overridden : design;
    CostedOption costed{.cost = {.tenure = option.terms.tenure}};
    OptionCost& cost = costed.cost;
    costed.figures = figuresOf(priced, option, drawn, held, need, &cost.bill);
    PriceCheck prices = checkPrices(priced, option, cost.bill);
    cost.hasExamplePrices = prices.hasExamples;
    cost.hasExpiredQuote = prices.hasExpiredQuote;
    costed.problems = std::move(prices.problems);
    if (drawn.compiled.fabric) {
        costed.score = scoreOf(costed.figures, option.terms, priced);
        tcoOf(costed.figures.basis, option.terms, priced.economics, &cost.cash, Derivation(cost.derivation));
        cost.byUse = useCurveOf(priced, option, held, costed);
        std::ranges::move(checkTerms(costed, design.limits, option), std::back_inserter(costed.problems));
    }
    return costed;
}

} // namespace scalewright
