#include "models/decision/risk/Risk.h"
#include "reports/content/decision/RiskContent.h"
#include "reports/content/memo/AskText.h"
#include "reports/content/memo/BoardContent.h"
#include "reports/slides/Story.h"
#include "reports/wording/LimitWording.h"
#include "reports/wording/review/RiskWording.h"

namespace scalewright {
namespace {

constexpr std::size_t mostSwingsOnASlide = 4;

Lanes tornadoLanesOf(const SlideSubject& subject, const OptionRisk& risk) {
    const Formatter format = subject.format();
    const double base = subject.option.score->tco.presentValue.value;
    Lanes picture{.from = base, .to = base, .line = Marker{base, "Base estimate, " + format.money(Money(base))}};
    for (const Swing& swing : risk.swings) {
        const auto [least, most] = std::minmax(swing.presentValue[0], swing.presentValue[1]);
        // Three digits would not tell the ends of a narrower swing apart.
        if (picture.lanes.size() < mostSwingsOnASlide && (most - least).value >= base * 0.005) {
            const std::string label(inputText(swing.input));
            const bool savesIfLate =
                swing.input.path.ends_with("lead_time") && swing.presentValue[1] < swing.presentValue[0];
            picture.lanes.push_back(
                {.id = label,
                 .label = label,
                 .detail = swingRangeText(swing, format) + (savesIfLate ? "; late GPUs run for less time" : ""),
                 .bars = {{std::min(least.value, base), base, Ink::Second},
                          {base, std::max(most.value, base), Ink::Third}},
                 .figure = fmt::format("{} to {}", format.money(swing.presentValue[0]),
                                       format.money(swing.presentValue[1]))});
            picture.from = std::min(picture.from, least.value);
            picture.to = std::max(picture.to, most.value);
        }
    }
    return picture;
}

bool isContested(const Assessment& assessment) {
    return assessment.options.size() > 1 && !assessment.verdict.choice.empty();
}

std::string riskStatement(const SlideSubject& subject, const OptionRisk& risk) {
    if (!isContested(subject.assessment) && subject.option.limits.empty()) {
        return fmt::format("There is a 90% chance that the present value stays within {}",
                           subject.format().money(Money(risk.sampled.presentValue.p90)));
    }
    return withShortenedNames(riskFinding(subject.assessment, subject.option), subject.assessment);
}

Lane chanceLaneOf(std::string id, std::string label, double chance, bool isStressed) {
    return {.id = std::move(id),
            .label = std::move(label),
            .bars = {{0, chance, isStressed ? Ink::First : Ink::Variance}},
            .figure = chanceText(chance),
            .isStressed = isStressed};
}

/// For a choice whose cost few inputs move: the chances that it wins and that it passes, and then those of its rivals
/// or of its limits.
Lanes chanceLanesOf(const SlideSubject& subject, const OptionRisk& risk) {
    const auto& [design, assessment, option] = subject;
    const auto chanceOf = [](const Lane& lane) { return lane.bars.front().to; };
    Lanes picture{.to = 1};
    if (isContested(assessment)) {
        double anyWins = 0;
        for (const std::optional<OptionRisk>& each : assessment.risk->options) {
            anyWins += each ? each->sampled.wins : 0;
        }
        for (const OptionAssessment* each : rankedOptions(assessment, mostOptionsOnASlide)) {
            if (const OptionRisk* own = riskOf(assessment, *each)) {
                picture.lanes.push_back(chanceLaneOf(each->id, each->name, own->sampled.wins, each == &option));
            }
        }
        if (anyWins < 0.995) {
            picture.lanes.push_back(chanceLaneOf("", "No option passes", 1 - anyWins, false));
        }
        std::ranges::stable_sort(picture.lanes.begin() + 1, picture.lanes.end(), std::greater(), chanceOf);
    } else {
        picture.lanes = {chanceLaneOf("all", "All of these", risk.sampled.passes, true)};
        for (const LimitCheck& check : option.limits) {
            const std::string title(titleOf(check.kind));
            picture.lanes.push_back(
                chanceLaneOf(title, title, risk.sampled.chances.at(static_cast<std::size_t>(check.kind)), false));
        }
        std::ranges::stable_sort(picture.lanes.begin() + 1, picture.lanes.end(), {}, chanceOf);
    }
    picture.lanes.resize(std::min(picture.lanes.size(), mostSwingsOnASlide));
    return picture;
}

} // namespace

Slide riskSlide(const SlideSubject& subject) {
    const auto& [design, assessment, option] = subject;
    Slide slide{.topic = "Risk",
                .statement = "What could make this the wrong choice",
                .notes = waysToBeWrong(design, assessment, 2)};
    slide.notes.push_back(weakestEvidenceText(design, assessment));
    if (const OptionRisk* risk = riskOf(assessment, option)) {
        slide.statement = riskStatement(subject, *risk);
        if (Lanes tornado = tornadoLanesOf(subject, *risk); tornado.lanes.size() > 1) {
            slide.caption = "Present value, with each input at the two ends of its range";
            slide.picture = std::move(tornado);
            return slide;
        }
        if (Lanes chances = chanceLanesOf(subject, *risk); chances.lanes.size() > 1) {
            slide.caption =
                fmt::format("The chance {}, from {} that vary the inputs and the model's error",
                            isContested(assessment) ? "that each option proves the best" : "of passing each check",
                            counted(assessment.risk->simulations, "simulation"));
            slide.picture = std::move(chances);
            return slide;
        }
        slide.figures = fundingFigures(design, assessment);
    }
    // With nothing to draw, the doubts themselves are the picture.
    SlideSteps doubts{.isInOrder = false};
    for (std::string& note : std::exchange(slide.notes, {})) {
        doubts.steps.push_back({"What could change it", std::move(note)});
    }
    doubts.steps.back().heading = "The weakest evidence";
    slide.picture = std::move(doubts);
    return slide;
}

} // namespace scalewright
