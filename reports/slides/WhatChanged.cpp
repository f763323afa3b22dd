#include "reports/slides/WhatChanged.h"

#include "models/core/Overloaded.h"
#include "models/decision/risk/Funding.h"
#include "models/design/demand/DemandPlan.h"
#include "models/design/inputs/Parameters.h"
#include "reports/slides/Story.h"
#include "reports/wording/DemandWording.h"
#include "reports/wording/LimitWording.h"
#include "reports/wording/OptionWording.h"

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

Seconds lastDeliveryOf(const OptionAssessment& option) {
    const std::vector<Tranche>& tranches = option.cost.detail.tranches;
    return tranches.empty() ? Seconds() : std::ranges::max_element(tranches, {}, &Tranche::delivered)->delivered;
}

/// One option before the questions and after them. Both have a score.
struct OptionChange {
    const OptionAssessment& was;
    const OptionAssessment& now;
    bool rentsAtCatalogPrice = false;

    bool isResized() const { return was.score->tco.gpus != now.score->tco.gpus; }
    bool isLater() const { return was.cost.buys && lastDeliveryOf(now) > lastDeliveryOf(was); }
    bool isOnlyLater() const { return isLater() && !isResized(); }
};

std::vector<OptionChange> optionChangesOf(const Evaluation& before, const Evaluation& after) {
    std::vector<OptionChange> changes;
    for (std::size_t index = 0; index < before.design.options.size(); ++index) {
        const OptionAssessment& was = before.assessment.options[index];
        if (const OptionAssessment& now = after.assessment.options[index]; was.score && now.score) {
            const bool isOwnRent = std::ranges::any_of(after.design.options, [&](const Option& each) {
                return each.terms.rentPerGpuHour == now.score->tco.onDemandRent;
            });
            changes.push_back({was, now, !isOwnRent});
        }
    }
    return changes;
}

/// The first three, and how many more there are.
std::string firstFewText(std::vector<std::string> parts, std::string_view between) {
    constexpr std::size_t mostNamed = 3;
    if (const std::size_t count = parts.size(); count > mostNamed) {
        parts.resize(mostNamed);
        parts.push_back(fmt::format("and {} more", count - mostNamed));
    }
    return fmt::format("{}", fmt::join(parts, between));
}

std::string resizedText(std::span<const OptionChange> changes, Formatter format) {
    std::vector<std::string> parts;
    for (const OptionChange& change : changes) {
        if (const Tco& cost = change.now.score->tco; change.isResized()) {
            parts.push_back(fmt::format("{} from {} to {} ({})", slideNameOf(change.was),
                                        countText(change.was.score->tco.gpus), counted(cost.gpus, "GPU"),
                                        change.now.passes() ? "present value " + format.money(cost.presentValue)
                                                            : std::string("fails")));
        }
    }
    return parts.empty() ? "" : fmt::format("Resized: {}.", firstFewText(parts, "; "));
}

/// The rent on demand, in the months that begin before that time.
Money rentBefore(const OptionAssessment& option, Seconds time) {
    const Timeline& timeline = option.schedule.timeline;
    double gpuHours = 0;
    for (std::size_t index = 0; index < timeline.capacity.size() && timeline.period * static_cast<double>(index) < time;
         ++index) {
        gpuHours += timeline.in(index).rented;
    }
    return option.score->tco.onDemandRent * gpuHours;
}

/// Names only the options that really pay more rent.
std::string bridgingText(std::span<const OptionChange> changes, Formatter format) {
    std::vector<std::string> parts;
    for (const OptionChange& change : changes) {
        const Tco& cost = change.now.score->tco;
        const Seconds delivery = lastDeliveryOf(change.now);
        const Money more = rentBefore(change.now, delivery) - rentBefore(change.was, delivery);
        if (change.isLater() && more.value >= 1) {
            parts.push_back(fmt::format("{} pays {} more, at {}{} a GPU-hour", slideNameOf(change.now),
                                        format.money(more), change.rentsAtCatalogPrice ? "the catalog's " : "",
                                        format.money(cost.onDemandRent)));
        }
    }
    return parts.empty() ? "" : fmt::format("To rent GPUs until delivery, {}.", firstFewText(parts, "; "));
}

std::string keptLongerText(std::span<const OptionChange> changes, Formatter format) {
    std::vector<std::string> parts;
    for (const OptionChange& change : changes) {
        const Money more = change.now.score->tco.lifetime[CostItem::PresentCluster] -
                           change.was.score->tco.lifetime[CostItem::PresentCluster];
        if (change.isLater() && more.value >= 1) {
            parts.push_back(fmt::format("{} pays {} more", slideNameOf(change.now), format.money(more)));
        }
    }
    return parts.empty() ? "" : fmt::format("To run the present cluster until then, {}.", firstFewText(parts, "; "));
}

