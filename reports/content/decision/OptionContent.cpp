#include "reports/content/decision/OptionContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/design/inputs/Overrides.h"
#include "models/schema/ValueText.h"
#include "reports/content/decision/SideBySide.h"
#include "reports/content/scale/FleetContent.h"
#include "reports/content/scale/LadderContent.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

/// In the order of Outcome.
constexpr std::array outcomeInks{Ink::Good, Ink::Warning, Ink::Error};

Cell limitCell(const OptionAssessment& option, LimitKind kind) {
    constexpr std::array words{"Pass", "If confirmed", "Fail"};
    const auto check = std::ranges::find(option.limits, kind, &LimitCheck::kind);
    if (check == option.limits.end()) {
        return {};
    }
    const auto outcome = static_cast<std::size_t>(check->outcome());
    // The row names the limit.
    const std::string margin = check->margin.substr(
        0, std::min({check->margin.find(" budget"), check->margin.find(" for the "), check->margin.find(" the ")}));
    return {fmt::format("{}: {}", words.at(outcome), margin), outcomeInks.at(outcome)};
}

void addLimitRows(SideBySide& table, const Assessment& assessment) {
    // In the order of LimitKind.
    constexpr std::array topics{FigureTopic::Capital, FigureTopic::Time,    FigureTopic::Time, FigureTopic::Cost,
                                FigureTopic::Capital, FigureTopic::Capital, FigureTopic::Time, FigureTopic::Time,
                                FigureTopic::Time,    FigureTopic::Time,    FigureTopic::Time};
    for (const LimitKind kind : allLimitKinds) {
        std::string label;
        for (const OptionAssessment& option : assessment.options) {
            if (const auto check = std::ranges::find(option.limits, kind, &LimitCheck::kind);
                check != option.limits.end()) {
                label = fmt::format("{} ({})", check->label, check->limit);
            }
        }
        table.add(label, topics.at(static_cast<std::size_t>(kind)),
                  [&](const OptionAssessment& option) { return limitCell(option, kind); });
    }
    table.add("To confirm it", {}, [](const OptionAssessment& option) {
        const auto unsure = std::ranges::find(option.limits, Outcome::PassIfConfirmed, &LimitCheck::outcome);
        return option.passes() && unsure != option.limits.end() ? Cell{capitalised(unsure->test)} : Cell();
    });
}

void addTermRows(SideBySide& table, const Design& design, const Assessment& assessment) {
    if (std::ranges::any_of(assessment.options, &OptionAssessment::usesWhatIf)) {
        table.add("Figures are", {}, [](const OptionAssessment& option) {
            return option.usesWhatIf ? Cell{"a what-if", Ink::Warning} : Cell{"as drawn"};
        });
    }
    table.add("Its own figures", FigureTopic::Cost, [&](const OptionAssessment& option) {
        return Cell{overridesText(design, *findById(design.options, option.id)), Ink::Warning};
    });
    table.add("Prices are", FigureTopic::Capital, [](const OptionAssessment& option) {
        return option.hasExamplePrices ? Cell{"examples", Ink::Warning} : Cell{"quoted"};
    });
}

void addScoreRows(SideBySide& table, const Scoring& scoring) {
    const bool isGeometric = scoring.method == ScoreMethod::Geometric;
    table.add("Blended score", {}, [](const OptionAssessment& option) {
        return Cell{option.blended ? fmt::format("{:.3g}", option.blended->value) : ""};
    });
    const std::array parts{std::pair{"Time", scoring.timeWeight},
                           std::pair{isGeometric ? "Cost" : "GPUs", scoring.costWeight},
                           std::pair{"Energy", isGeometric ? scoring.energyWeight : 0}};
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const double weight = parts.at(part).second;
        table.add(fmt::format("{} in the score (weight {:g})", parts.at(part).first, weight), {},
                  [&](const OptionAssessment& option) {
                      return Cell{option.blended && weight > 0 ? fmt::format("{:.3g}", option.blended->parts.at(part))
                                                               : "",
                                  Ink::Muted};
                  });
    }
}

std::string unbroken(const std::string& text) {
    return qText(text).replace(' ', QChar::Nbsp).toStdString();
}

Headline withRange(Headline headline, std::string low, std::string high) {
    if (low != high) {
        headline.low = std::move(low);
        headline.high = std::move(high);
    }
    return headline;
}

