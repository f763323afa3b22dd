#include "models/decision/risk/Risk.h"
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
            picture.lanes.push_back({.id = label,
                                     .label = label,
                                     .detail = swingRangeText(swing, format),
                                     .bars = {{std::min(least.value, base), base, Ink::Second},
                                              {base, std::max(most.value, base), Ink::Third}},
                                     .figure = fmt::format("{} to {}", format.money(least), format.money(most))});
            picture.from = std::min(picture.from, least.value);
            picture.to = std::max(picture.to, most.value);
        }
    }
    return picture;
}

std::string riskStatement(const SlideSubject& subject, const OptionRisk& risk) {
    const bool isContest = subject.assessment.options.size() > 1 && !subject.assessment.verdict.choice.empty();
    if (!isContest && subject.option.limits.empty()) {
        return fmt::format("There is a 90% chance that the present value stays within {}",
                           subject.format().money(Money(risk.sampled.presentValue.p90)));
    }
    return fmt::format("The chance that {} {} is {}", slideNameOf(subject.option),
                       isContest ? "proves the best choice" : "meets every limit",
                       chanceText(isContest ? risk.sampled.wins : risk.sampled.passes));
}

/// For a choice whose cost few inputs move.
SlideSteps doubtCardsOf(const SlideSubject& subject) {
    SlideSteps cards{.isInOrder = false};
    for (std::string& way : waysToBeWrong(subject.design, subject.assessment, 2)) {
        cards.steps.push_back({"What could change it", std::move(way)});
    }
    cards.steps.push_back({"The weakest evidence", weakestEvidenceText(subject.design, subject.assessment)});
    return cards;
}

} // namespace

Slide riskSlide(const SlideSubject& subject) {
    const auto& [design, assessment, option] = subject;
    const OptionRisk* risk = riskOf(assessment, option);
    if (risk == nullptr) {
        return {.topic = "Risk", .statement = "The risk has not been simulated", .picture = doubtCardsOf(subject)};
    }
    Slide slide{.topic = "Risk", .statement = riskStatement(subject, *risk)};
    if (Lanes tornado = tornadoLanesOf(subject, *risk); tornado.lanes.size() > 1) {
        slide.caption = "Present value, with each input at the two ends of its range";
        slide.picture = std::move(tornado);
        slide.notes = waysToBeWrong(design, assessment, 2);
        slide.notes.push_back(weakestEvidenceText(design, assessment));
        return slide;
    }
    slide.picture = doubtCardsOf(subject);
    const Percentiles& spend = risk->sampled.spend;
    slide.figures = {
        {"chance_of_passing", "Chance of meeting every limit", chanceText(risk->sampled.passes)},
        {"spend_p50", "Total spend, P50", subject.format().money(Money(spend.p50)), "an even chance"},
        {"spend_p90", "Total spend, P90", subject.format().money(Money(spend.p90)), "nine chances in ten"}};
    return slide;
}

} // namespace scalewright
