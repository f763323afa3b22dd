#include "models/decision/OptionCost.h"

#include "models/core/Ids.h"
#include "models/cost/Prices.h"
#include "models/decision/PlanChecks.h"
#include "models/decision/RecordedHistory.h"
#include "models/decision/risk/VariedFigures.h"
#include "models/design/demand/DemandPlan.h"
#include "models/design/inputs/Overrides.h"

namespace scalewright {
namespace {

constexpr int useCurvePoints = 50;

UseCurve useCurveOf(const Design& design, Option option, const OptionHardware& hardware, const CostedOption& costed) {
    CostBasis basis = costed.figures.basis;
    UseCurve curve{.onDemand = costed.score->tco.onDemandRent};
    if (option.terms.tenure == Tenure::OnDemand) {
        option.terms = {};
        option.purchases.clear();
        basis = figuresOf(design, option, hardware, {}).basis;
    }
    // The present value is linear in the use, so two points give a GPU-hour as fixed / use + variable.
    const Money whenFull = gpuHourAtUse(1, basis, option, design.economics, horizonOf(design));
    const Money fixed = gpuHourAtUse(0.5, basis, option, design.economics, horizonOf(design)) - whenFull;
    const Money variable = whenFull - fixed;
    for (int point = 1; point <= useCurvePoints; ++point) {
        const double use = real(point) / useCurvePoints;
        curve.points.emplace_back(use, fixed / use + variable);
    }
    if (curve.onDemand > variable && curve.onDemand.value > 0) {
        curve.breakEven = fixed / (curve.onDemand - variable);
    }
    return curve;
}

/// A pod is at the catalog's prices, unless its purchase gives one.
void checkPodPrices(const Design& design, const Option& option, CostedOption& costed) {
    for (const Pod& pod : costed.cost.pods) {
        if (costed.cost.buys && option.purchases[pod.purchase].price.value == 0) {
            PriceCheck prices = checkPrices(design, {.id = option.id}, countParts(pod.cluster, design.catalog));
            costed.cost.hasExamplePrices = costed.cost.hasExamplePrices || prices.hasExamples;
            std::ranges::move(prices.problems, std::back_inserter(costed.problems));
        }
    }
}

void warnOfSpareOrders(const Option& option, Seconds horizon, CostedOption& costed) {
    const std::vector<std::optional<Seconds>>& latest = costed.cost.advice.latestOrders;
    for (std::size_t index = 0; index < latest.size(); ++index) {
        if (const Purchase& purchase = option.purchases[index]; latest[index] == horizon) {
            costed.problems.push_back(
                {Severity::Warning,
                 fmt::format(
                     "All the work is done in time without {}. Remove that order, unless it is meant as a reserve.",
                     labelOf(purchase)),
                 pathOf(option, purchase)});
        }
    }
}

WorkSchedule scheduleOf(const ScoreDetail& detail, const Design& design, QueueCache& cache) {
    WorkSchedule schedule{placeWork(detail.asks, detail.supply, month, design.rules.decision)};
    schedule.queues.resize(detail.asks.size());
    for (std::size_t index = 0; index < detail.asks.size(); ++index) {
        if (const Ask& ask = detail.asks[index]; ask.kind == AskKind::Queue) {
            const Demand& stream = design.demand[index];
            QueueWaits waits =
                cache.waitsOf(jobMixOf(stream, ask), schedule.timeline.asks[index].queue, design.rules.decision);
            // On the headroom that the history had, the recorded wait stands in place of the simulated one.
            if (keptItsWait(stream) && ask.headroom == stream.recordedHeadroom &&
                waits.atPercentile > stream.recordedWait) {
                waits.mean = waits.mean * (stream.recordedWait / waits.atPercentile);
                waits.atPercentile = stream.recordedWait;
            }
            schedule.queues[index] = waits;
        }
    }
    return schedule;
}

} // namespace

void sizeQueues(OptionFigures& figures, const Option& option, const Design& design, const PlanBasis& basis,
                QueueCache& cache) {
    const std::vector<Ask> asks = asksOf(design, option, figures.needs, basis, real(maxGpus));
    for (std::size_t entry = 0; entry < figures.needs.size(); ++entry) {
        if (const Ask& ask = asks[entry]; ask.kind == AskKind::Queue && ask.load > 0) {
            const Demand& stream = design.demand[entry];
            const double gpus = cache.gpusFor(jobMixOf(stream, ask), ask.load, ask.gpus, design.rules.decision);
            const double headroom = (gpus - ask.load) / std::sqrt(ask.load);
            figures.needs[entry].headroom =
                keptItsWait(stream) ? std::min(headroom, stream.recordedHeadroom) : headroom;
        }
    }
}

CostedOption costOption(const Design& design, const Option& option, const OptionHardware& hardware,
                        std::vector<EntryNeed> needs, PlanBasis& basis, QueueCache& queues) {
    const std::optional<Design> overridden =
        option.overrides.empty() ? std::nullopt : std::optional(withOverrides(design, option));
    const Design& priced = overridden ? *overridden : design;
    CostedOption costed{.cost = {.tenure = option.terms.tenure, .buys = buysHardware(option)}};
    OptionCost& cost = costed.cost;
    OptionFigures& figures = costed.figures = figuresOf(priced, option, hardware, std::move(needs), &cost.bill);
    cost.pods.assign(hardware.pods.begin(), hardware.pods.end());
    PriceCheck prices = checkPrices(priced, option, cost.bill);
    cost.hasExamplePrices = prices.hasExamples || figures.basis.rewiring.value > 0;
    cost.hasExpiredQuote = prices.hasExpiredQuote;
    costed.problems = std::move(prices.problems);
    checkPodPrices(priced, option, costed);
    if (!hardware.drawn.compiled.fabric) {
        cost.capital = cost.buys ? cost.bill.capital() : Money();
        return costed;
    }
    addToBasis(basis, figures, option, priced.economics);
    sizeQueues(figures, option, priced, basis, queues);
    costed.score = scoreOf(figures, option, priced, basis, &cost.detail);
    costed.schedule = scheduleOf(cost.detail, priced, queues);
    if (!option.terms.mayRent() && cost.detail.timeline.total().rented > 0) {
        Option bridged = option;
        bridged.terms.rentsUntilDelivery = true;
        cost.hasExamplePrices = cost.hasExamplePrices || checkPrices(priced, bridged, cost.bill).hasExamples;
    }
    cost.capital = costed.score->tco.capital();
    cost.nodes = hardware.held.compiled.fabric->nodes;
    cost.byUse = useCurveOf(priced, option, hardware, costed);
    cost.advice = advisePhases(figures, option, priced, basis);
    const OptionScore ifFast = scoreOf(atRangeEnd({figures}, false), option, priced, basis);
    cost.presentValueIfFast = ifFast.tco.presentValue;
    if (figures.needs.size() > 1 || !option.purchases.empty()) {
        cost.atRangeEnds = {{ifFast, scoreOf(atRangeEnd({figures}, true), option, priced, basis)}};
    }
    warnOfSpareOrders(option, horizonOf(priced), costed);
    std::ranges::move(checkPlanAndTerms(design, priced, option, *costed.score, cost.detail),
                      std::back_inserter(costed.problems));
    return costed;
}

} // namespace scalewright
