#include "reports/content/scale/FleetContent.h"

#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/workload/serving/QueryCount.h"
#include "reports/content/scale/FleetPlots.h"
#include "reports/wording/FleetWording.h"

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

std::string shapeText(ReplicaShape shape) {
    return shape.expert > 1 ? fmt::format("TP {} × EP {}", shape.tensor, shape.expert)
                            : fmt::format("TP {}", shape.tensor);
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
    Table table{{{"On " + counted(fleet.size.replicas, "replica")}, {"Requests/s", true}, {"Of offline", true}}};
    if (isLanguage) {
        table.columns.push_back({"Output tokens/s", true});
    }
    const auto add = [&](const char* label, double requests) {
        std::vector<ListedCell> cells{label, numberCell(requests, Unit::None),
                                      shareCell(requests / fleet.offlineRequestsPerSecond)};
        if (isLanguage) {
            cells.emplace_back(numberCell(requests * fleet.request.outputTokens, Unit::None));
        }
        table.add(cells);
    };
    add("The peak", fleet.whole.utilisation * fleet.offlineRequestsPerSecond);
    add("The most within the targets", fleet.withinTargets.utilisation * fleet.offlineRequestsPerSecond);
    add("Offline, at any latency", fleet.offlineRequestsPerSecond);
    return table;
}

std::string whyNoShape(const ShapeTrial& trial) {
    if (!trial.fits) {
        return "The weights and the longest request do not fit";
    }
    return trial.aloneRatio > 1 ? "A lone request misses a target" : "No number meets the targets";
}

Table sizingStepsTable(const ServiceResult& serving) {
    const FleetOutlook& fleet = *serving.fleet;
    const FleetSize& size = fleet.size;
    Table table{{{"Sized for"}, {"Replicas", true}, {"GPUs", true}, {"Nodes", true}}};
    const auto add = [&](const std::string& label, std::optional<Count> replicas) -> Row& {
        return replicas ? table.add({label, countCell(*replicas), countCell(*replicas * size.shape.gpus()),
                                     countCell(size.packing.nodesFor(*replicas))})
                        : table.add({label, "none is enough", noFigure, noFigure});
    };
    const auto withCover = [&](std::optional<Count> replicas) {
        return replicas ? std::optional(*replicas + size.lost) : replicas;
    };
    if (serving.service.load.arrivals != Arrivals::ClosedLoop) {
        add("Offline throughput alone", size.byThroughput);
    }
    add("The targets at the peak", size.atPeak).isStressed = size.lost == 0 && serving.plan.replicas == 0;
    if (size.lost > 0 && size.atPeak) {
        add("The same " + nodesDownText(serving.service.nodesDown), withCover(size.atPeak)).isStressed =
            serving.plan.replicas == 0;
    }
    if (size.atPeak) {
        add(fmt::format("That, if replicas take {} less time", percentText(1 - fleet.spread.low)),
            withCover(fleet.atPeakIfFast));
        add(fmt::format("That, if they take {} more", percentText(fleet.spread.high - 1)),
            withCover(fleet.atPeakIfSlow));
    }
    if (serving.plan.replicas > 0) {
        add("As set in the option", size.replicas).isStressed = true;
    }
    return table;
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
    return fmt::format("More replicas will not help: even on an idle replica, the {} for the {} is {}, against {}. It "
                       "takes a faster replica, smaller requests or a looser target.",
                       percentileText(service.percentile), lowered(titleOf(worst)),
                       text(alone.latencies[worst].held.high), text(targetOf(service, worst)));
}

} // namespace

std::string fleetFinding(const ServiceResult& serving) {
    const FleetSize& size = serving.size();
    if (!size.atPeak) {
        return unreachableTargetsText(serving);
    }
    const bool passes = serving.fleet->degraded.passes();
    const std::string_view ending = size.replicas == 1 ? "s" : "";
    const std::string verb = passes ? fmt::format("meet{}", ending) : fmt::format("miss{}", ending.empty() ? "" : "es");
    return fmt::format("{}, on {}, {} the targets at {}{}.{}", fleetText(size), counted(size.nodes(), "node"), verb,
                       loadText(serving.service), afterSpace(nodesDownText(serving.service.nodesDown)),
                       passes ? "" : fmt::format(" It would take {}.", countText(*size.atPeak + size.lost)));
}

