#include "reports/content/topology/LoadContent.h"

#include "models/core/Ids.h"
#include "models/core/Text.h"
#include "models/decision/network/HotLinks.h"
#include "reports/content/topology/NetworkContent.h"
#include "reports/content/topology/TopologyDiagram.h"
#include "reports/content/workload/ActivityContent.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace scalewright {
namespace {

std::pair<Seconds, Seconds> timesOfSlice(const StepLoad& load, int slice) {
    return {load.step * slice / loadSlices, load.step * (slice + 1) / loadSlices};
}

std::vector<float> loadsInSlice(const StepLoad& load, int slice) {
    const auto [start, end] = timesOfSlice(load, slice);
    return load.between(start, end);
}

std::string exchangeName(const Exchange& exchange, const SimulatedStep& simulated, const Design& design) {
    return exchange.activity ? std::string(titleOf(*exchange.activity))
                             : labelOf(findById(design.workloads, simulated.workload)->phases[exchange.phase]);
}

} // namespace

std::string simulatedStepFinding(const SimulatedStep& simulated) {
    constexpr double leastNamed = 0.0005;
    if (simulated.load.exchanges.empty()) {
        return fmt::format("On {}, the job sends nothing over the network. A step takes {}.",
                           counted(simulated.ranks, "GPU"), text(simulated.step));
    }
    const double change = simulated.step / simulated.modelStep - 1;
    const std::string against = std::abs(change) < leastNamed
                                    ? "as in the analytical model"
                                    : fmt::format("{:.1f}% {} than the analytical model's {}", 100 * std::abs(change),
                                                  change > 0 ? "more" : "less", text(simulated.modelStep));
    return fmt::format(
        "In the flow simulation of {}{}, a step takes {}, {}.", counted(simulated.ranks, "GPU"),
        simulated.copies > 1 ? fmt::format(", scattered among {}", counted(simulated.copies - 1, "similar job")) : "",
        text(simulated.step), against);
}

LoadChart loadChart(const SimulatedStep& simulated) {
    constexpr std::size_t mostRows = 64;
    const StepLoad& load = simulated.load;
    LoadChart chart{.step = load.step};
    const std::vector<HotLink> hottest = hottestLinks(simulated);
    if (hottest.empty()) {
        return chart;
    }
    chart.title = fmt::format("The busiest cable is in use for {} of the step", percentText(hottest.front().busy));

    // For each bundle, its cables by their first links.
    std::map<std::uint32_t, std::vector<LinkIndex>> cables;
    for (LinkIndex link = 0; link < load.links.size(); link += 2) {
        cables[load.links[link].bundle].push_back(link);
    }
    cables.erase(DirectedLink::insideNode);
    for (const auto& [bundle, own] : cables) {
        chart.bands.push_back({fmt::format("{}: {}", bundleName(simulated.cluster, simulated.cluster.bundles[bundle]),
                                           counted(std::ssize(own), "cable")),
                               std::vector(std::min(mostRows, own.size()), std::vector<float>(loadSlices))});
    }
    for (int slice = 0; slice < loadSlices; ++slice) {
        const std::vector<float> loads = loadsInSlice(load, slice);
        auto band = chart.bands.begin();
        for (const auto& [bundle, own] : cables) {
            for (std::size_t cable = 0; cable < own.size(); ++cable) {
                float& cell = band->rows[cable * band->rows.size() / own.size()][static_cast<std::size_t>(slice)];
                cell = std::max({cell, loads[own[cable]], loads[own[cable] + 1]});
            }
            ++band;
        }
    }
    return chart;
}

Diagram loadDiagram(const SimulatedStep& simulated, const Catalog& catalog, int slice) {
    Diagram diagram = topologyDiagram({.cluster = simulated.cluster}, catalog, {});
    const std::vector<double> busiest = busiestOfEachBundle(simulated, loadsInSlice(simulated.load, slice));
    for (std::size_t bundle = 0; bundle < busiest.size(); ++bundle) {
        DiagramLink& link = diagram.links[bundle];
        const Bundle& cables = simulated.cluster.bundles[bundle];
        link.label = runsAlongDimension(cables.wiring) ? cables.along : text(cables.speed);
        showLoad(link, busiest[bundle]);
    }
    std::erase_if(diagram.links, [&](const DiagramLink& link) {
        return findById(simulated.cluster.bundles, link.id)->network == Network::Storage;
    });
    std::erase_if(diagram.boxes, [&](const DiagramBox& box) {
        return std::ranges::none_of(diagram.links,
                                    [&](const DiagramLink& link) { return link.from == box.id || link.to == box.id; });
    });
    std::ranges::for_each(diagram.boxes, [](DiagramBox& box) { box.details.clear(); });
    return diagram;
}

std::string sliceText(const SimulatedStep& simulated, const Design& design, int slice) {
    const auto [start, end] = timesOfSlice(simulated.load, slice);
    std::vector<std::string> names;
    for (const Exchange& exchange : simulated.load.exchanges) {
        const std::string name = exchangeName(exchange, simulated, design);
        if (exchange.start < end && exchange.end > start && std::ranges::count(names, name) == 0) {
            names.push_back(name);
        }
    }
    return fmt::format("At {}: {}", text((start + end) / 2),
                       names.empty() ? "nothing is sent" : fmt::format("{}", fmt::join(names, ", ")));
}

Table hottestLinksTable(const SimulatedStep& simulated, const Design& design) {
    Table table{
        {{"Busiest links"}, {"Rate", true}, {"Busy", true}, {"One-way links at this load", true}, {"Main traffic"}}};
    for (const HotLink& hot : hottestLinks(simulated)) {
        table.add({fmt::format("{} to {}", hot.from, hot.to), quantityCell(inBits(hot.rate)), shareCell(hot.busy),
                   countCell(hot.alike), exchangeName(simulated.load.exchanges[hot.exchange], simulated, design)});
    }
    return table;
}

} // namespace scalewright
