#include "reports/content/demand/DemandContent.h"

#include "models/decision/CommonWork.h"
#include "models/design/demand/DemandPlan.h"
#include "reports/wording/DemandWording.h"
#include "reports/wording/OptionWording.h"
#include "reports/wording/VerdictWording.h"

namespace scalewright {
namespace {

Cell gpuHoursCell(double hours) {
    return numberCell(hours, Unit::None,
                      hours < 1e6 ? countText(std::llround(toDigits(hours, 3)))
                                  : fmt::format("{}M", roundedText(hours / 1e6, Unit::None)));
}

Cell doneCell(const PlacedWork& work, bool isLeftOut) {
    if (isLeftOut) {
        return {"Left out", Ink::Error};
    }
    if (work.undone > 0) {
        return {smallShareText(work.undone / work.asked()) + " undone", Ink::Error};
    }
    return {work.own > 0 && work.rented > 0 ? fmt::format("All, {} rented", smallShareText(work.rented / work.asked()))
                                            : "All"};
}

std::string waitText(Seconds wait) {
    return wait < minute ? "under a minute" : text(wait);
}

Cell timingCell(const Design& design, const OptionAssessment& option, std::size_t index) {
    const Ask& ask = option.cost.detail.asks[index];
    const AskOutcome& outcome = option.schedule.timeline.asks[index];
    if (ask.isLeftOut || outcome.work.done() == 0) {
        return {noFigure};
    }
    if (ask.kind == AskKind::OneRun) {
        const bool isLate = ask.due.value > 0 && outcome.finish + ask.margin > ask.due;
        return {"Ends " + dayText(design, outcome.finish), isLate ? Ink::Error : Ink::Text};
    }
    if (const std::optional<QueueWaits>& queue = option.schedule.queues[index]) {
        // The waits are those of the jobs that get GPUs.
        if (outcome.work.undone > 0) {
            return {"Some jobs never start", Ink::Error};
        }
        return {queue->atPercentile < minute
                    ? "Starts at once"
                    : fmt::format("{} start within {}", percentText(design.rules.decision.waitPercentile),
                                  text(queue->atPercentile))};
    }
    if (ask.kind == AskKind::Runs && outcome.wait >= hour) {
        return {"Mean wait " + waitText(outcome.wait)};
    }
    const bool hasRuns = ask.kind == AskKind::Batch || ask.kind == AskKind::Runs;
    return {hasRuns ? text(ask.duration) + " a run" : noFigure};
}

Cell sizeCell(const OptionAssessment& option, std::size_t index) {
    const Ask& ask = option.cost.detail.asks[index];
    const Count most = std::llround(std::ceil(option.schedule.timeline.asks[index].mostGpus - 1e-6));
    return ask.kind == AskKind::Further || most == 0 ? Cell{noFigure} : countCell(most);
}

std::string demandFinding(const OptionAssessment& option) {
    const PlacedWork work = option.schedule.timeline.total();
    if (work.undone > 0) {
        return fmt::format("{} leaves {} of the work undone", quotedName(option),
                           smallShareText(work.undone / work.asked()));
    }
    if (option.cost.tenure == Tenure::OnDemand) {
        return fmt::format("{} rents up to {} at once{}", quotedName(option),
                           counted(std::llround(std::ceil(option.schedule.timeline.peak.gpus)), "GPU"),
                           additionalWorkShareOf(option) > 0 ? " for the planned work" : "");
    }
    const std::string use =
        fmt::format("{} runs at {} utilisation", quotedName(option), smallShareText(option.score->tco.use));
    return work.rented > 0 ? fmt::format("{}, and {} of the work runs on rented GPUs", use,
                                         smallShareText(work.rented / work.asked()))
                           : use;
}

/// The month's share of the horizon, in years from the start.
std::pair<double, double> yearsOfMonth(std::size_t index, Seconds horizon) {
    const auto passed = static_cast<double>(index);
    return {passed * (month / year), std::min((passed + 1) * (month / year), horizon / year)};
}

void addBand(Plot& plot, std::vector<double>& below, LegendEntry look, Seconds horizon,
             const std::function<double(std::size_t)>& gpuHoursIn) {
    Series band{std::move(look)};
    bool hasAny = false;
    for (std::size_t index = 0; index < below.size(); ++index) {
        const auto [from, to] = yearsOfMonth(index, horizon);
        const double gpus = gpuHoursIn(index) / ((to - from) * (year / hour));
        band.lower.insert(band.lower.end(), {{from, below[index]}, {to, below[index]}});
        below[index] += gpus;
        band.points.insert(band.points.end(), {{from, below[index]}, {to, below[index]}});
        if (gpus > 0) {
            hasAny = true;
            plot.readouts[index].lines.push_back(fmt::format("{} {}", band.look.label, roundedText(gpus, Unit::None)));
        }
    }
    if (hasAny) {
        plot.series.push_back(std::move(band));
    }
}

Series capacityLine(const OptionAssessment& option) {
    const Supply& supply = option.cost.detail.supply;
    std::vector<Supply::Delivery> deliveries = supply.deliveries;
    std::ranges::sort(deliveries, {}, &Supply::Delivery::at);
    Series line{{ownsHardware(option.cost.tenure) ? "GPUs owned" : "GPUs committed", Mark::Line, Ink::Text}, {{0, 0}}};
    for (const Supply::Delivery& delivery : deliveries) {
        const double at = std::min(delivery.at, supply.horizon) / year;
        const double before = line.points.back().y();
        line.points.insert(line.points.end(), {{at, before}, {at, before + delivery.gpus}});
    }
    line.points.emplace_back(supply.horizon / year, line.points.back().y());
    return line;
}

} // namespace

bool hasTimeline(const Design& design, const OptionAssessment& option) {
    return option.score &&
           (!design.demand.empty() || option.cost.detail.asks.size() > 1 || option.cost.detail.tranches.size() > 1);
}

Table demandTable(const Design& design, const OptionAssessment* option) {
    const bool isPlaced = option != nullptr && option->score;
    Table table{{{"Work"}, {"Demand"}}};
    if (isPlaced) {
        table.columns.insert(table.columns.end(),
                             {{"Peak GPUs", true}, {"GPU-hours", true}, {"Done", true}, {"Timing", true}});
    }
    const std::size_t entries = entryCountOf(design);
    for (std::size_t index = 0; index < (isPlaced ? option->cost.detail.asks.size() : entries); ++index) {
        const bool isEntry = index < entries;
        std::vector<ListedCell> cells{
            askLabelOf(design, index),
            isEntry ? patternText(design, index)
                    : fmt::format("Enough to keep the baseline {} busy", percentText(design.economics.utilisation))};
        if (isPlaced && isEntry && !option->work.entries[index].runs()) {
            cells.insert(cells.end(), {noFigure, noFigure, Cell{"Cannot run", Ink::Error}, noFigure});
        } else if (isPlaced) {
            const PlacedWork& work = option->schedule.timeline.asks[index].work;
            cells.insert(cells.end(), {sizeCell(*option, index), gpuHoursCell(work.asked()),
                                       doneCell(work, option->cost.detail.asks[index].isLeftOut),
                                       timingCell(design, *option, index)});
        }
        table.add(cells).path =
            isEntry ? pathOf(entryFor(design, design.options.front(), index)) : "economics.utilisation";
    }
    return table;
}

Plot demandPlot(const Design& design, const OptionAssessment& option) {
    constexpr std::array inks{Ink::First, Ink::Second, Ink::Third, Ink::Fourth, Ink::Variance, Ink::Storage};
    const Timeline& timeline = option.schedule.timeline;
    const Seconds horizon = option.score->tco.horizon;
    Plot plot{.title = demandFinding(option),
              .x = {design.startDate.empty() ? "Years from the start" : "Years from " + dayText(design, Seconds()), 0,
                    horizon / year, [](double years) { return roundedText(years, Unit::None); }},
              .y = {"GPUs, monthly average", 0, 1, [](double gpus) { return roundedText(gpus, Unit::None); }},
              .scale = PlotScale::Linear};
    std::vector<double> below(timeline.capacity.size());
    for (std::size_t index = 0; index < below.size(); ++index) {
        const auto [from, to] = yearsOfMonth(index, horizon);
        plot.readouts.push_back({(from + to) / 2, {fmt::format("Month {}", index + 1)}});
    }
    std::vector<std::size_t> order(timeline.asks.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t ask) { return option.cost.detail.asks[ask].kind; });
    for (const std::size_t ask : order) {
        const Ink ink = ask < entryCountOf(design) ? inks.at(ask % inks.size()) : Ink::Muted;
        addBand(plot, below, {askLabelOf(design, ask), Mark::Fill, ink}, horizon,
                [&](std::size_t index) { return timeline.at(index, ask).done(); });
    }
    addBand(plot, below, {"Left undone", Mark::Fill, Ink::Error}, horizon,
            [&](std::size_t index) { return timeline.in(index).undone; });
    plot.y.max = std::max(1.0, std::ranges::max(below));
    if (!option.cost.detail.supply.deliveries.empty()) {
        plot.y.max = std::max(plot.y.max, plot.series.emplace_back(capacityLine(option)).points.back().y());
    }
    if (const Supply& supply = option.cost.detail.supply; timeline.total().onPresent > 0) {
        const double speed =
            timeline.total().onPresent / std::reduce(timeline.presentWork.begin(), timeline.presentWork.end());
        const double gpus = supply.presentGpus * speed;
        plot.series.push_back({{"Present cluster, as so many new GPUs", Mark::Line, Ink::Third},
                               {{0, gpus}, {supply.presentUntil / year, gpus}}});
        plot.y.max = std::max(plot.y.max, gpus);
    }
    plot.y.max *= 1.05;
    return plot;
}