Passages latencyPassages(const ServiceResult& serving) {
    const Service& service = serving.service;
    const FleetLatency& fleet = serving.fleet->degraded;
    const std::string when = fmt::format("At the peak{}", afterSpace(nodesDownText(service.nodesDown)));
    Passages passages;
    if (fleet.isOverloaded) {
        passages = {Prose{ProseRole::Finding, when + ", the queues grow without end"},
                    Prose{ProseRole::Body, fleet.replicas > 0 ? fmt::format("The load is {} of what {} can answer.",
                                                                            percentText(fleet.utilisation),
                                                                            counted(fleet.replicas, "replica"))
                                                              : "No replica is left."}};
    } else {
        passages = {
            Prose{ProseRole::Finding, fmt::format("{}: {} at {} of their offline throughput", when,
                                                  counted(fleet.replicas, "replica"), percentText(fleet.utilisation))},
            percentileTable(service, fleet),
            Prose{ProseRole::Caption, fmt::format("Simulated, over {} requests. Each ± is a 95% confidence interval "
                                                  "over the seeds, and a target is met if its slow end is. "
                                                  "It does not cover the model's own error.",
                                                  countText(fleet.requests))}};
    }
    append(passages, {Prose{ProseRole::Finding, "Throughput"}, throughputTable(serving)});
    return passages;
}

Passages replicaPassages(const ServiceResult& serving) {
    const FleetOutlook& fleet = *serving.fleet;
    const FleetSize& size = fleet.size;
    if (!serving.service.isLanguage()) {
        return {Prose{
            ProseRole::Body,
            fmt::format("A replica is {}, timed by the service's batch times. Those do not follow the choice of GPU.",
                        counted(size.shape.gpus(), "GPU"))}};
    }
    Table table{{{"Shape"}, {"Replicas", true}, {"GPUs", true}, {"Note"}}};
    for (const ShapeTrial& trial : size.trials) {
        const bool isChosen = trial.shape == size.shape;
        const std::optional<Count> replicas =
            isChosen && size.atPeak ? std::optional(*size.atPeak + size.lost) : trial.replicas;
        const std::string ifWorks = isChosen ? "" : "From one seed";
        table
            .add({shapeText(trial.shape), replicas ? countCell(*replicas) : Cell{noFigure},
                  replicas ? countCell(*replicas * trial.shape.gpus()) : Cell{noFigure},
                  replicas ? ifWorks : whyNoShape(trial)})
            .isStressed = isChosen;
    }
    const std::string_view why = size.atPeak ? "needs the fewest GPUs" : "comes nearest to the targets";
    return {Prose{ProseRole::Finding, size.trials.size() > 1 ? fmt::format("{} {}", shapeText(size.shape), why)
                                                             : "A replica is " + shapeText(size.shape)},
            table,
            Prose{ProseRole::Caption,
                  fmt::format("A replica holds {} of weights, and a KV cache of {} tokens at {} each. The mean request "
                              "has {} tokens in and {} out.",
                              text(fleet.weights), roundedText(real(fleet.cacheTokens), Unit::None),
                              text(fleet.cachePerToken), countText(std::llround(fleet.request.promptTokens)),
                              countText(std::llround(fleet.request.outputTokens)))}};
}

Passages fleetSizePassages(const ServiceResult& serving) {
    Passages passages{latencyByReplicasPlot(serving), sizingStepsTable(serving)};
    passages.emplace_back(serving.size().atPeak
                              ? Prose{ProseRole::Caption, "The bands are 95% confidence intervals over the seeds. The "
                                                          "two changes in time are the ends of a replica's 80% range."}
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
    return fmt::format(
        "A replica's times are {}. Tails under open load are simulated, and not yet checked against measurements.",
        hasLanguage ? ofModel : "as entered");
}

std::string fleetProof(const ServiceResult& serving) {
    const Service& service = serving.service;
    return fmt::format(
        "the fleet meets its {} targets over {} requests at {}{}, at {} of the unquantised model's quality",
        percentileText(service.percentile), countText(queriesToProve(service.percentile)), loadText(service),
        afterSpace(nodesDownText(service.nodesDown)), percentText(service.quality));
}

} // namespace scalewright