Headline finishHeadline(const OptionAssessment& option) {
    const Performance& performance = *option.performance;
    const Rung& target = performance.ladder.target;
    const Seconds lead = option.score->tco.leadTime;
    const auto& earliest = performance.earliestFinish;
    const auto& latest = performance.latestFinish;
    const Headline finish{
        "Finish", performance.finishDate ? dateText(*performance.finishDate) : "in " + text(option.score->finish),
        option.score->finish.value, -1};
    return earliest && latest ? withRange(finish, dateText(*earliest), dateText(*latest))
                              : withRange(finish, text(lead + target.shortestRun()), text(lead + target.longestRun()));
}

void addRunTimeRanges(BarChart& chart, const Assessment& assessment, bool countsLead) {
    bool hasAny = false;
    for (std::size_t index = 0; index < chart.rows.size(); ++index) {
        const OptionAssessment& option = assessment.options[index];
        const Rung* target = option.performance ? &option.performance->ladder.target : nullptr;
        if (target != nullptr && target->shortestRun() < target->longestRun()) {
            const Seconds lead = countsLead ? option.score->tco.leadTime : Seconds();
            chart.rows[index].segments.push_back({(lead + target->shortestRun()).value,
                                                  (lead + std::max(target->longestRun(), target->slowest)).value,
                                                  Ink::Text, Mark::Line});
            hasAny = true;
        }
    }
    if (hasAny) {
        const bool isSwept = std::ranges::none_of(assessment.options, &OptionAssessment::isStepped);
        chart.legend.push_back({isSwept ? "Fastest to slowest run" : "80% range", Mark::Line, Ink::Text});
    }
}

void addHeadlineRow(SideBySide& table, const std::string& label) {
    table.add(label, label == "Capital" || label == "Power" ? FigureTopic::Capital : FigureTopic::Time,
              [&](const OptionAssessment& option) {
                  const std::vector<Headline> all = headlinesOf(option);
                  const auto found = std::ranges::find(all, label, &Headline::label);
                  return Cell{found == all.end() ? "" : found->text};
              });
}

void addSpeedRows(SideBySide& table) {
    for (const char* label : {"GPUs", "Step time", "Run time", "Slowest run", "Efficiency", "Knee"}) {
        addHeadlineRow(table, label);
    }
    table.add("What binds", FigureTopic::Time, [](const OptionAssessment& option) {
        return Cell{option.performance ? std::string(textOf(option.performance->ladder.target.bottleneck).title) : ""};
    });
    table.add("MFU", FigureTopic::Time, [](const OptionAssessment& option) {
        const Ladder* ladder = option.performance ? &option.performance->ladder : nullptr;
        return ladder != nullptr && ladder->record.training
                   ? Cell{percentText(ladder->record.training->modelUtilisation(ladder->target.step.total()))}
                   : Cell();
    });
    table.add("Goodput", FigureTopic::Time, [](const OptionAssessment& option) {
        return Cell{option.isStepped() ? percentText(option.performance->ladder.target.run.goodput) : ""};
    });
}

} // namespace

Cell outcomeCell(const OptionAssessment& option, const Verdict& verdict) {
    if (!option.isSound()) {
        return {"Has problems", Ink::Warning};
    }
    const Outcome outcome = option.outcome();
    const std::string passes = option.id == verdict.choice ? "Recommended" : "Passes";
    const std::array<std::string, 3> words{passes, passes + " if confirmed", "Fails"};
    return {words.at(static_cast<std::size_t>(outcome)), outcomeInks.at(static_cast<std::size_t>(outcome))};
}

