#include "models/core/Ids.h"
#include "models/decision/CommonWork.h"
#include "models/decision/review/DesignReview.h"
#include "models/design/demand/DemandPlan.h"
#include "reports/content/memo/BoardContent.h"
#include "reports/slides/Story.h"
#include "reports/wording/CostWording.h"
#include "reports/wording/DemandWording.h"
#include "reports/wording/LimitWording.h"
#include "reports/wording/OptionWording.h"

namespace scalewright {
namespace {

constexpr std::size_t mostTimelineLanes = 8;

LaneBar timeBar(Seconds from, Seconds to, Ink ink, Mark mark = Mark::Fill, std::string label = {}) {
    return {from / year, to / year, ink, mark, std::move(label)};
}

const Ask& mainAskOf(const Design& design, const OptionAssessment& option) {
    return option.cost.detail.asks[mainEntryOf(design)];
}

/// The day on which a single run ends, or else on which the work starts.
Seconds keyDayOf(const Design& design, const OptionAssessment& option) {
    const bool hasFinish = mainAskOf(design, option).kind == AskKind::OneRun || option.work.service() != nullptr;
    const std::optional<Need>& need = option.work.need;
    // The finish of work that recurs is the end of its first run.
    return std::max(option.score->finish - (hasFinish || !need ? Seconds() : need->held),
                    mainAskOf(design, option).start);
}

/// The earliest start of the work that is rented in a period of the timeline. Empty if none is.
std::optional<Seconds> rentedWorkStartOf(const OptionAssessment& option, std::size_t period) {
    const Timeline& timeline = option.schedule.timeline;
    std::optional<Seconds> first;
    for (std::size_t index = 0; index < timeline.asks.size(); ++index) {
        const Ask& ask = option.cost.detail.asks[index];
        const Seconds start = ask.kind == AskKind::OneRun ? timeline.asks[index].started : ask.start;
        if (timeline.at(period, index).rented > 0) {
            first = std::min(start, first.value_or(start));
        }
    }
    return first;
}

/// The stretches in which an option that has GPUs of its own also rents, to the month or to a delivery.
std::vector<LaneBar> rentBarsOf(const OptionAssessment& option) {
    const Timeline& timeline = option.schedule.timeline;
    const Supply& supply = option.cost.detail.supply;
    std::vector<LaneBar> bars;
    for (std::size_t index = 0; option.cost.tenure != Tenure::OnDemand && index < timeline.capacity.size(); ++index) {
        const std::optional<Seconds> start = rentedWorkStartOf(option, index);
        if (!start) {
            continue;
        }
        const Seconds from = timeline.period * static_cast<double>(index);
        const LaneBar bar = timeBar(std::max({from, *start, supply.rentsFrom}),
                                    std::min(from + timeline.period, supply.rentsUntil), Ink::Third);
        if (!bars.empty() && bars.back().to >= bar.from - 1e-9) {
            bars.back().to = bar.to;
        } else {
            bars.push_back(bar);
        }
    }
    return bars;
}

/// Whether it rents before its first new GPUs arrive, and has none of its own until then.
bool bridgesTheWait(const OptionAssessment& option) {
    const std::vector<LaneBar> rents = rentBarsOf(option);
    return !rents.empty() && option.cost.tenure != Tenure::Existing &&
           rents.front().from < firstDeliveryOf(option).value_or(Seconds()) / year;
}

/// One option's wait and its main work.
Lane optionScheduleLane(const SlideSubject& subject, const OptionAssessment& option) {
    const Design& design = subject.design;
    const Ask& ask = mainAskOf(design, option);
    const bool isOneRun = ask.kind == AskKind::OneRun;
    const Seconds ready =
        option.cost.tenure == Tenure::Existing ? Seconds() : firstDeliveryOf(option).value_or(Seconds());
    const Seconds keyDay = keyDayOf(design, option);
    Lane lane{.id = option.id, .label = option.name, .figure = dayText(design, keyDay)};
    lane.isStressed = &option == &subject.option;
    lane.bars = {timeBar({}, ready, Ink::Variance, Mark::Outline),
                 timeBar(isOneRun ? ready : std::max(ready, keyDay),
                         isOneRun ? std::max(ready, keyDay) : option.score->tco.horizon,
                         lane.isStressed ? Ink::First : Ink::Variance, Mark::Fill,
                         isOneRun && keyDay > ready ? text(keyDay - ready) : "")};
    if (bridgesTheWait(option)) {
        lane.bars.push_back(timeBar(year * rentBarsOf(option).front().from, ready, Ink::Third));
    }
    if (const auto deadline = std::ranges::find(option.limits, LimitKind::Deadline, &LimitCheck::kind);
        deadline != option.limits.end()) {
        lane.note = shortMarginText(*deadline, subject.format());
        lane.noteInk = deadline->passes() ? Ink::Muted : Ink::Error;
    }
    return lane;
}

Lanes scheduleByOption(const SlideSubject& subject) {
    const Design& design = subject.design;
    const bool isOneRun = mainAskOf(design, subject.option).kind == AskKind::OneRun;
    Lanes picture{.legend = {{"Waiting for GPUs", Mark::Outline, Ink::Variance},
                             {isOneRun ? "The run" : "In service", Mark::Fill, Ink::First}}};
    Seconds last = std::max(design.limits.deadline, month);
    for (const OptionAssessment* option : rankedOptions(subject.assessment, mostOptionsOnASlide)) {
        if (option->isSound()) {
            picture.lanes.push_back(optionScheduleLane(subject, *option));
            last = std::max({last, keyDayOf(design, *option), firstDeliveryOf(*option).value_or(Seconds())});
        }
    }
    // One option that is years late would squeeze the others to nothing.
    const Seconds own = std::max({keyDayOf(design, subject.option), design.limits.deadline, month});
    picture.to = (isOneRun ? std::min(last, own * 3) * 1.05 : last * 1.6) / year;
    if (design.limits.deadline.value > 0) {
        picture.line = {design.limits.deadline / year, "Deadline, " + dayText(design, design.limits.deadline)};
    }
    return picture;
}

std::vector<Lane> supplyLanesOf(const SlideSubject& subject) {
    const auto& [design, assessment, option] = subject;
    const Seconds horizon = option.score->tco.horizon;
    std::vector<Lane> lanes;
    if (const Supply& supply = option.cost.detail.supply; supply.presentGpus > 0) {
        lanes.push_back({.id = "present",
                         .label = titleOf(CostItem::PresentCluster),
                         .bars = {timeBar({}, supply.presentUntil, Ink::First)},
                         .figure = "Until " + dayText(design, supply.presentUntil),
                         .isStressed = true});
    }
    for (const Tranche& tranche : option.cost.detail.tranches) {
        const std::string label = option.cost.detail.supply.presentGpus > 0 && !tranche.purchase
                                      ? "New cluster"
                                      : trancheLabelOf(*findById(design.options, option.id), tranche);
        lanes.push_back({.id = "supply " + label,
                         .label = label,
                         .bars = {timeBar(tranche.ordered, tranche.delivered, Ink::Variance, Mark::Outline),
                                  timeBar(tranche.delivered, std::max(horizon, tranche.delivered), Ink::First,
                                          Mark::Fill, counted(std::llround(tranche.lot.gpus), "GPU"))},
                         .figure = tranche.isSunk ? "In place" : "From " + dayText(design, tranche.delivered),
                         .isStressed = true});
    }
    const std::string rent = subject.format().money(option.score->tco.lifetime[CostItem::Rent]);
    if (option.cost.tenure == Tenure::OnDemand) {
        const Seconds from = rentalStartOf(option);
        lanes.push_back({.id = "rent",
                         .label = "Rented GPUs",
                         .bars = {timeBar({}, option.cost.detail.supply.rentsFrom, Ink::Variance, Mark::Outline),
                                  timeBar(from, std::max(from, option.schedule.timeline.lastWork), Ink::Third)},
                         .figure = "From " + dayText(design, from),
                         .isStressed = true});
    } else if (std::vector<LaneBar> bars = rentBarsOf(option); !bars.empty()) {
        lanes.push_back({.id = "rent",
                         .label = bridgesTheWait(option) ? "Bridging rent" : "Rented on demand",
                         .bars = std::move(bars),
                         .figure = ownsHardware(option.cost.tenure) ? rent + " of rent" : "",
                         .isStressed = true});
    }
    return lanes;
}

Lane workLaneOf(const SlideSubject& subject, std::size_t index) {
    const auto& [design, assessment, option] = subject;
    const Ask& ask = option.cost.detail.asks[index];
    const AskOutcome& outcome = option.schedule.timeline.asks[index];
    Lane lane{.id = fmt::format("work {}", index), .label = askLabelOf(design, index)};
    const Count most = ask.kind == AskKind::Further ? 0 : std::llround(std::ceil(outcome.mostGpus - 1e-6));
    const std::string size = most > 0 ? "up to " + counted(most, "GPU") : "";
    if (ask.kind == AskKind::OneRun) {
        lane.bars = {timeBar(outcome.started, outcome.finish, Ink::Second, Mark::Fill, size)};
        lane.figure = "Ends " + dayText(design, outcome.finish);
        if (ask.due.value > 0) {
            lane.bars.push_back(timeBar(ask.due, ask.due, Ink::Text, Mark::Diamonds));
        }
    } else {
        lane.bars = {timeBar(ask.start, ask.end, Ink::Second, Mark::Fill, size)};
        lane.figure = "From " + dayText(design, ask.start);
    }
    if (outcome.work.undone > 0) {
        lane.note = smallShareText(outcome.work.undone / outcome.work.asked()) + " undone";
        lane.noteInk = Ink::Error;
    }
    return lane;
}

/// The caption says what it leaves out.
Lanes scheduleOfPlan(const SlideSubject& subject, std::string& caption) {
    const auto& [design, assessment, option] = subject;
    const std::vector<Ask>& asks = option.cost.detail.asks;
    Lanes picture{.to = option.score->tco.horizon / year,
                  .lanes = supplyLanesOf(subject),
                  .legend = {{"Order to delivery", Mark::Outline, Ink::Variance},
                             {"GPUs in place", Mark::Fill, Ink::First},
                             {"Work", Mark::Fill, Ink::Second}}};
    // The main work always has a lane, and then the largest.
    std::vector<std::size_t> shown;
    for (std::size_t index = 0; index < asks.size(); ++index) {
        if (index == mainEntryOf(design) || option.schedule.timeline.asks[index].work.asked() > 0) {
            shown.push_back(index);
        }
    }
    std::ranges::stable_sort(shown, std::greater(), [&](std::size_t index) {
        return std::pair(index == mainEntryOf(design), option.schedule.timeline.asks[index].work.asked());
    });
    if (const std::size_t all = picture.lanes.size() + shown.size(); all > mostTimelineLanes) {
        caption = fmt::format("{} of the {} orders and kinds of work are shown", mostTimelineLanes, all);
    }
    picture.lanes.resize(std::min(picture.lanes.size(), mostTimelineLanes - 1));
    shown.resize(std::min(shown.size(), mostTimelineLanes - picture.lanes.size()));
    std::ranges::stable_sort(shown, {}, [&](std::size_t index) { return asks[index].start; });

    std::ranges::transform(shown, std::back_inserter(picture.lanes),
                           [&](std::size_t index) { return workLaneOf(subject, index); });
    if (asks.size() == 1 && asks.front().kind == AskKind::OneRun && option.cost.detail.tranches.size() < 2) {
        picture.to = std::max({option.score->finish, asks.front().due, month}) * 1.15 / year;
    }
    return picture;
}

/// Whether its GPUs are rented, and could be had before there is work for them.
bool rentalWaitsForWork(const OptionAssessment& option) {
    return !ownsHardware(option.cost.tenure) && rentalStartOf(option) > firstDeliveryOf(option).value_or(Seconds());
}

std::string timelineStatement(const SlideSubject& subject, bool showsHorizon) {
    const auto& [design, assessment, option] = subject;
    const std::optional<Seconds> delivery = firstDeliveryOf(option);
    const std::string arrival = delivery ? dayText(design, *delivery) : "";
    const char* on = design.startDate.empty() ? "by" : "on";
    std::string supply = "The GPUs are already in place";
    if (rentalWaitsForWork(option)) {
        supply = fmt::format("The rented GPUs start work {} {}", on, dayText(design, rentalStartOf(option)));
    } else if (!ownsHardware(option.cost.tenure)) {
        supply = fmt::format("The rented GPUs are ready {} {}", on, arrival);
    } else if (delivery) {
        const bool isOfSeveral = option.cost.detail.tranches.size() > 1;
        const char* which = option.cost.tenure == Tenure::Existing ? "new " : "first ";
        supply = fmt::format("The {}GPUs arrive {} {}", isOfSeveral ? which : "", on, arrival);
    }
    const Money rent = option.score->tco.lifetime[CostItem::Rent];
    if (ownsHardware(option.cost.tenure) && rent.value > 0) {
        const std::vector<LaneBar> rents = rentBarsOf(option);
        if (bridgesTheWait(option) && rents.back().to <= delivery.value_or(Seconds()) / year) {
            return fmt::format("{}, and {} of rent bridges the gap until then", supply, subject.format().money(rent));
        }
        return fmt::format("{}; over {}, work that does not fit takes {} of rent", supply,
                           text(option.score->tco.horizon), subject.format().money(rent));
    }
    if (mainAskOf(design, option).kind == AskKind::OneRun) {
        const std::string work =
            entryCountOf(design) > 1 ? quotedName(shortenedName(entryLabelOf(design, mainEntryOf(design)))) : "the run";
        return fmt::format("{}, and {} ends {} {}", supply, work, on, dayText(design, option.score->finish));
    }
    const Seconds margin = design.limits.deadline - keyDayOf(design, option);
    if (design.limits.deadline.value > 0 && margin >= day) {
        return fmt::format("{}, {} before the deadline", supply, text(margin));
    }
    const PlacedWork work = option.schedule.timeline.total();
    if (work.undone == 0 && (!showsHorizon || growthOverrunOf(option))) {
        return supply;
    }
    return work.undone > 0
               ? fmt::format("{}, but {} of the work is left undone", supply,
                             smallShareText(work.undone / work.asked()))
               : fmt::format("{}, and carry all the work until {}", supply, dayText(design, option.score->tco.horizon));
}

} // namespace

Slide timelineSlide(const SlideSubject& subject) {
    const auto& [design, assessment, option] = subject;
    const bool comparesOptions = entryCountOf(design) == 1 && option.cost.detail.tranches.size() < 2 &&
                                 !isWorkUnderWay(design) &&
                                 std::ranges::count_if(assessment.options, &OptionAssessment::isSound) > 1;
    Slide slide{.topic = "The timeline", .statement = timelineStatement(subject, !comparesOptions)};
    Lanes picture = comparesOptions ? scheduleByOption(subject) : scheduleOfPlan(subject, slide.caption);
    picture.ticks = calendarTicksOf(design, year * picture.to);
    picture.legend.insert(picture.legend.end(),
                          {{"Rented on demand", Mark::Fill, Ink::Third}, {"Due date", Mark::Diamonds, Ink::Text}});
    std::erase_if(picture.legend, [&](const LegendEntry& entry) {
        const auto isOfEntry = [&](const LaneBar& bar) {
            return bar.ink == entry.ink && bar.mark == entry.mark && (bar.to > bar.from || bar.mark == Mark::Diamonds);
        };
        return std::ranges::none_of(picture.lanes,
                                    [&](const Lane& lane) { return std::ranges::any_of(lane.bars, isOfEntry); });
    });
    if (rentalWaitsForWork(option)) {
        slide.notes.push_back(fmt::format(
            "The GPUs could be ready by {}, but no work is planned or paid for before {}.",
            dayText(design, firstDeliveryOf(option).value_or(Seconds())), dayText(design, rentalStartOf(option))));
    }
    slide.picture = std::move(picture);
    return slide;
}

} // namespace scalewright
