#include "models/core/Ids.h"
#include "reports/content/memo/BoardContent.h"
#include "reports/slides/Story.h"
#include "reports/wording/CostWording.h"
#include "reports/wording/LimitWording.h"

namespace scalewright {
namespace {

/// "768 GPUs, bought in 2 orders".
std::string holdingText(const OptionAssessment& option, Formatter format) {
    const std::string gpus = counted(option.score->tco.gpus, "GPU");
    const Count orders = std::ranges::count(option.cost.detail.tranches, false, &Tranche::isSunk);
    switch (option.cost.tenure) {
    case Tenure::OnDemand:
        return fmt::format("Rented at {} a GPU-hour", format.money(option.score->tco.onDemandRent));
    case Tenure::Committed:
        return gpus + ", rented for a term";
    case Tenure::Existing:
        if (const Money again = option.score->tco.lifetime[CostItem::Replacement]; again.value > 0) {
            return fmt::format("{}, with {} bought again", gpus, format.money(again));
        }
        return gpus + (orders > 0 ? ", some of them new" : ", already owned");
    case Tenure::Own:
    case Tenure::OwnAndBurst:
        break;
    }
    return gpus + (orders > 1 ? fmt::format(", bought in {} orders", orders) : ", bought");
}

Lane optionLane(const SlideSubject& subject, const OptionAssessment& option) {
    Lane lane{.id = option.id, .label = option.name};
    const std::vector<Tile> cost = metricTilesOf(option, {"present_value"}, subject.format());
    if (!option.isSound() || cost.empty()) {
        lane.note = "Cannot run as it is drawn";
        lane.noteInk = Ink::Error;
        return lane;
    }
    const Money amount = option.score->tco.presentValue;
    lane.detail = holdingText(option, subject.format());
    lane.figure = cost.front().text;
    lane.isStressed = option.id == subject.assessment.verdict.choice;
    lane.bars = {
        {0, amount.value, lane.isStressed ? Ink::First : Ink::Variance, option.passes() ? Mark::Fill : Mark::Outline}};
    if (!option.passes()) {
        lane.note = "Fails: " + marginText(option.tightestLimit(), subject.format());
        lane.noteInk = Ink::Error;
    } else if (lane.isStressed) {
        lane.note = option.outcome() == Outcome::Pass ? "Recommended" : "Recommended, if confirmed";
        lane.noteInk = Ink::Good;
    } else {
        const Money extra = amount - subject.option.score->tco.presentValue;
        lane.note = extra.value > 0 ? subject.format().money(extra) + " more" : "The same";
    }
    return lane;
}

std::string optionsStatement(const SlideSubject& subject) {
    const auto& [design, assessment, option] = subject;
    const std::string cost = subject.format().money(option.score->tco.presentValue);
    if (assessment.verdict.choice.empty()) {
        return fmt::format("No option passes: the nearest, {}, is {}", slideNameOf(option),
                           marginText(option.tightestLimit(), subject.format()));
    }
    if (const auto& next = assessment.verdict.runnerUp) {
        return fmt::format("At a present value of {}, {} costs {} the next best option", cost, slideNameOf(option),
                           next->lead == Lead::Tie ? "about the same as"
                                                   : fmt::format("{:.0f}% less than", 100 * next->saving));
    }
    return assessment.options.size() > 1
               ? fmt::format("Only {} {}, at a present value of {}", slideNameOf(option),
                             design.limits == Limits{.efficiencyTarget = design.limits.efficiencyTarget}
                                 ? "does all the work"
                                 : "is within the limits",
                             cost)
               : fmt::format("The only option, {}, does all the work at a present value of {}", slideNameOf(option),
                             cost);
}

/// With nothing to compare it with, the picture builds the present value up from its parts.
Lanes presentValueSteps(const SlideSubject& subject) {
    const CostItems& today = subject.option.cost.detail.ledger.today;
    const Formatter format = subject.format();
    Lanes picture{.to = 0};
    double sum = 0;
    const auto add = [&](const std::string& label, Money amount) {
        if (amount.value != 0) {
            const LaneBar bar{std::min(sum, sum + amount.value), std::max(sum, sum + amount.value),
                              amount.value < 0 ? Ink::Second : Ink::Variance};
            picture.lanes.push_back({.id = label, .label = label, .bars = {bar}, .figure = format.money(amount)});
            picture.to = std::max(picture.to, bar.to);
            sum += amount.value;
        }
    };
    Money others;
    for (const CostItem item : allCostItems) {
        if (item == CostItem::Capital || item == CostItem::Energy || item == CostItem::Rent) {
            // It is discounted, so it is not the figure that the paper calls capital.
            add(item == CostItem::Capital ? "Hardware" : titleOf(item), today[item]);
        } else if (item != CostItem::Residual) {
            others += today[item];
        }
    }
    add("Other running costs", others);
    add(titleOf(CostItem::Residual), today[CostItem::Residual]);
    Lane& total = picture.lanes.emplace_back(optionLane(subject, subject.option));
    total.label = "Present value";
    return picture;
}

} // namespace

Slide optionsSlide(const SlideSubject& subject) {
    const std::size_t count = subject.assessment.options.size();
    Slide slide{.topic = "The options",
                .statement = optionsStatement(subject),
                .caption =
                    fmt::format("Present value: the cost of the same work over {}, less resale, in today's money",
                                text(subject.option.score->tco.horizon))};
    if (count == 1) {
        slide.picture = presentValueSteps(subject);
        return slide;
    }
    Lanes picture{.to = 0};
    for (const OptionAssessment* option : rankedOptions(subject.assessment, mostOptionsOnASlide)) {
        const Lane& lane = picture.lanes.emplace_back(optionLane(subject, *option));
        picture.to = std::max(picture.to, lane.bars.empty() ? 0 : lane.bars.front().to);
    }
    if (picture.lanes.size() < count) {
        slide.caption += fmt::format(" (the best {} of {} options)", picture.lanes.size(), count);
    }
    if (const auto& next = subject.assessment.verdict.runnerUp; next && next->lead == Lead::WithinError) {
        slide.notes = {fmt::format("The gap to {} is within the model's error.",
                                   slideNameOf(*findById(subject.assessment.options, next->id)))};
    }
    slide.picture = std::move(picture);
    return slide;
}

} // namespace scalewright
