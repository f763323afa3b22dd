#include "reports/content/scale/FleetContent.h"

#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/workload/serving/QueryCount.h"
#include "reports/content/scale/FleetPlots.h"
#include "reports/wording/FleetWording.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

std::string afterSpace(const std::string& words) {
    return words.empty() ? "" : " " + words;
}

Cell estimateCell(const LatencyEstimate& estimate) {
    const double margin = estimate.value.value > 0 ? (estimate.high - estimate.value) / estimate.value : 0;
    Cell cell = quantityCell(estimate.value);
    cell.text += margin < 0.005 ? "" : fmt::format(" ± {:.0f}%", 100 * margin);
    return cell;
}

Cell targetCell(Seconds target, const LatencyEstimate& held) {
    if (target.value == 0) {
        return {noFigure};
    }
    const bool isMet = held.high <= target;
    Cell cell = quantityCell(target);
    cell.text += isMet ? ": met" : ": missed";
    cell.ink = isMet ? Ink::Good : Ink::Error;
    return cell;
}

Table percentileTable(const Service& service, const FleetLatency& fleet) {
    Table table{{{"Latency"}}};
    for (const double percentile : reportedPercentiles) {
        table.columns.push_back({percentileText(percentile), true});
    }
    table.columns.push_back({percentileText(service.percentile) + " target", true});
    for (const Latency latency : allLatencies) {
        const LatencyFigures& figures = fleet.latencies[latency];
        if (figures.mean.value.value == 0) {
            continue;
        }
        std::vector<ListedCell> cells{titleOf(latency)};
        std::ranges::transform(figures.percentiles, std::back_inserter(cells), estimateCell);
        cells.emplace_back(targetCell(targetOf(service, latency), figures.held));
        table.add(cells);
    }
    return table;
}

Table throughputTable(const ServiceResult& serving) {
    const FleetOutlook& fleet = *serving.fleet;
    const bool isLanguage = serving.service.isLanguage();
    Table table{{{"On " + replicasText(fleet.size.replicas)}, {"Requests/s", true}, {"Share of offline", true}}};
    if (isLanguage) {
        table.columns.push_back({"Output tokens/s", true});
    }
    const auto add = [&](const std::string& label, double requests) {
        std::vector<ListedCell> cells{label, numberCell(requests, Unit::None),
                                      shareCell(requests / fleet.offlineRequestsPerSecond)};
        if (isLanguage) {
            cells.emplace_back(numberCell(requests * fleet.request.outputTokens, Unit::None));
        }
        table.add(cells);
    };
    add("The peak", fleet.whole.utilisation * fleet.offlineRequestsPerSecond);
    if (fleet.loadWithNodesDown && fleet.size.lost.back() > 0 &&
        serving.service.load.arrivals != Arrivals::ClosedLoop) {
        add("Highest load within the targets, " + nodesDownText(serving.service.nodesDown),
            *fleet.loadWithNodesDown * serving.service.load.requestsPerSecond);
    }
    add("Highest load within the targets, with every node up",
        fleet.withinTargets.utilisation * fleet.offlineRequestsPerSecond);
    add("Offline, at any latency", fleet.offlineRequestsPerSecond);
    return table;
}

Table sizingStepsTable(const ServiceResult& serving) {
    const FleetOutlook& fleet = *serving.fleet;
    const FleetSize& size = fleet.size;
    Table table{{{"Sized for"},
                 {size.isDisaggregated() ? "Prefill + decode" : "Replicas", true},
                 {"GPUs", true},
                 {"Nodes", true}}};
    const auto add = [&](const std::string& label, const std::optional<ReplicaCounts>& replicas) -> Row& {
        if (!replicas) {
            return table.add({label, "none is enough", noFigure, noFigure});
        }
        const FleetFootprint footprint = footprintOf(size.pools, *replicas);
        return table.add({label,
                          size.isDisaggregated() ? Cell{fmt::format("{}", fmt::join(*replicas, " + "))}
                                                 : countCell(replicas->back()),
                          countCell(footprint.gpus), countCell(footprint.nodes)});
    };
    const auto withCover = [&](const std::optional<ReplicaCounts>& replicas) {
        return replicas ? std::optional(size.withCover(*replicas)) : replicas;
    };
    const bool isSet =
        size.replicas != size.withCover(size.atPeak.value_or(size.byThroughput)) || serving.plan.replicas > 0;
    if (serving.service.load.arrivals != Arrivals::ClosedLoop) {
        add("Offline throughput alone", size.byThroughput);
    }
    add("The targets at the peak", size.atPeak).isStressed = size.lost.back() == 0 && !isSet;
    if (size.lost.back() > 0 && size.atPeak) {
        add("The same " + nodesDownText(serving.service.nodesDown), withCover(size.atPeak)).isStressed = !isSet;
    }
    if (size.atPeak) {
        add(fmt::format("The same, if replicas take {} less time", percentText(1 - fleet.spread.low)),
            withCover(fleet.atPeakIfFast));
        add(fmt::format("The same, if they take {} more", percentText(fleet.spread.high - 1)),
            withCover(fleet.atPeakIfSlow));
    }
    if (isSet) {
        add("As set in the option", size.replicas).isStressed = true;
    }
    return table;
}

