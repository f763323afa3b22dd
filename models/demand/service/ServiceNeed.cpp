#include "models/demand/service/ServiceNeed.h"

#include "models/core/QuantityText.h"
#include "models/workload/serving/QueryCount.h"

#include <cmath>

namespace scalewright {
namespace {

/// Stands for the latency of a fleet whose queues grow without end, over its target.
constexpr double overloadedRatio = 1000;

/// How the replicas follow a factor on their times: as this power of it.
double exponentOf(std::optional<Count> moved, const FleetSize& size, double factor) {
    // Where the far end is past help, the square is assumed.
    return moved && factor != 1 ? std::log(real(*moved) / real(*size.atPeak)) / std::log(factor) : 2;
}

std::string latencyTest(const ServiceResult& serving) {
    const Service& service = serving.service;
    return fmt::format("prove the {} over {} requests at the peak load", percentileText(service.percentile),
                       countText(queriesToProve(service.percentile)));
}

void describeLatencyCheck(LimitCheck& check, const ServiceResult& serving) {
    const FleetLatency& fleet = serving.fleet->degraded;
    check.limit = fmt::format("{} within {}", percentileText(serving.service.percentile), check.limit);
    if (fleet.isOverloaded) {
        const std::string down = nodesDownText(serving.service);
        check.margin = fleet.replicas > 0 ? fmt::format("overloaded at peak load{}{}", down.empty() ? "" : " ", down)
                                          : "left with no replica " + down;
    } else if (check.passes() && !serving.isProven) {
        check.test = latencyTest(serving);
    }
}

} // namespace

Rung yearOfService(const ServiceResult& serving) {
    Rung rung{.ranks = serving.paidGpus};
    rung.run.wallTime = year;
    return rung;
}

void addFleetAndTenants(OptionFigures& figures, const OptionAssessment& option) {
    Count freeGpus = 0;
    if (const auto& sharing = option.sharing) {
        const ResourceUse& peak = sharing->judged().peak;
        figures.sharedGpus = {real(peak.gpus), real(sharing->capacity.gpus)};
        figures.sharedStorage = {peak.storage.value, peak.storage.value > 0 ? sharing->capacity.storage.value : 0};
        freeGpus = std::max<Count>(0, sharing->capacity.gpus - peak.gpus);
    }
    if (!option.serving) {
        return;
    }
    const FleetOutlook& outlook = *option.serving->fleet;
    const FleetSize& size = outlook.size;
    figures.basis.period = year;
    figures.slowestRun = {};
    figures.stepShare = 1;
    FleetSensitivity& fleet = figures.fleet.emplace();
    for (const Latency latency : allLatencies) {
        const Seconds target = targetOf(option.serving->service, latency);
        const Seconds figure = outlook.degraded.isOverloaded
                                   ? target * overloadedRatio * (1 + outlook.degraded.utilisation)
                                   : outlook.degraded.latencies[latency].held.high;
        fleet.latencies.at(static_cast<std::size_t>(latency)) = {figure.value, target.value};
    }
    fleet.aloneRatio = size.alone.worstRatio;
    if (size.atPeak) {
        fleet.isSized = option.serving->plan.replicas == 0 && !option.sharing;
        fleet.needed = real(*size.atPeak);
        fleet.lost = real(size.lost);
        fleet.drawnGpus = buysHardware(option.tenure) ? option.serving->drawnGpus : 0;
        fleet.room = real(size.replicas - size.lost) + real(freeGpus) / real(size.shape.gpus());
        fleet.fastExponent = exponentOf(outlook.atPeakIfFast, size, outlook.spread.low);
        fleet.slowExponent = exponentOf(outlook.atPeakIfSlow, size, outlook.spread.high);
    }
}

OptionFigures settledFleet(OptionFigures figures) {
    FleetSensitivity& fleet = *figures.fleet;
    const double load = std::exchange(fleet.load, 1);
    const double slowdown = std::exchange(fleet.slowdown, 1);
    if (fleet.needed == 0 || (load == 1 && slowdown == 1)) {
        return figures;
    }
    const double needed =
        fleet.needed * load * std::pow(slowdown, slowdown < 1 ? fleet.fastExponent : fleet.slowExponent);
    const double ratio = std::max(fleet.aloneRatio * slowdown, fleet.isSized ? 0 : needed / fleet.room);
    const auto ratioOf = [](const LimitValue& held) { return held.limit > 0 ? held.figure / held.limit : 0; };
    const double worst = ratioOf(std::ranges::max(fleet.latencies, {}, ratioOf));
    for (LimitValue& held : fleet.latencies) {
        held.figure *= ratio / worst;
    }
    if (fleet.isSized) {
        CostBasis& basis = figures.basis;
        const Count jobGpus =
            std::llround(std::ceil(real(basis.jobGpus) * (needed + fleet.lost) / (fleet.needed + fleet.lost)));
        // What is drawn is bought even if the fleet shrinks.
        const Count gpus = basis.burstGpus > 0 ? basis.gpus : std::max(jobGpus, fleet.drawnGpus);
        const double growth = real(gpus) / real(basis.gpus);
        basis.hardware = basis.hardware * growth;
        basis.fabric = basis.fabric * growth;
        basis.rating = basis.rating * growth;
        basis.racks = std::llround(real(basis.racks) * growth);
        basis.gpus = gpus;
        basis.jobGpus = jobGpus;
        basis.burstGpus = std::max<Count>(0, jobGpus - gpus);
    }
    return figures;
}

void describeServingCheck(LimitCheck& check, const OptionAssessment& option) {
    if (check.kind == LimitKind::SharedGpus) {
        const SharedDay& shared = option.sharing->judged();
        const Count spare = option.sharing->capacity.gpus - shared.peak.gpus;
        check.limit = "as drawn";
        check.margin = fmt::format("{} {} at {}", counted(std::abs(spare), "GPU"), spare < 0 ? "short" : "to spare",
                                   hourText(shared.busiestHour));
    } else if (check.kind == LimitKind::SharedStorage) {
        check.limit = "as drawn";
    } else {
        describeLatencyCheck(check, *option.serving);
    }
}

std::string fleetText(const FleetSize& size) {
    return fmt::format("{} of {}", counted(size.replicas, "replica"), counted(size.shape.gpus(), "GPU"));
}

std::string percentileText(double share) {
    return fmt::format("p{:.4g}", 100 * share);
}

std::string nodesDownText(const Service& service) {
    if (service.nodesDown == 0) {
        return "";
    }
    return fmt::format("with {} down", service.nodesDown == 1 ? "a node" : counted(service.nodesDown, "node"));
}

std::string hourText(std::size_t hourOfDay) {
    return fmt::format("{:02}:00", hourOfDay);
}

} // namespace scalewright