std::string cheaperIfLaterText(std::span<const OptionChange> changes) {
    std::vector<std::string> names;
    for (const OptionChange& change : changes) {
        if (change.isOnlyLater() && change.now.score->tco.presentValue < change.was.score->tco.presentValue) {
            names.push_back(slideNameOf(change.now));
        }
    }
    return names.empty() ? ""
                         : fmt::format("Later hardware runs for less time and is worth more at the end, which lowers "
                                       "the present value of {}.",
                                       firstFewText(names, ", "));
}

std::string sideEffectsText(const Evaluation& before, const Evaluation& after, const std::string& boughtNothing) {
    const std::vector<OptionChange> changes = optionChangesOf(before, after);
    const Formatter format(after.design);
    std::vector<std::string> sentences;
    if (!boughtNothing.empty()) {
        sentences.push_back(fmt::format("{} buys nothing, so the share applies to every option that does.",
                                        quotedName(shortenedName(boughtNothing))));
    }
    const auto mostUtilisationOf = [](const Design& design) {
        return findParameter(design, "economics.utilisation")->provenance().high.value_or(design.economics.utilisation);
    };
    if (mostUtilisationOf(after.design) == 1 && mostUtilisationOf(before.design) < 1) {
        sentences.emplace_back("The additional work is now capped at what the first option can hold.");
    }
    // If the option that the band follows is itself delayed, the others would only repeat its story.
    const auto followed = std::ranges::find(changes, before.assessment.options[before.assessment.featured()].id,
                                            [](const OptionChange& change) { return change.was.id; });
    const std::span<const OptionChange> delayed =
        followed != changes.end() && followed->isLater() ? std::span(followed, 1) : std::span(changes);
    sentences.insert(sentences.end(), {resizedText(changes, format), bridgingText(delayed, format),
                                       keptLongerText(delayed, format), cheaperIfLaterText(delayed)});
    std::erase(sentences, std::string());
    if (sentences.empty() && std::ranges::all_of(changes, [](const OptionChange& change) {
            return change.was.score->tco.presentValue == change.now.score->tco.presentValue &&
                   change.was.passes() == change.now.passes();
        })) {
        return "This changes no option's present value, nor whether it passes.";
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

std::string scalingText(const ScaleQuestion& question) {
    // In the order of ScaledFigure.
    constexpr std::array figures{"All the work", "Every service's traffic", "Every job's number of tokens",
                                 "Every rent", "Every hardware price"};
    const char* figure = figures.at(static_cast<std::size_t>(question.figure));
    if (question.factor == 2 || question.factor == 0.5) {
        return fmt::format("{} {}", figure, question.factor == 2 ? "doubles" : "halves");
    }
    if (question.factor > 2) {
        return fmt::format("{} × {:.3g}", figure, question.factor);
    }
    return fmt::format("{} {} by {}", figure, question.factor < 1 ? "falls" : "rises",
                       percentText(toDigits(std::abs(question.factor - 1), 3)));
}

std::string scaledPartsText(const ScaleQuestion& question) {
    // In the order of ScaledFigure.
    constexpr std::array parts{"services' load, recurring jobs, and the length of single runs", "at every hour",
                               "so each run is as much longer or shorter", "on demand and for a term",
                               "in the catalog and in quotes"};
    return parts.at(static_cast<std::size_t>(question.figure));
}

/// An input is given with the value that it had.
std::string appliedText(const Design& before, const QuestionReader& reader, std::span<const FloorQuestion> applied) {
    std::vector<std::string> parts;
    parts.reserve(applied.size());
    for (const FloorQuestion& question : applied) {
        std::string& part = parts.emplace_back(questionText(reader, question));
        if (const auto* input = std::get_if<InputQuestion>(&question)) {
            const auto view = findParameter(before, input->path);
            part += view ? fmt::format(" (was {})", shownValueOf(*view, view->value())) : "";
        }
    }
    return fmt::format("{}", fmt::join(parts, "; "));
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
                   [](const PurchaseQuestion&) {
                       return std::string("of the recommended order or, if it has none, of every purchase");
                   },
                   [](const ScaleQuestion& scale) { return scaledPartsText(scale); }},
        question);
}

} // namespace

WhatChanged whatChanged(const Evaluation& before, const Evaluation& after, const QuestionReader& reader,
                        std::span<const FloorQuestion> applied, const std::string& boughtNothing) {
    const std::size_t index = before.assessment.featured();
    const OptionAssessment& was = before.assessment.options[index];
    const OptionAssessment& now = after.assessment.options[index];
    WhatChanged changes{
        .applied = appliedText(before.design, reader, applied),
        .decision = {{"Recommended", recommendedText(after.assessment), recommendedText(before.assessment)},
                     {"The ask", askedAmountText(after), askedAmountText(before)}},
        .subjectFails = !now.passes(),
        .figures = watchedFiguresOf(after.design, now),
        .note = sideEffectsText(before, after, boughtNothing)};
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
                   [](const PurchaseQuestion& purchase) { return "Buy " + percentText(purchase.share); },
                   [](const ScaleQuestion& scale) { return scalingText(scale); }},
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