Passages demandNotes(const Design& design, const OptionAssessment& option) {
    Passages passages;
    if (const auto& next = option.cost.advice.next) {
        passages.emplace_back(Prose{ProseRole::Body, nextPhaseText(design, *next)});
    }
    const bool hasFaster =
        std::ranges::any_of(option.cost.detail.tranches, [](const Tranche& each) { return each.lot.speed != 1; });
    const bool rentsSome = option.cost.tenure != Tenure::OnDemand && option.schedule.timeline.total().rented > 0;
    const Seconds workStart = workStartOf(design);
    const bool waitsForOthers = design.options.size() > 1 && workStart.value > 0 &&
                                workStart <= horizonOf(design) / 2 &&
                                std::ranges::any_of(design.demand, [](const Demand& entry) {
                                    return entry.pattern != DemandPattern::Once && entry.start.value == 0;
                                });
    const std::string startNote =
        waitsForOthers ? fmt::format(" Recurring work with no start date begins after the longest lead time ({}).",
                                     dayText(design, workStart))
                       : "";
    if (std::string handover = handoverText(design, option); !handover.empty()) {
        passages.emplace_back(Prose{ProseRole::Caption, std::move(handover)});
    }
    passages.emplace_back(
        Prose{ProseRole::Caption,
              fmt::format("Services are scheduled first, then batches and streams, then runs by their due dates. A "
                          "month can be short of GPUs at its busiest hour even if its average demand fits.{}{}{}",
                          startNote, rentsSome ? " The bands include what is rented." : "",
                          hasFaster ? " GPUs of another type are counted by the work that they do." : "")});
    return passages;
}

Passages demandPassages(const Design& design, const OptionAssessment& option) {
    Passages passages{demandPlot(design, option), demandTable(design, &option)};
    append(passages, demandNotes(design, option));
    return passages;
}

} // namespace scalewright
