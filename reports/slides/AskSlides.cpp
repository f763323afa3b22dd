
#include "models/schema/ValueText.h"
#include "reports/content/memo/AskText.h"
#include "reports/content/memo/BoardContent.h"
#include "reports/content/money/CashContent.h"
#include "reports/memo/Memo.h"
#include "reports/slides/Story.h"
#include "reports/wording/DemandWording.h"
#include "reports/wording/VerdictWording.h"

#include <fmt/ranges.h>

// The slides that say what is asked for: the title, the money and the decision.

namespace scalewright {
namespace {

constexpr std::size_t mostStepsOnASlide = 4;

/// The verdict, with a name that fits.
std::string verdictLineOf(const SlideSubject& subject) {
    const auto& [design, assessment, option] = subject;
    if (assessment.verdict.choice.empty() && option.isSound()) {
        return "No option passes; these are the figures of the nearest, " + slideNameOf(option);
    }
    const std::string sentence = withShortenedNames(verdictWords(design, assessment).sentence, assessment);
    return sentence.substr(0, sentence.find_last_not_of('.') + 1);
}

/// Empty if it orders nothing.
std::string orderStepText(const SlideSubject& subject) {
    const auto& [design, assessment, option] = subject;
    std::vector<Tranche> orders = option.cost.detail.tranches;
    std::erase_if(orders, [](const Tranche& tranche) { return tranche.isSunk; });
    std::ranges::stable_sort(orders, {}, &Tranche::ordered);
    if (option.cost.tenure == Tenure::OnDemand) {
        return fmt::format("Arrange the rental, to start by {}.", dayText(design, rentalStartOf(option)));
    }
    if (orders.empty()) {
        return "";
    }
    const auto gpusOf = [](const Tranche& tranche) { return std::llround(tranche.lot.gpus); };
    std::string step = fmt::format("{} {} {}", ownsHardware(option.cost.tenure) ? "Order" : "Commit to",
                                   counted(gpusOf(orders.front()), "GPU"),
                                   orders.front().ordered.value == 0 && design.startDate.empty()
                                       ? "now"
                                       : "by " + dayText(design, orders.front().ordered));
    if (const Tranche& only = orders.front(); orders.size() == 1) {
        return only.delivered > only.ordered
                   ? fmt::format("{}, to have them by {}.", step, dayText(design, only.delivered))
                   : step + ".";
    }
    return fmt::format("{}, and {} by {}.", step,
                       orders.size() == 2 ? countText(gpusOf(orders.back())) + " more" : "the last",
                       dayText(design, orders.back().ordered));
}

SlideSteps nextStepsOf(const SlideSubject& subject) {
    const auto& [design, assessment, option] = subject;
    SlideSteps next{{{"Approve", askText(design, assessment)}}};
    // The last of the conditions comes after the order.
    const std::vector<std::string> conditions = releaseConditions(design, assessment);
    if (conditions.size() > 1) {
        next.steps.push_back({"Confirm", fmt::format("{}", fmt::join(conditions.begin(), conditions.end() - 1, " "))});
    }
    if (const std::string order = orderStepText(subject); !order.empty()) {
        const std::string handover = handoverText(design, option);
        next.steps.push_back({"Order", handover.empty() ? order : fmt::format("{} {}", order, handover)});
    }
    if (!conditions.empty()) {
        next.steps.push_back({"Accept", conditions.back()});
    }
    if (const auto& order = option.cost.advice.next; order && next.steps.size() < mostStepsOnASlide) {
        next.steps.push_back({"Plan ahead", nextPhaseText(design, *order)});
    }
    if (const auto ways = waysToBeWrong(design, assessment, 1); !ways.empty() && next.steps.size() < 3) {
        next.steps.push_back({"Watch", ways.front()});
    }
    return next;
}

SlideSteps stepsIfNonePasses(const SlideSubject& subject) {
    const std::vector<std::string> reasons = verdictWords(subject.design, subject.assessment).reasons;
    SlideSteps next{{{"Why not", reasons.front()}}, false};
    const std::vector<std::string> ways = waysToBeWrong(subject.design, subject.assessment, 1);
    if (reasons.size() > 1 || !ways.empty()) {
        next.steps.push_back({"What it would take", reasons.size() > 1 ? reasons[1] : ways.front()});
    }
    next.steps.push_back({"The next step", askText(subject.design, subject.assessment)});
    return next;
}

SlideSteps stepsIfNoneRuns(const SlideSubject& subject) {
    SlideSteps next;
    for (const OptionAssessment& option : subject.assessment.options) {
        if (const Problem* problem = firstError(option.problems); problem != nullptr && next.steps.size() < 3) {
            next.steps.push_back({"Fix " + slideNameOf(option), problem->message});
        }
    }
    next.steps.push_back({"Then decide", askText(subject.design, subject.assessment)});
    return next;
}

/// A service that is compared with an API shows that comparison, and leaves the parts of the cost to the note.
std::vector<Tile> moneyTilesOf(const SlideSubject& subject) {
    std::vector<Tile> tiles = metricTilesOf(
        subject.option, {"present_value", "cost_per_million_tokens", "api_cost_per_million_tokens"}, subject.format());
    if (tiles.size() < 3) {
        return metricTilesOf(subject.option, {"capital", "running_cost", "present_value"}, subject.format());
    }
    tiles[1].label = "A million output tokens";
    tiles[1].note = "on these GPUs";
    tiles[2].note = "with their prompts";
    return tiles;
}

} // namespace

Slide coverSlide(const SlideSubject& subject) {
    const MemoSettings& memo = subject.design.memo;
    const auto start = parseDate(subject.design.startDate);
    std::vector<std::string> byline{memo.author, start ? "The plan starts on " + dateText(*start) : ""};
    std::erase(byline, std::string());
    return {.topic = "For decision",
            .statement = memoTitle(subject.design),
            .picture = SlideCover{verdictLineOf(subject), fmt::format("{}", fmt::join(byline, "  ·  ")), memo.logo},
            .figures = askFigures(subject.design, subject.assessment)};
}

Slide moneySlide(const SlideSubject& subject) {
    const auto& [design, assessment, option] = subject;
    BarChart chart = cashByYearChart(design, option);
    Slide slide{.topic = "The money", .statement = std::exchange(chart.title, ""), .figures = moneyTilesOf(subject)};
    if (std::string breakdown = askBreakdownText(design, assessment); !breakdown.empty()) {
        slide.notes = {std::move(breakdown)};
    }
    // The deck keeps to three colours.
    for (LegendEntry& entry : chart.legend) {
        entry.ink = entry.ink == Ink::Fourth ? Ink::Second : entry.ink;
    }
    for (BarRow& row : chart.rows) {
        for (BarSegment& segment : row.segments) {
            segment.ink = segment.ink == Ink::Fourth ? Ink::Second : segment.ink;
        }
    }
    slide.picture = StackedColumns{std::move(chart)};
    return slide;
}

Slide decisionSlide(const SlideSubject& subject) {
    Slide slide{.topic = "The decision",
                .statement = verdictLineOf(subject),
                .figures = askFigures(subject.design, subject.assessment)};
    if (!subject.option.isSound()) {
        slide.picture = stepsIfNoneRuns(subject);
    } else if (subject.assessment.verdict.choice.empty()) {

        slide.picture = stepsIfNonePasses(subject);
    } else {
        slide.picture = nextStepsOf(subject);
    }
    return slide;
}

} // namespace scalewright
