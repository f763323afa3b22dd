#include "models/core/Ids.h"
#include "models/design/demand/DemandPlan.h"
#include "reports/content/demand/DemandContent.h"
#include "reports/content/memo/BoardContent.h"
#include "reports/slides/Story.h"
#include "reports/wording/DemandWording.h"
#include "reports/wording/FleetWording.h"
#include "reports/wording/LimitWording.h"
#include "reports/wording/OptionWording.h"

namespace scalewright {
namespace {

Count wholeGpusOf(double gpus) {
    return std::llround(std::ceil(gpus - 1e-6));
}

/// An axis that ends at `end`, and has only these ticks.
Axis axisWithTicks(std::vector<Marker> ticks, double end) {
    Axis axis{.max = end};
    std::ranges::transform(ticks, std::back_inserter(axis.ticks), &Marker::x);
    axis.ticks.push_back(end);
    axis.label = [ticks = std::move(ticks)](double x) {
        const auto tick = std::ranges::find(ticks, x, &Marker::x);
        return tick == ticks.end() ? "" : tick->label;
    };
    return axis;
}

Plot gpuPlotOf(Axis across, double mostGpus) {
    return {.x = std::move(across),
            .y = {"GPUs", 0, 1.05 * mostGpus, [](double gpus) { return roundedText(gpus, Unit::None); }},
            .scale = PlotScale::Linear};
}

void addGpuBlock(Series& band, double from, double to, double gpus) {
    band.points.insert(band.points.end(), {{from, gpus}, {to, gpus}});
    band.lower.insert(band.lower.end(), {{from, 0}, {to, 0}});
}

Axis hoursOfDayAxis() {
    constexpr std::size_t stride = 6;
    std::vector<Marker> ticks;
    for (std::size_t each = 0; each < hoursInDay; each += stride) {
        ticks.push_back({static_cast<double>(each), hourText(each)});
    }
    return axisWithTicks(std::move(ticks), hoursInDay);
}

/// Empty unless the first entry is a single run or a daily batch.
std::string firstEntryNeedText(const SlideSubject& subject) {
    const Ask& ask = subject.option.cost.detail.asks.front();
    const AskOutcome& outcome = subject.option.schedule.timeline.asks.front();
    const Need& need = *subject.option.work.need;
    const std::string gpus = counted(need.gpus, "GPU");
    if (ask.kind == AskKind::OneRun && outcome.work.undone == 0) {
        return fmt::format("The job needs {} for {}", gpus, text(ask.duration));
    }
    return ask.kind == AskKind::Batch ? fmt::format("The batch needs {} for {} a day", gpus, text(ask.duration)) : "";
}

void showOneRun(Slide& slide, const SlideSubject& subject) {
    const Ask& run = subject.option.cost.detail.asks.front();
    const AskOutcome& outcome = subject.option.schedule.timeline.asks.front();
    const Seconds span = std::max({outcome.finish, run.due, month}) * 1.15;
    Plot plot = gpuPlotOf(axisWithTicks(calendarTicksOf(subject.design, span), span / year), outcome.mostGpus);
    plot.series = {{{askLabelOf(subject.design, 0), Mark::Fill, Ink::First}}};
    addGpuBlock(plot.series.front(), outcome.started / year, outcome.finish / year, outcome.mostGpus);
    if (run.due.value > 0) {
        plot.markers = {{run.due / year, "Deadline"}};
    }
    slide.statement = firstEntryNeedText(subject) +
                      (run.due.value > 0 ? ", and must end by " + dayText(subject.design, run.due) : "");
    slide.picture = std::move(plot);
}

void showDailyBatch(Slide& slide, const SlideSubject& subject) {
    const Ask& batch = subject.option.cost.detail.asks.front();
    const Seconds window = batch.window.value > 0 ? batch.window : subject.design.limits.window;
    const double hours = std::min(1.2 * std::max(window, batch.duration), day) / hour;
    Plot plot =
        gpuPlotOf({"Hours from the start of the batch", 0, hours, [](double x) { return roundedText(x, Unit::None); }},
                  batch.gpus);
    plot.series = {{{askLabelOf(subject.design, 0), Mark::Fill, Ink::First}}};
    addGpuBlock(plot.series.front(), 0, batch.duration / hour, batch.gpus);
    if (window.value > 0 && window < day) {
        plot.markers = {{window / hour, "The window ends"}};
    }
    slide.statement = firstEntryNeedText(subject) + (window.value > 0 ? ", within a window of " + text(window) : "");
    slide.picture = std::move(plot);
}

void showServiceDay(Slide& slide, const SlideSubject& subject, const Service& service) {
    const ByHour<double>& gpus = subject.option.cost.detail.asks.front().byHour;
    const auto [least, most] = std::ranges::minmax(gpus);
    Plot plot = gpuPlotOf(hoursOfDayAxis(), most);
    plot.series = {{{askLabelOf(subject.design, 0) + ", through the day", Mark::Fill, Ink::First}}};
    for (std::size_t each = 0; each < gpus.size(); ++each) {
        addGpuBlock(plot.series.front(), static_cast<double>(each), static_cast<double>(each + 1), gpus.at(each));
    }
    slide.statement = fmt::format(
        "Serving {} needs {}{}", loadText(service), counted(wholeGpusOf(most), "GPU"),
        least < most ? fmt::format(" at the peak, and {} in the quietest hour", countText(wholeGpusOf(least)))
                     : " around the clock");
    slide.picture = std::move(plot);
}

void showWholePlan(Slide& slide, const SlideSubject& subject) {
    const auto& [design, assessment, option] = subject;
    const Timeline& timeline = option.schedule.timeline;
    const Seconds horizon = option.score->tco.horizon;
    Plot plot = demandPlot(design, option);
    plot.title = "";
    plot.x = axisWithTicks(calendarTicksOf(design, horizon), horizon / year);
    for (Series& series : plot.series) {
        series.look.label = shortenedName(series.look.label);
    }
    const auto askedOf = [](const AskOutcome& outcome) { return outcome.work.asked(); };
    const auto largest = std::ranges::max_element(timeline.asks, {}, askedOf);
    const auto index = static_cast<std::size_t>(largest - timeline.asks.begin());
    const double all = timeline.total().asked();
    slide.statement = fmt::format("The work needs {} GPU-hours over {}", roundedText(all, Unit::None), text(horizon));
    const bool hasMore = askedOf(timeline.asks.front()) < all;
    const bool grows = option.cost.detail.asks.front().growth > 0;
    if (const std::string first = entryCountOf(design) == 1 && (hasMore || grows) ? firstEntryNeedText(subject) : "";
        !first.empty()) {
        slide.statement =
            fmt::format("{}; with {}, that comes to {} GPU-hours over {}", first,
                        hasMore ? "additional work" : "growth", roundedText(all, Unit::None), text(horizon));
    } else if (const double share = all > 0 ? askedOf(*largest) / all : 1; share < 0.995) {
        slide.statement +=
            fmt::format(", and {} takes {:.0f}% of them",
                        index < entryCountOf(design) ? quotedName(shortenedName(askLabelOf(design, index)))
                                                     : "work that is not yet planned",
                        100 * share);
    }
    const Accelerator* gpu = acceleratorOf(findById(design.options, option.id)->cluster, design.catalog);
    if (gpu != nullptr && std::ranges::any_of(design.options, [&](const Option& other) {
            return acceleratorOf(other.cluster, design.catalog) != gpu;
        })) {
        plot.y.title = fmt::format("GPUs of the type {}, monthly average", labelOf(*gpu));
    }
    slide.picture = std::move(plot);
}

/// The limits that the user set, as the board knows them.
std::vector<Tile> limitTilesOf(const SlideSubject& subject) {
    const Limits& limits = subject.design.limits;
    const Formatter format = subject.format();
    std::vector<Tile> tiles;
    const auto add = [&](LimitKind kind, double limit, const std::string& shown) {
        if (limit > 0) {
            tiles.push_back({std::string(titleOf(kind)), std::string(titleOf(kind)), shown});
        }
    };
    add(LimitKind::Budget, limits.budget.value, format.money(limits.budget));
    add(LimitKind::Power, limits.power.value, text(limits.power));
    add(LimitKind::Deadline, limits.deadline.value, dayText(subject.design, limits.deadline));
    add(LimitKind::Window, limits.window.value, text(limits.window));
    add(LimitKind::TotalSpend, limits.totalSpend.value, format.money(limits.totalSpend));
    add(LimitKind::Racks, real(limits.racks), countText(limits.racks));
    return tiles;
}

} // namespace

Slide needSlide(const SlideSubject& subject) {
    const auto& [design, assessment, option] = subject;
    const std::vector<Ask>& asks = option.cost.detail.asks;
    const PlacedWork work = option.schedule.timeline.total();
    const bool isOneKind = entryCountOf(design) == 1 && asks.front().growth == 0 && work.undone == 0 &&
                           work.asked() <= option.schedule.timeline.asks.front().work.asked();
    Slide slide{.topic = "The need", .notes = {purposeText(design, assessment)}};
    if (isOneKind && asks.front().kind == AskKind::OneRun) {
        showOneRun(slide, subject);
    } else if (isOneKind && asks.front().kind == AskKind::Batch && asks.front().duration < day) {
        showDailyBatch(slide, subject);
    } else if (const ServiceResult* serving = option.work.service(); isOneKind && serving != nullptr) {
        showServiceDay(slide, subject, serving->service);
    } else {
        showWholePlan(slide, subject);
    }
    slide.figures = limitTilesOf(subject);
    slide.figures.insert(slide.figures.begin(),
                         {"peak_gpus", "Most GPUs at once", countText(wholeGpusOf(option.schedule.timeline.peak.gpus)),
                          "for the planned work"});
    if (slide.figures.size() < 3) {
        slide.figures.push_back({"horizon", "Horizon", text(option.score->tco.horizon)});
    }
    return slide;
}

} // namespace scalewright
