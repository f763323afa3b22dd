#include "reports/content/topology/NeighbourContent.h"

#include "models/design/demand/DemandPlan.h"

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

/// Smaller shares are the noise of sampling.
constexpr double leastShareNamed = 0.001;

std::string taperName(double taper) {
    return roundedText(taper, Unit::None) + ":1";
}

Count jobsIn(const Neighbours& neighbours) {
    Count jobs = 0;
    for (const NeighbourSteps& each : neighbours.mix) {
        jobs += each.jobs.runsAlone ? 0 : each.jobs.jobs;
    }
    return jobs;
}

std::string placementFinding(const Neighbours& neighbours, Formatter format) {
    const Count jobs = jobsIn(neighbours);
    const std::string who =
        fmt::format("{}, with {}", neighbours.isRepaired ? "Once repaired" : "As designed",
                    jobs > 1 ? fmt::format("up to {} at once", counted(jobs, "job")) : "one job at a time");
    if (std::abs(neighbours.placementGain) < leastShareNamed) {
        return who + ", placement makes no difference.";
    }
    if (neighbours.placementGain < 0) {
        return fmt::format("{}, packed placement takes {:.1f}% more GPU time than fragmented, since it crowds the "
                           "traffic onto fewer links.",
                           who, -100 * neighbours.placementGain);
    }
    return fmt::format("{}, topology-aware placement saves {:.1f}% of the GPU time{}.", who,
                       100 * neighbours.placementGain,
                       neighbours.placementWorth.value > 0
                           ? fmt::format(", which is worth {} of hardware", format.money(neighbours.placementWorth))
                           : "");
}

Table mixTable(const Neighbours& neighbours, const Design& design) {
    Table table{{{"Work"},
                 {"At once", true},
                 {"GPUs each", true},
                 {"Share of work", true},
                 {"Step alone", true},
                 {"Packed", true},
                 {"Fragmented", true}}};
    for (const auto& [jobs, alone, together] : neighbours.mix) {
        table.add({entryLabelOf(design, jobs.entry), jobs.runsAlone ? Cell{"Alone"} : countCell(jobs.jobs),
                   countCell(jobs.ranksEach), shareCell(jobs.workShare), quantityCell(alone),
                   quantityCell(together.packed), quantityCell(together.fragmented)});
    }
    return table;
}

std::string taperFinding(const Neighbours& neighbours, NodeOrder order, Formatter format) {
    const char* placement = order == NodeOrder::Packed ? "With packed jobs" : "With fragmented jobs";
    const TaperOutcome& best = neighbours.bestTaper(order);
    const std::string gain = best.gain(order).value > 0
                                 ? fmt::format("{}, an oversubscription of {} gains most: {}.", placement,
                                               taperName(best.taper), format.money(best.gain(order)))
                                 : fmt::format("{}, {} is best.", placement, taperName(best.taper));
    if (&best == &neighbours.tapers.back()) {
        return gain + " No larger one was tried.";
    }
    const TaperOutcome* losing = neighbours.firstLosingTaper(order);
    return losing != nullptr ? fmt::format("{} At {} the lost time costs more than the smaller network saves.", gain,
                                           taperName(losing->taper))
                             : fmt::format("{} Even {}, the most that was tried, saves more than the lost time costs.",
                                           gain, taperName(neighbours.tapers.back().taper));
}

Plot taperPlot(const Neighbours& neighbours, Formatter format) {
    Plot plot{.title = "Oversubscription pays while its saving lies above the cost of the time that it loses",
              .x = {"Oversubscription at the leaves", neighbours.tapers.front().taper, neighbours.tapers.back().taper,
                    taperName},
              .y = {"Price of hardware", 0, 1, [format](double amount) { return format.money(Money(amount)); }},
              .series = {{{"Saved on the network", Mark::Line, Ink::First}},
                         {{"Time lost, packed", Mark::Line, Ink::Second}},
                         {{"Time lost, fragmented", Mark::Dashes, Ink::Third}}}};
    plot.scale = PlotScale::Linear;
    for (const TaperOutcome& each : neighbours.tapers) {
        plot.x.ticks.push_back(each.taper);
        const std::array amounts{each.saving, each.costOfTime(NodeOrder::Packed),
                                 each.costOfTime(NodeOrder::Scattered)};
        Readout& readout = plot.readouts.emplace_back(Readout{each.taper, {taperName(each.taper)}});
        for (std::size_t series = 0; series < amounts.size(); ++series) {
            plot.series[series].points.emplace_back(each.taper, std::max(0.0, amounts.at(series).value));
            plot.y.max = std::max(plot.y.max, amounts.at(series).value);
            readout.lines.push_back(
                fmt::format("{}: {}", plot.series[series].look.label, format.money(amounts.at(series))));
        }
    }
    return plot;
}

Table taperTable(const Neighbours& neighbours, Formatter format) {
    Table table{{{"Oversubscription"},
                 {"Saves", true},
                 {"Time lost, packed", true},
                 {"Net gain", true},
                 {"Time lost, fragmented", true},
                 {"Net gain", true}}};
    for (const TaperOutcome& each : neighbours.tapers) {
        std::vector<ListedCell> cells{taperName(each.taper), moneyCell(each.saving, format)};
        for (const NodeOrder order : {NodeOrder::Packed, NodeOrder::Scattered}) {
            const double lost = each.timeLost.in(order);
            Cell gain = moneyCell(each.gain(order), format);
            gain.ink = each.gain(order).value < 0 ? Ink::Error : Ink::Text;
            cells.insert(cells.end(),
                         {numberCell(lost, Unit::Share,
                                     fmt::format("{:.1f}%", std::abs(lost) < leastShareNamed / 2 ? 0 : 100 * lost)),
                          gain});
        }
        table.add(cells);
    }
    return table;
}

} // namespace

Passages placementPassages(const Neighbours& neighbours, const Design& design) {
    const Formatter format(design);
    return {Prose{ProseRole::Finding, placementFinding(neighbours, format)}, mixTable(neighbours, design),
            Prose{ProseRole::Caption,
                  "The jobs of a busy hour, with their step times. A packed job has neighbouring nodes, and a "
                  "fragmented job has nodes chosen at random. A job that leaves no room for the others runs alone."}};
}

Passages oversubscriptionPassages(const Neighbours& neighbours, const Design& design) {
    if (neighbours.tapers.empty()) {
        return {};
    }
    const Formatter format(design);
    return {
        Prose{ProseRole::Finding, taperFinding(neighbours, NodeOrder::Packed, format)},
        Prose{ProseRole::Body, taperFinding(neighbours, NodeOrder::Scattered, format)}, taperPlot(neighbours, format),
        taperTable(neighbours, format),
        Prose{ProseRole::Caption, fmt::format("Each row rewires the same nodes, and is compared with {}. Lost time is "
                                              "priced as the hardware that would make it up. A ratio that saves no "
                                              "more than the one before is left out. Deadlines are not counted here.",
                                              taperName(neighbours.tapers.front().taper))}};
}

Passages neighbourPassages(const Neighbours& neighbours, const Design& design) {
    Passages passages = placementPassages(neighbours, design);
    append(passages, oversubscriptionPassages(neighbours, design));
    return passages;
}

} // namespace scalewright
