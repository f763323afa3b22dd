#include "reports/slides/WhatChanged.h"

#include "models/core/Overloaded.h"
#include "models/decision/risk/Funding.h"
#include "models/design/demand/DemandPlan.h"
#include "models/design/inputs/Parameters.h"
#include "reports/slides/Story.h"
#include "reports/wording/DemandWording.h"
#include "reports/wording/LimitWording.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

std::string recommendedText(const Assessment& assessment) {
    return assessment.verdict.choice.empty() ? "None passes" : assessment.options[assessment.featured()].name;
}

std::string askedAmountText(const Evaluation& evaluation) {
    const Assessment& assessment = evaluation.assessment;
    const auto funding = fundingOf(assessment, assessment.options[assessment.featured()]);
    return funding && !assessment.verdict.choice.empty() ? Formatter(evaluation.design).money(funding->ask()) : "none";
}

/// Each has only its label and its present text. There are none for an option that cannot run.
std::vector<ChangedFigure> watchedFiguresOf(const Design& design, const OptionAssessment& option) {
    if (!option.isSound()) {
        return {};
    }
    const Formatter format(design);
    std::vector<ChangedFigure> figures{{"GPUs in all", countText(option.score->tco.gpus)}};
    if (const std::optional<Seconds> delivery = firstDeliveryOf(option)) {
        figures.push_back({"Delivery", dayText(design, *delivery)});
    }
    for (const Tile& tile : metricTilesOf(option, {"finish", "in_service", "slowest_run", "present_value"}, format)) {
        figures.push_back({tile.label, tile.text});
    }
    const Money rent = option.score->tco.lifetime[CostItem::Rent];
    const PlacedWork work = option.schedule.timeline.total();
    figures.push_back({"Rent", rent.value > 0 ? format.money(rent) : "none"});
    figures.push_back({"Work undone", work.undone > 0 ? smallShareText(work.undone / work.asked()) : "none"});
    return figures;
}

std::string sideEffectsText(const Evaluation& before, const Evaluation& after) {
    std::vector<std::string> resized;
    std::size_t renting = 0;
    for (std::size_t index = 0; index < before.design.options.size(); ++index) {
        const OptionAssessment& was = before.assessment.options[index];
        const OptionAssessment& now = after.assessment.options[index];
        if (was.score && now.score && was.score->tco.gpus != now.score->tco.gpus) {
            resized.push_back(fmt::format("{} from {} to {}", slideNameOf(was), countText(was.score->tco.gpus),
                                          counted(now.score->tco.gpus, "GPU")));
        }
        renting += after.design.options[index].terms.mayRent() && !before.design.options[index].terms.mayRent() ? 1 : 0;
    }
    std::vector<std::string> sentences;
    const auto mostUtilisationOf = [](const Design& design) {
        return findParameter(design, "economics.utilisation")->provenance().high.value_or(design.economics.utilisation);
    };
    if (!resized.empty() && mostUtilisationOf(after.design) == 1 && mostUtilisationOf(before.design) < 1) {
        sentences.emplace_back(
            "The additional work is now capped at what the first option can hold, which lowers the ask.");
    }
    if (resized.size() > 2) {
        sentences.push_back(
            fmt::format("{} options were resized; the slide of the options has their sizes.", resized.size()));
    } else if (!resized.empty()) {
        sentences.push_back(fmt::format("Resized: {}.", fmt::join(resized, "; ")));
    }
    if (renting > 0) {
        sentences.emplace_back("Work that cannot wait is now rented on demand.");
    }
    const OptionAssessment& was = before.assessment.options[before.assessment.featured()];
    if (const OptionAssessment& now = after.assessment.options[before.assessment.featured()];
        was.isSound() && now.passes() && was.cost.buys && firstDeliveryOf(now) > firstDeliveryOf(was) &&
        now.score->tco.presentValue < was.score->tco.presentValue && resized.empty()) {
        sentences.emplace_back(
            "Later hardware runs for less time and is worth more at the end, which lowers the present value.");
    }
    return fmt::format("{}", fmt::join(sentences, " "));
}

/// A choice by its label, and a number as it would be typed.
std::string shownValueOf(const ParameterView& view, const Value& value) {
    const std::vector<Choice>& choices = view.parameter->choices;
    const std::string shown = view.textOf(value);
    const auto choice = std::ranges::find(choices, shown, &Choice::key);
    return choice == choices.end() ? shown : choice->label;
}

std::string whatItDoesText(const QuestionReader& reader, const FloorQuestion& question) {
    return std::visit(
        Overloaded{[&](const InputQuestion& input) {
                       const ParameterView view = *findParameter(reader.design(), input.path);
                       return fmt::format("now {}{}", shownValueOf(view, view.value()),
                                          refitsOptions(input) ? "; each option that is over it is cut to fit" : "");
                   },
                   [](const SlipQuestion&) {
                       return std::string("all that is bought arrives later, and work that cannot wait is rented");
                   },
                   [](const PurchaseQuestion&) { return std::string("of the recommended order, in every phase"); }},
        question);
}

} // namespace

WhatChanged whatChanged(const Evaluation& before, const Evaluation& after) {
    const std::size_t index = before.assessment.featured();
    const OptionAssessment& was = before.assessment.options[index];
    const OptionAssessment& now = after.assessment.options[index];
    WhatChanged changes{
        .decision = {{"Recommended", recommendedText(after.assessment), recommendedText(before.assessment)},
                     {"The ask", askedAmountText(after), askedAmountText(before)}},
        .subjectFails = !now.passes(),
        .figures = watchedFiguresOf(after.design, now),
        .note = sideEffectsText(before, after)};
    std::string fate = now.id == after.assessment.verdict.choice ? "is recommended" : "passes, but is not the cheapest";
    if (!now.passes()) {
        fate = now.isSound() ? "is " + marginText(now.tightestLimit(), Formatter(after.design)) : "cannot run";
    }
    changes.subject = fmt::format("{} {}", slideNameOf(now), fate);
    const std::vector<ChangedFigure> earlier = watchedFiguresOf(before.design, was);
    for (ChangedFigure& figure : changes.figures) {
        const auto same = std::ranges::find(earlier, figure.label, &ChangedFigure::label);
        figure.was = same == earlier.end() ? "none" : same->now;
    }
    return changes;
}

std::string questionText(const QuestionReader& reader, const FloorQuestion& question) {
    return std::visit(
        Overloaded{[&](const InputQuestion& input) {
                       const auto view = findParameter(reader.design(), input.path);
                       const std::string label = reader.labelAt(input.path);
                       return view ? fmt::format("{}: {}", label.empty() ? view->parameter->label : label,
                                                 shownValueOf(*view, input.value))
                                   : input.path;
                   },
                   [](const SlipQuestion& slip) { return "Delivery slips " + exactText(slip.by.value, Unit::Time); },
                   [](const PurchaseQuestion& purchase) { return "Buy " + percentText(purchase.share); }},
        question);
}

std::string guessText(const QuestionReader& reader, const QuestionGuess& guess) {
    if (guess.question) {
        return fmt::format("{}   ·   {}", questionText(reader, *guess.question),
                           whatItDoesText(reader, *guess.question));
    }
    const auto view = findParameter(reader.design(), guess.path);
    if (!view) {
        return capitalised(guess.fault);
    }
    return guess.fault.empty() ? fmt::format("{}   ·   now {}", guess.label, shownValueOf(*view, view->value()))
                               : fmt::format("{}: {}", guess.label, guess.fault);
}

} // namespace scalewright