std::string simulationNote(const FleetLatency& fleet) {
    if (fleet.requests == 0) {
        return "Estimated from mean values. The simulation is still running.";
    }
    // Fewer would round to no share at all.
    constexpr double leastPreemptions = 0.001;
    return fmt::format(
        "Simulated, over {} requests. Each ± is a 95% confidence interval over independent simulations, and a target "
        "counts as met only if the slow end meets it. It does not cover the model's own error.{}",
        countText(fleet.requests),
        fleet.preemptions < leastPreemptions
            ? ""
            : fmt::format(" A full KV cache preempts {} of requests.", percentText(fleet.preemptions)));
}

std::string unreachableTargetsText(const ServiceResult& serving) {
    const Service& service = serving.service;
    const FleetLatency& alone = serving.size().alone;
    const auto ratioOf = [&](Latency latency) {
        return targetOf(service, latency).value > 0 ? alone.latencies[latency].held.high / targetOf(service, latency)
                                                    : 0;
    };
    const Latency worst = std::ranges::max(allLatencies, {}, ratioOf);
    if (ratioOf(worst) <= 1) {
        return "More replicas will not help: no fleet that can be evaluated meets the targets with this routing.";
    }
    return fmt::format("More replicas will not help: even on an idle replica, the {} for the {} is {}, against {}. "
                       "That needs a faster replica, smaller requests or a looser target.",
                       percentileText(service.percentile),
                       worst == Latency::WholeRequest ? "whole answer" : titleOf(worst),
                       text(alone.latencies[worst].held.high), text(targetOf(service, worst)));
}

} // namespace

std::string fleetFinding(const ServiceResult& serving) {
    const FleetSize& size = serving.size();
    if (!size.atPeak) {
        return unreachableTargetsText(serving);
    }
    const bool passes = serving.fleet->degraded.passes();
    const std::string_view ending = size.replicas == ReplicaCounts{1} ? "s" : "";
    const std::string verb = passes ? fmt::format("meet{}", ending) : fmt::format("miss{}", ending.empty() ? "" : "es");
    return fmt::format("{}{}, on {}, {} the targets at {}{}{}.{}{}",
                       serving.fleet->isEstimate ? "First estimate: " : "", fleetText(size),
                       counted(size.nodes(), "node"), verb, loadText(serving.service), atTheStartText(serving),
                       afterSpace(nodesDownText(serving.service.nodesDown)),
                       passes ? "" : fmt::format(" It would take {}.", replicasText(size.withCover(*size.atPeak))),
                       afterSpace(grownFleetSentence(serving)));
}

Passages latencyPassages(const ServiceResult& serving) {
    const Service& service = serving.service;
    const FleetLatency& fleet = serving.fleet->degraded;
    const std::string when = fmt::format("At the peak{}", afterSpace(nodesDownText(service.nodesDown)));
    Passages passages;
    if (fleet.isOverloaded) {
        passages = {
            Prose{ProseRole::Finding, when + ", the queues grow without end"},
            Prose{ProseRole::Body, std::ranges::min(fleet.replicas) > 0
                                       ? fmt::format("The load is {} of what {} can answer.",
                                                     percentText(fleet.utilisation), replicasText(fleet.replicas))
                                       : "No replica is left."}};
    } else {
        passages = {
            Prose{ProseRole::Finding, fmt::format("{}: {} at {} of their offline throughput", when,
                                                  replicasText(fleet.replicas), percentText(fleet.utilisation))},
            percentileTable(service, fleet), Prose{ProseRole::Caption, simulationNote(fleet)}};
    }
    append(passages, {Prose{ProseRole::Finding, "Throughput"}, throughputTable(serving)});
    return passages;
}

Passages fleetSizePassages(const ServiceResult& serving) {
    Passages passages{latencyByReplicasPlot(serving), sizingStepsTable(serving)};
    passages.emplace_back(serving.size().atPeak
                              ? Prose{ProseRole::Caption,
                                      "The bands are 95% confidence intervals over independent simulations. The rows "
                                      "for less and more time show the ends of the 80% range of a replica's speed."}
                              : Prose{ProseRole::Body, unreachableTargetsText(serving)});
    return passages;
}

Passages fleetLoadPassages(const ServiceResult& serving) {
    return {latencyByLoadPlot(serving), throughputTable(serving)};
}

std::string fleetTrustNote(const Design& design, const Assessment& assessment) {
    bool isCalibrated = false;
    const bool hasLanguage = std::ranges::any_of(design.options, [&](const Option& option) {
        const Service* service = serviceOf(design, option);
        return service != nullptr && service->isLanguage();
    });
    for (const OptionAssessment& option : assessment.options) {
        if (const ServiceResult* serving = option.work.service()) {
            isCalibrated = isCalibrated || serving->measuredRuns > 0;
        }
    }
    const std::string_view ofModel =
        isCalibrated ? "modelled, and corrected by the imported results of the same GPU, engine and model"
                     : "modelled, and fitted to published benchmarks";
    return fmt::format("A replica's times are {}. Tail latencies are simulated, and few published measurements check "
                       "them, so confirm them with a load test.",
                       hasLanguage ? ofModel : "as entered");
}

std::string fleetProof(const ServiceResult& serving) {
    const Service& service = serving.service;
    return fmt::format(
        "the fleet meets its {} targets over {} requests at {}{}, at {} of the unquantised model's quality",
        percentileText(service.percentile), countText(queriesToProve(service.percentile)), testedLoadText(serving),
        afterSpace(nodesDownText(service.nodesDown)), percentText(service.quality));
}

} // namespace scalewright