std::vector<Headline> headlinesOf(const OptionAssessment& option) {
    std::vector<Headline> headlines;
    if (option.performance) {
        const Ladder& ladder = option.performance->ladder;
        const Rung& target = ladder.target;
        const Seconds step = target.step.total();
        headlines = {{"GPUs", countText(target.ranks), real(target.ranks)},
                     option.isStepped() ? withRange({"Step time", text(step), step.value, -1},
                                                    text(step * target.range.low), text(step * target.range.high))
                                        : Headline{.label = "Run time",
                                                   .text = text(step),
                                                   .value = step.value,
                                                   .direction = -1,
                                                   .note = target.isMeasured ? "as measured" : "from the fit"},
                     {"Efficiency", percentText(target.efficiency), target.efficiency, 1},
                     {"Knee", kneeText(ladder),
                      ladder.kneeIsLowerBound ? std::nullopt : std::optional(real(ladder.kneeRanks)), 1},
                     option.isStepped() ? finishHeadline(option)
                                        : Headline{"Slowest run", text(target.slowest), target.slowest.value, -1}};
    } else if (option.serving) {
        headlines = fleetHeadlines(option);
    } else {
        for (const char* label : {"GPUs", "Step time", "Efficiency", "Knee", "Finish"}) {
            headlines.push_back({label, noFigure});
        }
    }
    for (Headline& headline : headlines) {
        headline.topic = headline.topic.value_or(FigureTopic::Time);
    }
    const bool buys = buysHardware(option.tenure);
    const std::string_view ifBought = option.hasExamplePrices ? "example prices" : "";
    headlines.push_back({.label = "Capital",
                         .text = text(option.capital()),
                         .value = option.capital().value,
                         .direction = -1,
                         .note = std::string(buys ? ifBought : "all rented"),
                         .topic = FigureTopic::Capital});
    headlines.push_back({.label = "Power",
                         .text = text(option.bill.power()),
                         .value = option.bill.power().value,
                         .direction = -1,
                         .note = buys ? "" : "off site",
                         .topic = FigureTopic::Capital});
    return headlines;
}

Table comparisonTable(const Design& design, const Assessment& assessment) {
    SideBySide table(assessment);
    table.add("Outcome", {}, [&](const OptionAssessment& option) { return outcomeCell(option, assessment.verdict); });
    table.stressLast();
    addLimitRows(table, assessment);
    table.add("Cost of a run", FigureTopic::Cost, [](const OptionAssessment& option) {
        return Cell{option.performance ? text(option.performance->costPerRun) : ""};
    });
    table.add("Cost of a year", FigureTopic::Cost,
              [](const OptionAssessment& option) { return Cell{option.serving ? text(option.score->tco.run) : ""}; });
    addHeadlineRow(table, "Capital");
    addTermRows(table, design, assessment);
    addHeadlineRow(table, "Finish");
    table.add("Finish, 80% range", FigureTopic::Time, [](const OptionAssessment& option) {
        const Headline finish = option.isStepped() ? finishHeadline(option) : Headline();
        return Cell{finish.low.empty() ? "" : unbroken(finish.low) + " to " + unbroken(finish.high)};
    });
    addSpeedRows(table);
    addFleetRows(table);
    addHeadlineRow(table, "Power");
    addScoreRows(table, design.score);
    return table.done();
}

std::string scoreNote(const Scoring& scoring) {
    // In the order of ScoreMethod.
    constexpr std::array notes{"",
                               "The score is the weighted geometric mean of its parts, each the best option's figure "
                               "over this one's. It does not decide the verdict.",
                               "The score is CCL-Bench's weighted sum of the first option's time and GPUs over this "
                               "one's, so its winner depends on which is first. It does not decide the verdict."};
    return notes.at(static_cast<std::size_t>(scoring.method));
}

BarChart runTimeChart(const Assessment& assessment, const Limits& limits) {
    // A window is about one run, and a deadline about the time from the order.
    const bool isByWindow = limits.window.value > 0;
    const Seconds limit = isByWindow ? limits.window * (1 - limits.reserve) : limits.deadline;
    BarChart chart{.unit = Unit::Time, .limit = limit.value};
    for (const OptionAssessment& option : assessment.options) {
        chart.rows.push_back({option.name, {}, noFigure});
        if (option.performance) {
            const Rung& target = option.performance->ladder.target;
            const Seconds lead = isByWindow ? Seconds() : option.score->tco.leadTime;
            const double stepping = target.run.wallTime.value * target.run.goodput;
            const double computing = stepping * (target.step.terms[Term::Compute] / target.step.total());
            stack(chart, lead.value, {"Waiting for delivery", Mark::Outline, Ink::Muted});
            stack(chart, computing, {"Compute", Mark::Fill, Ink::Compute});
            stack(chart, stepping - computing, {"Overheads", Mark::Fill, Ink::Variance});
            stack(chart, target.run.wallTime.value - stepping, {"Failures", Mark::Fill, Ink::Error});
            chart.rows.back().figure = text(lead + target.run.wallTime);
        }
    }
    if (chart.limit > 0) {
        chart.legend.push_back({(isByWindow ? "Allowed " : "Deadline ") + text(limit), Mark::Dashes, Ink::Text});
    }
    chart.title = leastFinding(chart, "finishes first", "Run time");
    addRunTimeRanges(chart, assessment, !isByWindow);
    return chart;
}

} // namespace scalewright
