#include "reports/content/decision/RiskContent.h"

#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/decision/LimitChecks.h"
#include "reports/content/decision/SideBySide.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

constexpr std::size_t mostSwingsShown = 7;
constexpr std::size_t mostFlipsShown = 8;

/// Whether it is a batch that runs again and again, and so has no one finish.
bool recurs(const OptionAssessment& option) {
    return option.figures.basis.period.value > 0 && !option.serving;
}

std::string halfSentence(const OptionAssessment& option, const HalfCapacity& half) {
    std::vector<std::string> misses;
    for (const LimitCheck& check : half.limits) {
        if (!check.passes()) {
            misses.push_back(check.margin);
        }
    }
    const Tco& cost = half.score.tco;
    const std::string capital = option.capital().value > 0 ? fmt::format(", for {} of capital in place of {}",
                                                                         text(cost.capital()), text(option.capital()))
                                                           : "";
    const std::string_view ifNoMiss = half.limits.empty() ? "" : " That meets every limit.";
    return fmt::format(
        "On {} a run takes {} in place of {}, and costs {} in place of {}{}.{}", counted(half.ranks, "GPU"),
        text(half.run), text(option.figures.basis.run), text(cost.run), text(option.score->tco.run), capital,
        misses.empty() ? std::string(ifNoMiss) : fmt::format(" That is {}.", fmt::join(misses, ", and ")));
}

Table doublingWorthTable(const OptionRisk& risk) {
    Table table{
        {{"Twice the"}, {"Time saved", true}, {"Worth, a year", true}, {"Added capital", true}, {"Payback", true}}};
    for (const DoubledResource& doubled : risk.doublings) {
        const std::optional<Seconds> payback = doubled.payback();
        const std::string ifPriced = payback && *payback < 100 * year ? text(*payback) : "never";
        const bool savesAny = std::abs(doubled.saving) >= 1e-4;
        table.add({std::string(doubled.resource), savesAny ? percentText(doubled.saving) : "none",
                   savesAny ? text(doubled.worthAYear) : noFigure,
                   doubled.addedCapital ? text(*doubled.addedCapital) : "not priced",
                   doubled.addedCapital ? ifPriced : noFigure});
    }
    return table;
}

} // namespace

std::string chanceText(double chance) {
    if (chance < 0.005 || chance > 0.995) {
        return chance < 0.5 ? "under 1%" : "over 99%";
    }
    return fmt::format("{:.0f}%", 100 * chance);
}

Table riskTable(const Design& design, const Assessment& assessment) {
    SideBySide table(assessment);
    const OptionAssessment& featured = assessment.options[assessment.featured()];
    const auto add = [&](const std::string& label, std::optional<FigureTopic> topic,
                         const std::function<std::string(const OptionAssessment&, const SampledOutcome&)>& textOfRisk) {
        table.add(label, topic, [&](const OptionAssessment& option) {
            const OptionRisk* risk = riskOf(assessment, option);
            return Cell{risk ? textOfRisk(option, risk->sampled) : ""};
        });
    };
    const auto addMoney = [&](const std::string& label, Percentiles SampledOutcome::* figure) {
        add(label + ", P50 and P90", FigureTopic::Draws, [&](const OptionAssessment&, const SampledOutcome& sampled) {
            const Percentiles& amounts = sampled.*figure;
            return amounts.p90 > 0 ? fmt::format("{}, {}", text(Money(amounts.p50)), text(Money(amounts.p90))) : "";
        });
    };
    add("Chance that it is the best choice", FigureTopic::Draws,
        [](const OptionAssessment&, const SampledOutcome& sampled) { return chanceText(sampled.wins); });
    add("Chance of meeting every limit", FigureTopic::Draws,
        [](const OptionAssessment& option, const SampledOutcome& sampled) {
            return option.limits.size() > 1 ? chanceText(sampled.passes) : "";
        });
    for (const LimitKind kind : allLimitKinds) {
        const std::string title(titleOf(kind));
        add(fmt::format("Chance of meeting the {}{}", lowered(title.substr(0, 1)), title.substr(1)), FigureTopic::Draws,
            [&](const OptionAssessment& option, const SampledOutcome& sampled) {
                return std::ranges::count(option.limits, kind, &LimitCheck::kind) > 0
                           ? chanceText(sampled.chances.at(static_cast<std::size_t>(kind)))
                           : "";
            });
    }
    for (const auto& percentile : {std::pair{"P50", &Percentiles::p50}, std::pair{"P90", &Percentiles::p90}}) {

        add(fmt::format("{}, {}", featured.serving ? "In service" : "Finish", percentile.first), FigureTopic::Draws,
            [&](const OptionAssessment& option, const SampledOutcome& sampled) {
                return recurs(option) ? "" : finishText(design, Seconds(sampled.finish.*percentile.second));
            });
        add(fmt::format("A run, {}", percentile.first), FigureTopic::Draws,
            [&](const OptionAssessment& option, const SampledOutcome& sampled) {
                return recurs(option) ? text(Seconds(sampled.run.*percentile.second)) : "";
            });
    }
    addMoney("Capital", &SampledOutcome::capital);
    addMoney(fmt::format("Cost of {}", featured.runName()), &SampledOutcome::runCost);
    addMoney("Present value", &SampledOutcome::presentValue);
    return table.done();
}

