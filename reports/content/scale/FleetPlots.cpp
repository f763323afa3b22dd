#include "reports/content/scale/FleetPlots.h"

#include "models/core/QuantityText.h"
#include "reports/wording/FleetWording.h"

#include <cmath>

namespace scalewright {
namespace {

/// Past this many times its target, a latency leaves the plot.
constexpr double mostOfTarget = 2;

/// `xOf` gives a point's place on the x axis, and `headingOf` the heading of its readout.
template <class XOf, class HeadingOf>
void addLatencyCurves(Plot& plot, const Service& service, std::span<const FleetLatency> curve, XOf xOf,
                      HeadingOf headingOf) {
    const ByLatency<Ink> inks{{Ink::First, Ink::Third, Ink::Second}};
    for (const FleetLatency& point : curve) {
        plot.readouts.push_back(
            {xOf(point),
             {fmt::format("{}, {} of offline throughput", headingOf(point), percentText(point.utilisation))}});
    }
    double top = 1.25;
    for (const Latency latency : allLatencies) {
        const Seconds target = targetOf(service, latency);
        if (target.value == 0 || curve.empty()) {
            continue;
        }
        Series band{{"", Mark::Outline, inks[latency]}};
        Series line{{fmt::format("{}, of {}", titleOf(latency), text(target)), Mark::Line, inks[latency]}};
        for (std::size_t index = 0; index < curve.size(); ++index) {
            const LatencyEstimate& held = curve[index].latencies[latency].held;
            const double x = xOf(curve[index]);
            line.points.emplace_back(x, held.value / target);
            band.points.emplace_back(x, held.high / target);
            band.lower.emplace_back(x, held.low / target);
            plot.readouts[index].lines.push_back(fmt::format("{} {}", titleOf(latency), text(held.value)));
            top = std::max(top, 1.05 * (held.high / target));
        }
        plot.series.insert(
            plot.series.end(),
            {band, line, {.look = {"", Mark::Dots, inks[latency]}, .points = line.points, .dotSize = 7}});
    }
    const double least = curve.empty() ? 0 : std::ranges::min(curve, {}, &FleetLatency::worstRatio).worstRatio;
    plot.y = {percentileText(service.percentile) + " over its target", 0,
              std::min(top, std::max(mostOfTarget, 1.5 * least)), percentText};
    plot.levels = {{{"Target", Mark::Dashes, Ink::Text}, 1}};
    plot.scale = PlotScale::Linear;
}

std::string replicasFinding(const FleetSize& size) {
    if (!size.atPeak) {
        return "More replicas will not help";
    }
    const Count needed = size.atPeak->back();
    const Count byThroughput = size.byThroughput.back();
    return fmt::format("The targets need {}{}", counted(needed, size.isDisaggregated() ? "decode replica" : "replica"),
                       byThroughput < needed && byThroughput > 1
                           ? fmt::format(", where throughput alone suggests {}", countText(byThroughput))
                           : "");
}

} // namespace

Plot latencyByReplicasPlot(const ServiceResult& serving) {
    const FleetSize& size = serving.size();
    const std::vector<FleetLatency>& curve = serving.fleet->byReplicas;
    const Count own = size.replicas.back();
    const double most = real(std::max(own, curve.empty() ? 0 : curve.back().replicas.back()));
    Plot plot{.title = replicasFinding(size),
              .x = {fmt::format("{} of {}, at {}{}", size.isDisaggregated() ? "Decode replicas" : "Replicas",
                                counted(size.shape().gpus(), "GPU"), loadText(serving.service),
                                size.isDisaggregated() ? ", with no spare prefill replicas" : ""),
                    0, most + 1,
                    [](double replicas) {
                        return replicas == std::floor(replicas) ? countText(std::llround(replicas)) : "";
                    }},
              .markers = {{real(own), "The fleet, " + countText(own)}}};
    addLatencyCurves(
        plot, serving.service, curve, [](const FleetLatency& point) { return real(point.replicas.back()); },
        [](const FleetLatency& point) { return replicasText(point.replicas); });
    return plot;
}

Plot latencyByLoadPlot(const ServiceResult& serving) {
    const Service& service = serving.service;
    const FleetOutlook& fleet = *serving.fleet;
    const bool isClosedLoop = service.load.arrivals == Arrivals::ClosedLoop;
    const double peak = peakLoadOf(service);
    const double farthest = std::max({peak, fleet.byLoad.empty() ? 0 : peak * fleet.byLoad.back().load,
                                      isClosedLoop ? 0 : fleet.offlineRequestsPerSecond});
    const std::string offline = roundedText(fleet.offlineRequestsPerSecond, Unit::None);
    Plot plot{.title =
                  fleet.withinTargets.load > 0
                      ? fmt::format("With every node up, the fleet{} takes {} within the targets, and {}{} offline",
                                    atTheStartText(serving), loadText(service, fleet.withinTargets.load), offline,
                                    isClosedLoop ? " requests/s" : "")
                      : "The fleet misses its targets at any load",
              .x = {fmt::format("{}, on {}", isClosedLoop ? "Clients" : "Requests a second",
                                replicasText(fleet.size.replicas)),
                    0, 1.1 * farthest, [](double amount) { return roundedText(amount, Unit::None); }},
              .markers = {{peak, "Peak"}}};
    if (!isClosedLoop) {
        plot.shadeFrom = {fleet.offlineRequestsPerSecond, "Overloaded"};
    }
    addLatencyCurves(
        plot, service, fleet.byLoad, [&](const FleetLatency& point) { return peak * point.load; },
        [&](const FleetLatency& point) { return loadText(service, point.load); });
    return plot;
}

} // namespace scalewright
