#include "models/decision/Metrics.h"

#include <array>

namespace scalewright {
namespace {

using MaybeMetric = std::optional<MetricValue>;

MaybeMetric plainMetric(double value) {
    return MetricValue{value};
}

template <class Amount>
MaybeMetric ifAllRuns(const OptionAssessment& option, Amount amount) {
    if (!option.figures.allRun()) {
        return std::nullopt;
    }
    return MetricValue{std::invoke(amount, option.score->tco).value};
}

/// Work that ends is priced by the run, and work that does not by the year.
template <bool Ends>
MaybeMetric costOfWorkThat(const OptionAssessment& option) {
    const std::optional<Need>& need = option.work.need;
    return need && need->run.has_value() == Ends ? plainMetric(option.score->tco.run.value) : std::nullopt;
}

/// Work that recurs never finishes.
MaybeMetric finishMetric(const OptionAssessment& option) {
    if (option.work.stepped() == nullptr || option.work.need->period.value > 0) {
        return std::nullopt;
    }
    const auto [earliest, latest] = option.finishRange();
    return MetricValue{option.score->finish.value, {{earliest.value, latest.value}}};
}

MaybeMetric stepTimeMetric(const OptionAssessment& option) {
    if (!option.work.stepped()) {
        return std::nullopt;
    }
    const Rung& target = option.work.stepped()->target();
    const double step = target.step.total().value;
    return MetricValue{step, {{step * target.range.low, step * target.range.high}}};
}

MaybeMetric kneeMetric(const OptionAssessment& option) {
    const Ladder* ladder = option.work.ladder();
    if (!ladder) {
        return std::nullopt;
    }
    return MetricValue{.value = real(ladder->kneeRanks()), .isComparable = ladder->knee && !ladder->kneeIsLowerBound};
}

MaybeMetric mfuMetric(const OptionAssessment& option) {
    const Ladder* ladder = option.work.ladder();
    return ladder != nullptr && ladder->record.training
               ? plainMetric(ladder->record.training->modelUtilisation(ladder->target.step.total()))
               : std::nullopt;
}

/// A language model is judged by its tokens, and any other by the whole request.
template <Latency Of>
MaybeMetric latencyMetric(const OptionAssessment& option) {
    const ServiceResult* result = option.work.service();
    if (result == nullptr || result->service.isLanguage() == (Of == Latency::WholeRequest)) {
        return std::nullopt;
    }
    const FleetLatency& fleet = result->fleet->degraded;
    return MetricValue{.value = fleet.latencies[Of].held.value.value, .isComparable = !fleet.isOverloaded};
}

MaybeMetric throughputGpusMetric(const OptionAssessment& option) {
    const ServiceResult* result = option.work.service();
    return result != nullptr && result->service.load.arrivals != Arrivals::ClosedLoop
               ? plainMetric(real(footprintOf(result->size().pools, result->size().byThroughput).gpus))
               : std::nullopt;
}

/// In requests a second, or in clients for a closed loop.
MaybeMetric mostLoadMetric(const OptionAssessment& option) {
    const ServiceResult* result = option.work.service();
    return result ? plainMetric(peakLoadOf(result->service) * result->fleet->withinTargets.load) : std::nullopt;
}

template <bool OfTokens>
MaybeMetric costOfMillion(const OptionAssessment& option) {
    const ServiceResult* result = option.work.service();
    return result != nullptr && result->service.isLanguage() == OfTokens
               ? plainMetric(costPerMillionOf(*result, option.score->tco.run).value)
               : std::nullopt;
}

MaybeMetric tokensPerGpuMetric(const OptionAssessment& option) {
    const ServiceResult* result = option.work.service();
    return result != nullptr && result->service.isLanguage() && !result->fleet->whole.isOverloaded
               ? plainMetric(result->fleet->outputTokensPerGpu())
               : std::nullopt;
}

std::optional<ApiComparison> apiComparisonOf(const OptionAssessment& option) {
    const ServiceResult* result = option.work.service();
    return result ? compareWithApi(*result, option.score->tco.run) : std::nullopt;
}

MaybeMetric apiCostMetric(const OptionAssessment& option) {
    const auto api = apiComparisonOf(option);
    return api ? plainMetric(api->perMillion.value) : std::nullopt;
}

/// In requests a second, or in clients for a closed loop.
MaybeMetric breakEvenLoadMetric(const OptionAssessment& option) {
    const auto api = apiComparisonOf(option);
    if (!api) {
        return std::nullopt;
    }
    return MetricValue{.value = peakLoadOf(option.work.service()->service) * api->breakEvenLoad,
                       .isComparable = api->isWithinReach};
}

MaybeMetric inServiceMetric(const OptionAssessment& option) {
    return option.work.service() ? plainMetric(option.score->finish.value) : std::nullopt;
}

MaybeMetric trainingTokenCostMetric(const OptionAssessment& option) {
    const Ladder* ladder = option.work.ladder();
    const std::optional<double> millions = ladder ? millionTokens(ladder->target) : std::nullopt;
    return millions ? plainMetric(option.score->tco.run.value / *millions) : std::nullopt;
}

/// Within a group, a comparison keeps this order.
constexpr auto metricTable = std::to_array<Metric>({
    {.id = "present_value",
     .label = "Present value",
     .definition = "The total cost of ownership, discounted to the start date. The option that does all the work within the limits for the least present value is recommended.",
     .unit = Unit::Currency,
     .better = Better::Lower,
     .group = MetricGroup::Totals,
     .topic = FigureTopic::Cost,
     .stripPlace = 70,
     .holdsPlace = true,
     .isInJson = false,
     .read = [](const OptionAssessment& option) { return ifAllRuns(option, &Tco::presentValue); }},
    {.id = "total_spend",
     .label = "Total spend",
     .definition = "All that is paid out over the horizon: capital plus running costs.",
     .unit = Unit::Currency,
     .better = Better::Lower,
     .group = MetricGroup::Totals,
     .topic = FigureTopic::Cost,
     .read = [](const OptionAssessment& option) { return ifAllRuns(option, &Tco::spend); }},
    {.id = "utilisation",
     .label = "Utilisation",
     .definition = "The share of the time of the option's own GPUs that the work fills.",
     .unit = Unit::Share,
     .group = MetricGroup::Totals,
     .topic = FigureTopic::Cost,
     .isInJson = false,
     .read =
         [](const OptionAssessment& option) {
             const bool hasOwnGpus = option.figures.allRun() && option.cost.tenure != Tenure::OnDemand;
             return hasOwnGpus ? plainMetric(option.score->tco.use) : std::nullopt;
         }},
    {.id = "cost_per_run",
     .label = "Cost of a run",
     .definition = "One run of the main work, at the cost of a GPU-hour.",
     .unit = Unit::Currency,
     .better = Better::Lower,
     .group = MetricGroup::Totals,
     .topic = FigureTopic::Cost,
     .read = costOfWorkThat<true>},
    {.id = "cost_per_year",
     .label = "Cost of a year",
     .definition = "One year of the main service at its first load, at the cost of a GPU-hour.",
     .unit = Unit::Currency,
     .better = Better::Lower,
     .group = MetricGroup::Totals,
     .topic = FigureTopic::Cost,
     .isInJson = false,
     .read = costOfWorkThat<false>},
    {.id = "capital",
     .label = "Capital",
     .definition = "What is paid for hardware, installation and building work, over all orders.",
     .unit = Unit::Currency,
     .better = Better::Lower,
     .group = MetricGroup::Totals,
     .topic = FigureTopic::Capital,
     .stripPlace = 80,
     .isInJson = false,
     .read = [](const OptionAssessment& option) { return plainMetric(option.cost.capital.value); }},
    {.id = "finish",
     .label = "Finish",
     .definition = "When the main run ends, after delivery lead times, failures and other work. Its 80% range covers the model's error alone.",
     .unit = Unit::Time,
     .better = Better::Lower,
     .group = MetricGroup::Finish,
     .stripPlace = 50,
     .holdsPlace = true,
     .isInJson = false,
     .read = finishMetric},
    {.id = "ranks",
     .label = "GPUs",
     .definition = "The GPUs that the main job or fleet uses.",
     .isCount = true,
     .stripPlace = 10,
     .holdsPlace = true,
     .read =
         [](const OptionAssessment& option) {
             return option.work.need ? plainMetric(real(option.work.need->gpus)) : std::nullopt;
         }},
    {.id = "step_time",
     .label = "Step time",
     .definition = "The time of one step of the main job, without failures.",
     .unit = Unit::Time,
     .better = Better::Lower,
     .stripPlace = 20,
     .holdsPlace = true,
     .isInJson = false,
     .read = stepTimeMetric},
    {.id = "run_time",
     .label = "Run time",
     .definition = "The typical time of one run, from measured run times.",
     .unit = Unit::Time,
     .better = Better::Lower,
     .stripPlace = 20,
     .isInJson = false,
     .read =
         [](const OptionAssessment& option) {
             return option.work.swept() ? plainMetric(option.work.swept()->target.typical.value) : std::nullopt;
         }},
    {.id = "slowest_run",
     .label = "Slowest run",
     .definition = "The slowest run that was measured at this size, or else a forecast of it.",
     .unit = Unit::Time,
     .better = Better::Lower,
     .stripPlace = 50,
     .isInJson = false,
     .read =
         [](const OptionAssessment& option) {
             return option.work.swept() ? plainMetric(option.work.swept()->target.slowest.value) : std::nullopt;
         }},
    {.id = "efficiency",
     .label = "Efficiency",
     .definition = "The job's speed per GPU, as a share of that at its baseline size.",
     .unit = Unit::Share,
     .better = Better::Higher,
     .stripPlace = 30,
     .holdsPlace = true,
     .read =
         [](const OptionAssessment& option) {
             return option.work.ladder() ? plainMetric(option.work.ladder()->target.efficiency) : std::nullopt;
         }},
    {.id = "knee_ranks",
     .label = "Knee",
     .definition = "The largest size at which the job still meets the efficiency target.",
     .isCount = true,
     .better = Better::Higher,
     .stripPlace = 40,
     .holdsPlace = true,
     .read = kneeMetric},
    {.id = "mfu",
     .label = "MFU",
     .definition = "Model FLOPs utilisation: the model's arithmetic as a share of the GPUs' peak rate.",
     .unit = Unit::Share,
     .better = Better::Higher,
     .group = MetricGroup::Losses,
     .isInJson = false,
     .read = mfuMetric},
    {.id = "goodput",
     .label = "Goodput",
     .definition = "The share of a run's time that is not lost to failures and checkpoints.",
     .unit = Unit::Share,
     .better = Better::Higher,
     .group = MetricGroup::Losses,
     .isInJson = false,
     .read =
         [](const OptionAssessment& option) {
             return option.work.stepped() ? plainMetric(option.work.stepped()->target().run.goodput) : std::nullopt;
         }},
    {.id = "replicas",
     .label = "Replicas",
     .definition = "The copies of the model that the fleet runs.",
     .isCount = true,
     .group = MetricGroup::StripOnly,
     .stripPlace = 20,
     .isInJson = false,
     .read =
         [](const OptionAssessment& option) {
             const ServiceResult* result = option.work.service();
             const ReplicaCounts replicas = result ? result->size().replicas : ReplicaCounts();
             return result ? plainMetric(real(std::reduce(replicas.begin(), replicas.end()))) : std::nullopt;
         }},
    {.id = "first_token",
     .label = "Time to first token",
     .definition = "TTFT: the time from a request to its first token, at the target's percentile, at peak load with the stated nodes down.",
     .unit = Unit::Time,
     .better = Better::Lower,
     .group = MetricGroup::StripOnly,
     .stripPlace = 30,
     .isInJson = false,
     .read = latencyMetric<Latency::FirstToken>},
    {.id = "between_tokens",
     .label = "Time per output token",
     .definition = "TPOT: the time for each output token after the first, under the same conditions as the TTFT.",
     .unit = Unit::Time,
     .better = Better::Lower,
     .group = MetricGroup::StripOnly,
     .stripPlace = 40,
     .isInJson = false,
     .read = latencyMetric<Latency::BetweenTokens>},
    {.id = "whole_request",
     .label = "Request latency",
     .definition = "The time from a request to its answer, at the target's percentile, at peak load with the stated nodes down.",
     .unit = Unit::Time,
     .better = Better::Lower,
     .group = MetricGroup::StripOnly,
     .stripPlace = 40,
     .isInJson = false,
     .read = latencyMetric<Latency::WholeRequest>},
    {.id = "gpus_by_throughput",
     .label = "GPUs by throughput alone",
     .definition = "The GPUs that would carry the peak load if latency did not matter.",
     .isCount = true,
     .better = Better::Lower,
     .group = MetricGroup::Fleet,
     .isInJson = false,
     .read = throughputGpusMetric},
    {.id = "most_load",
     .label = "Most load, with every node up",
     .definition = "The highest load at which the whole fleet still meets its latency targets.",
     .better = Better::Higher,
     .group = MetricGroup::Fleet,
     .isInJson = false,
     .read = mostLoadMetric},
    {.id = "tokens_per_gpu",
     .label = "Output tokens/s a GPU, at the peak",
     .definition = "The fleet's output tokens a second at peak load, divided by its GPUs.",
     .isCount = true,
     .better = Better::Higher,
     .group = MetricGroup::Fleet,
     .isInJson = false,
     .read = tokensPerGpuMetric},
    {.id = "cost_per_million_tokens",
     .label = "Cost of a million output tokens",
     .definition = "The cost of a year's service, divided by the millions of tokens that it writes in a year.",
     .unit = Unit::Currency,
     .better = Better::Lower,
     .group = MetricGroup::UnitCost,
     .topic = FigureTopic::Cost,
     .stripPlace = 50,
     .isInJson = false,
     .read = costOfMillion<true>},
    {.id = "api_cost_per_million_tokens",
     .label = "The same from the API",
     .definition = "What the same requests would cost at the API's prices, for each million output tokens.",
     .unit = Unit::Currency,
     .group = MetricGroup::UnitCost,
     .topic = FigureTopic::Cost,
     .isInJson = false,
     .read = apiCostMetric},
    {.id = "break_even_load",
     .label = "Cheaper than the API from",
     .definition = "The peak load above which this fleet costs less than the API.",
     .better = Better::Lower,
     .group = MetricGroup::UnitCost,
     .topic = FigureTopic::Cost,
     .isInJson = false,
     .read = breakEvenLoadMetric},
    {.id = "cost_per_million_requests",
     .label = "Cost of a million requests",
     .definition = "The cost of a year's service, divided by its millions of requests.",
     .unit = Unit::Currency,
     .better = Better::Lower,
     .group = MetricGroup::UnitCost,
     .topic = FigureTopic::Cost,
     .stripPlace = 50,
     .isInJson = false,
     .read = costOfMillion<false>},
    {.id = "in_service",
     .label = "In service",
     .definition = "When the service starts, after the delivery lead time.",
     .unit = Unit::Time,
     .better = Better::Lower,
     .group = MetricGroup::Finish,
     .isInJson = false,
     .read = inServiceMetric},
    {.id = "running_cost",
     .label = "Running costs",
     .definition = "All that is paid out besides capital: rent, energy, space, support, staff, data and replacements.",
     .unit = Unit::Currency,
     .better = Better::Lower,
     .group = MetricGroup::Costs,
     .topic = FigureTopic::Cost,
     .isInJson = false,
     .read = [](const OptionAssessment& option) { return ifAllRuns(option, [](const Tco& cost) { return cost.spend() - cost.capital(); }); }},
    {.id = "tco",
     .label = "Total cost of ownership",
     .definition = "TCO: the total spend, less the residual value of the hardware at the end of the horizon.",
     .unit = Unit::Currency,
     .better = Better::Lower,
     .group = MetricGroup::Costs,
     .topic = FigureTopic::Cost,
     .isInJson = false,
     .read = [](const OptionAssessment& option) { return ifAllRuns(option, [](const Tco& cost) { return cost.lifetime.total(); }); }},
    {.id = "gpu_hour",
     .label = "Cost of a GPU-hour",
     .definition = "The present value, divided by the discounted GPU-hours of work. Idle hours are paid for by the busy ones.",
     .unit = Unit::Currency,
     .better = Better::Lower,
     .group = MetricGroup::Costs,
     .topic = FigureTopic::Cost,
     .isInJson = false,
     .read = [](const OptionAssessment& option) { return ifAllRuns(option, &Tco::gpuHour); }},
    {.id = "cost_per_million_training_tokens",
     .label = "Cost of a million training tokens",
     .definition = "The cost of a run, divided by the millions of tokens that it trains on.",
     .unit = Unit::Currency,
     .better = Better::Lower,
     .group = MetricGroup::Costs,
     .topic = FigureTopic::Cost,
     .isInJson = false,
     .read = trainingTokenCostMetric},
    {.id = "power",
     .label = "Power",
     .definition = "The rating of all the hardware, before cooling.",
     .unit = Unit::Power,
     .better = Better::Lower,
     .group = MetricGroup::Site,
     .topic = FigureTopic::Capital,
     .stripPlace = 90,
     .isInJson = false,
     .read = [](const OptionAssessment& option) { return plainMetric(option.power().value); }},
});

} // namespace

std::span<const Metric> allMetrics() {
    return metricTable;
}

const Metric& metricOf(std::string_view id) {
    return metricTable.at(
        static_cast<std::size_t>(std::ranges::find(metricTable, id, &Metric::id) - metricTable.begin()));
}

} // namespace scalewright