BarChart tornadoChart(const OptionAssessment& option, const OptionRisk& risk, FigureTopic of) {
    const bool isOfTime = of == FigureTopic::Time;
    const auto endsOf = [&](const Swing& swing) {
        return isOfTime ? std::array{swing.finish[0].value, swing.finish[1].value}
                        : std::array{swing.runCost[0].value, swing.runCost[1].value};
    };
    const auto widthOfSwing = [&](const Swing& swing) { return std::abs(endsOf(swing)[1] - endsOf(swing)[0]); };
    const double middle = isOfTime ? option.score->finish.value : option.score->tco.run.value;
    std::vector<Swing> swings = risk.swings;
    std::erase_if(swings, [&](const Swing& swing) { return widthOfSwing(swing) < middle * 1e-3; });
    std::ranges::stable_sort(swings, std::greater(), widthOfSwing);
    swings.resize(std::min(swings.size(), mostSwingsShown));

    BarChart chart{.unit = isOfTime ? Unit::Time : Unit::Currency, .limit = middle, .start = middle};
    chart.legend = {{"Input at its low end", Mark::Fill, Ink::First},
                    {"At its high end", Mark::Fill, Ink::Third},
                    {"Expected " + roundedText(middle, chart.unit), Mark::Dashes, Ink::Text}};
    for (const Swing& swing : swings) {
        const auto [low, high] = endsOf(swing);
        chart.rows.push_back({fmt::format("{}: {} to {}", swing.label, swing.ends[0], swing.ends[1]),
                              {{std::min(low, middle), std::max(low, middle), Ink::First},
                               {std::min(high, middle), std::max(high, middle), Ink::Third}},
                              fmt::format("{} to {}", roundedText(low, chart.unit), roundedText(high, chart.unit))});
        chart.start = std::min({chart.start, low, high});
    }
    if (!swings.empty()) {
        const std::string time = option.serving ? "The time until it is in service" : "The time to the finish";
        chart.title =
            fmt::format("{} depends most on “{}”", isOfTime ? time : fmt::format("The cost of {}", option.runName()),
                        swings.front().label);
    }
    return chart;
}

std::string riskFinding(const Assessment& assessment, const OptionAssessment& option) {
    const SampledOutcome& sampled = riskOf(assessment, option)->sampled;
    const bool isContest = assessment.options.size() > 1 && !assessment.verdict.choice.empty();
    return fmt::format("{} {} in {} of the draws", option.name, isContest ? "is the best choice" : "meets every limit",
                       chanceText(isContest ? sampled.wins : sampled.passes));
}

Passages riskPassages(const Design& design, const Assessment& assessment, const OptionAssessment& option) {
    const OptionRisk* risk = riskOf(assessment, option);
    if (!risk) {
        return {Prose{ProseRole::Body, "This option has a problem to mend before its risk can be drawn."}};
    }
    Passages passages{
        Prose{ProseRole::Finding, riskFinding(assessment, option)}, riskTable(design, assessment),
        Prose{ProseRole::Caption, fmt::format("{} seeded draws, of the model's own error and of each input that has a "
                                              "range. Half of them end within P50, and nine in ten within P90. "
                                              "An input with no range is taken as certain.",
                                              countText(assessment.risk->draws))}};
    for (const FigureTopic of : {FigureTopic::Cost, FigureTopic::Time}) {
        if (BarChart chart = tornadoChart(option, *risk, of);
            !chart.rows.empty() && (of == FigureTopic::Cost || !recurs(option))) {
            passages.emplace_back(std::move(chart));
        }
    }
    return passages;
}

Passages flipPassages(const Assessment& assessment) {
    const std::vector<FlipPoint>& flips = assessment.risk->flips;
    const Prose method{ProseRole::Caption, "One input moves at a time. Prices, use, life, lead times and limits go as "
                                           "far as a factor of four, and any other input within its range."};
    if (flips.empty()) {
        return {Prose{ProseRole::Finding, "No one input changes the answer"}, method};
    }
    Table table{{{"The answer changes to"}, {"Within its range", true}}};
    for (const FlipPoint& flip : std::span(flips).first(std::min(flips.size(), mostFlipsShown))) {
        Row& row = table.add({flip.text, flip.isInRange ? "Yes" : "No"});
        row.cells[1].ink = flip.isInRange ? Ink::Warning : Ink::Muted;
        row.path = flip.path;
    }
    const auto near = std::ranges::count(flips, true, &FlipPoint::isInRange);
    return {Prose{ProseRole::Finding,
                  near > 0 ? counted(near, "flip point lies", "flip points lie") + " within the stated ranges"
                           : "No one input changes the answer within its stated range"},
            table, method};
}

Passages resourcePassages(const Assessment& assessment, const OptionAssessment& option) {
    const OptionRisk* risk = riskOf(assessment, option);
    Passages passages;
    if (risk != nullptr && risk->half) {
        append(passages, {Prose{ProseRole::Finding,
                                (2 * risk->half->ranks == option.performance->ladder.target.ranks ? "Half of "
                                                                                                  : "About half of ") +
                                    option.name},
                          Prose{ProseRole::Body, halfSentence(option, *risk->half)}});
    }
    if (risk != nullptr && !risk->doublings.empty()) {
        append(
            passages,
            {Prose{ProseRole::Finding, "What doubling each resource is worth"}, doublingWorthTable(*risk),
             Prose{ProseRole::Caption,
                   "The worth is the share of time saved, times the hours of use in a year, "
                   "times what an hour costs. A doubled network or store is taken to cost its present price again."}});
    }
    return passages;
}

} // namespace scalewright
