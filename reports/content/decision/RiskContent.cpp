#include "reports/content/decision/RiskContent.h"

#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/decision/RecordedHistory.h"
#include "models/design/demand/DemandPlan.h"
#include "reports/content/decision/SideBySide.h"
#include "reports/wording/LimitWording.h"
#include "reports/wording/OptionWording.h"
#include "reports/wording/VerdictWording.h"
#include "reports/wording/review/RiskWording.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

constexpr std::size_t mostSwingsShown = 7;
constexpr std::size_t mostFlipsShown = 8;

/// Whether it is a batch that runs again and again, and so has no single finish.
bool isRepeatedBatch(const OptionAssessment& option) {
    const std::optional<Need>& need = option.work.need;
    return need && need->run && need->period.value > 0;
}

std::string halfSentence(const OptionAssessment& option, const HalfCapacity& half, Formatter format) {
    std::vector<std::string> misses;
    for (const LimitCheck& check : half.limits) {
        if (!check.passes()) {
            misses.push_back(marginText(check, format));
        }
    }
    const Tco& cost = half.score.tco;
    const Money whole = option.cost.capital;
    const std::string capital = whole.value > 0 ? fmt::format(", for {} of capital in place of {}",
                                                              format.money(cost.capital()), format.money(whole))
                                                : "";
    const std::string_view ifNoMiss = half.limits.empty() ? "" : " That size passes.";
    const std::string run =
        half.run.value > 0 ? fmt::format("a run takes {} in place of {}, and ", text(half.run), text(option.score->run))
                           : "";
    return fmt::format("On {} {}the present value is {} in place of {}{}.{}", counted(half.ranks, "GPU"), run,
                       format.money(cost.presentValue), format.money(option.score->tco.presentValue), capital,
                       misses.empty() ? std::string(ifNoMiss)
                                      : fmt::format(" That is {}.", fmt::join(misses, ", and ")));
}

Table doublingWorthTable(const OptionRisk& risk, Formatter format) {
    Table table{
        {{"Twice the"}, {"Time saved", true}, {"Value a year", true}, {"Added capital", true}, {"Payback", true}}};
    for (const DoubledResource& doubled : risk.doublings) {
        const std::optional<Seconds> payback = doubled.payback();
        const Cell ifPriced = payback && *payback < 100 * year ? quantityCell(*payback) : Cell{"never"};
        const bool savesAny = std::abs(doubled.saving) >= 1e-4;
        table.add({titleOf(doubled.resource), savesAny ? shareCell(doubled.saving) : Cell{"none"},
                   savesAny ? moneyCell(doubled.worthAYear, format) : Cell{noFigure},
                   doubled.addedCapital ? moneyCell(*doubled.addedCapital, format) : Cell{"not priced"},
                   doubled.addedCapital ? ifPriced : Cell{noFigure}});
    }
    return table;
}

Cell chanceCell(double chance) {
    return numberCell(chance, Unit::Share, chanceText(chance));
}

/// Adds rows whose figures come from the simulations.
class RiskRows {
public:
    RiskRows(const Design& design, const Assessment& assessment)
        : m_design(design), m_assessment(assessment), m_table(assessment) {}

    void addChances() {
        add("Chance that it is the best choice",
            [](const OptionAssessment&, const SampledOutcome& sampled) { return chanceCell(sampled.wins); });
        add("Chance of meeting every limit", [](const OptionAssessment& option, const SampledOutcome& sampled) {
            return option.limits.size() > 1 ? chanceCell(sampled.passes) : Cell();
        });
        for (const LimitKind kind : allLimitKinds) {
            add("Chance of meeting the " + uncapitalised(titleOf(kind)),
                [&](const OptionAssessment& option, const SampledOutcome& sampled) {
                    return std::ranges::count(option.limits, kind, &LimitCheck::kind) > 0
                               ? chanceCell(sampled.chances.at(static_cast<std::size_t>(kind)))
                               : Cell();
                });
        }
    }

    /// A finish that is shown as a date holds the time from the order as its number.
    void addTimes(std::string_view finishLabel, std::string_view name, double Percentiles::* percentile) {
        add(fmt::format("{}, {}", finishLabel, name),
            [&](const OptionAssessment& option, const SampledOutcome& sampled) {
                const Seconds finish(sampled.finish.*percentile);
                return isRepeatedBatch(option) ? Cell()
                                               : numberCell(finish.value, Unit::Time, finishText(m_design, finish));
            });
        add(fmt::format("A run, {}", name), [&](const OptionAssessment& option, const SampledOutcome& sampled) {
            const bool hasRun = isRepeatedBatch(option) && !isJobHistory(m_design, mainEntryOf(m_design));
            return hasRun ? quantityCell(Seconds(sampled.run.*percentile)) : Cell();
        });
    }

    void addMoney(const std::string& label, Percentiles SampledOutcome::* figure) {
        const Formatter format(m_design);
        add(label + ", P50 and P90", [&](const OptionAssessment&, const SampledOutcome& sampled) {
            const Percentiles& amounts = sampled.*figure;
            return Cell{amounts.p90 > 0
                            ? fmt::format("{}, {}", format.money(Money(amounts.p50)), format.money(Money(amounts.p90)))
                            : ""};
        });
    }

    Table done() { return m_table.done(); }

private:
    void add(const std::string& label,
             const std::function<Cell(const OptionAssessment&, const SampledOutcome&)>& cellOf) {
        m_table.add(label, FigureTopic::Draws, [&](const OptionAssessment& option) {
            const OptionRisk* risk = riskOf(m_assessment, option);
            return risk ? cellOf(option, risk->sampled) : Cell();
        });
    }

    const Design& m_design;
    const Assessment& m_assessment;
    SideBySide m_table;
};

} // namespace

Table riskTable(const Design& design, const Assessment& assessment) {
    const OptionAssessment& featured = assessment.options[assessment.featured()];
    const std::string_view finishLabel = featured.work.service() != nullptr ? "In service" : "Finish";
    RiskRows rows(design, assessment);
    rows.addChances();
    rows.addTimes(finishLabel, "P50", &Percentiles::p50);
    rows.addTimes(finishLabel, "P90", &Percentiles::p90);
    rows.addMoney("Capital", &SampledOutcome::capital);
    rows.addMoney("Present value", &SampledOutcome::presentValue);
    rows.addMoney("Total spend", &SampledOutcome::spend);
    rows.addMoney(fmt::format("Cost of {}", costUnitText(featured)), &SampledOutcome::runCost);
    return rows.done();
}

BarChart tornadoChart(const OptionAssessment& option, const OptionRisk& risk, FigureTopic of, Formatter format) {
    const bool isOfTime = of == FigureTopic::Time;
    const auto endsOf = [&](const Swing& swing) {
        return isOfTime ? std::array{swing.finish[0].value, swing.finish[1].value}
                        : std::array{swing.presentValue[0].value, swing.presentValue[1].value};
    };
    const auto widthOfSwing = [&](const Swing& swing) { return std::abs(endsOf(swing)[1] - endsOf(swing)[0]); };
    const double middle = isOfTime ? option.score->finish.value : option.score->tco.presentValue.value;
    std::vector<Swing> swings = risk.swings;
    std::erase_if(swings, [&](const Swing& swing) { return widthOfSwing(swing) < middle * 1e-3; });
    std::ranges::stable_sort(swings, std::greater(), widthOfSwing);
    swings.resize(std::min(swings.size(), mostSwingsShown));

    BarChart chart{.unit = format.unit(isOfTime ? Unit::Time : Unit::Currency), .limit = middle, .start = middle};
    chart.legend = {{"Input at its low end", Mark::Fill, Ink::First},
                    {"At its high end", Mark::Fill, Ink::Third},
                    {"Base estimate " + roundedText(middle, chart.unit), Mark::Dashes, Ink::Text}};
    for (const Swing& swing : swings) {
        const auto [low, high] = endsOf(swing);
        chart.rows.push_back({fmt::format("{}: {}", inputText(swing.input), swingRangeText(swing, format)),
                              {{std::min(low, middle), std::max(low, middle), Ink::First},
                               {std::min(high, middle), std::max(high, middle), Ink::Third}},
                              fmt::format("{} to {}", roundedText(low, chart.unit), roundedText(high, chart.unit))});
        chart.start = std::min({chart.start, low, high});
    }
    if (!swings.empty()) {
        const std::string time = option.work.need->run ? "The time to the finish" : "The time until it is in service";
        chart.title = fmt::format("{} depends most on “{}”", isOfTime ? time : "The present value",
                                  inputText(swings.front().input));
    }
    return chart;
}

std::string riskFinding(const Assessment& assessment, const OptionAssessment& option) {
    const SampledOutcome& sampled = riskOf(assessment, option)->sampled;
    const bool isContest = assessment.options.size() > 1 && !assessment.verdict.choice.empty();
    return fmt::format("The chance that {} {} is {}", quotedName(option),
                       isContest ? "proves the best choice" : "passes",
                       chanceText(isContest ? sampled.wins : sampled.passes));
}

Passages riskPassages(const Design& design, const Assessment& assessment, const OptionAssessment& option) {
    const OptionRisk* risk = riskOf(assessment, option);
    if (!risk) {
        return {Prose{ProseRole::Body, "This option has a problem to fix before its risk can be simulated."}};
    }
    Passages passages{Prose{ProseRole::Finding, riskFinding(assessment, option)}, riskTable(design, assessment),
                      Prose{ProseRole::Caption,
                            fmt::format("From {} simulations that vary the model's own error and each input that has a "
                                        "range. There is a 50% chance of staying within P50, and 90% within P90. "
                                        "Growth and the main example prices have a range by default.",
                                        countText(assessment.risk->simulations))}};
    for (const FigureTopic of : {FigureTopic::Cost, FigureTopic::Time}) {
        if (BarChart chart = tornadoChart(option, *risk, of, Formatter(design));
            !chart.rows.empty() && (of == FigureTopic::Cost || !isRepeatedBatch(option))) {
            passages.emplace_back(std::move(chart));
        }
    }
    return passages;
}

Passages flipPassages(const Assessment& assessment, Formatter format) {
    const std::vector<FlipPoint>& flips = assessment.risk->flips;
    const double reach = assessment.risk->flipReach;
    const Prose method{ProseRole::Caption,
                       fmt::format("One input moves at a time. Prices, demand, life, lead times and limits go as "
                                   "far as a factor of {}, and any other input within its range.",
                                   reach == 4 ? "four" : roundedText(reach, Unit::None))};
    if (flips.empty()) {
        return {Prose{ProseRole::Finding, "No one input changes the answer"}, method};
    }
    Table table{{{"What changes the answer"}, {"Within its range", true}}};
    for (const FlipPoint& flip : std::span(flips).first(std::min(flips.size(), mostFlipsShown))) {
        Row& row = table.add({flipText(flip, assessment, format), flip.isInRange ? "Yes" : "No"});
        row.cells[1].ink = flip.isInRange ? Ink::Warning : Ink::Muted;
        row.path = flip.input.path;
    }
    const auto near = std::ranges::count(flips, true, &FlipPoint::isInRange);
    return {Prose{ProseRole::Finding,
                  near > 0 ? counted(near, "switching value lies", "switching values lie") + " within the stated ranges"
                           : "No one input changes the answer within its stated range"},
            table, method};
}

Passages resourcePassages(const Assessment& assessment, const OptionAssessment& option, Formatter format) {
    const OptionRisk* risk = riskOf(assessment, option);
    Passages passages;
    if (risk != nullptr && risk->half) {
        append(passages, {Prose{ProseRole::Finding,
                                (2 * risk->half->ranks == (option.work.entries.size() > 1 ? option.score->tco.gpus
                                                                                          : option.work.need->gpus)
                                     ? "Half of "
                                     : "About half of ") +
                                    quotedName(option)},
                          Prose{ProseRole::Body, halfSentence(option, *risk->half, format)}});
    }
    if (risk != nullptr && !risk->doublings.empty()) {
        append(passages,
               {Prose{ProseRole::Finding, "What doubling each resource is worth"}, doublingWorthTable(*risk, format),
                Prose{ProseRole::Caption,
                      "The value is what the faster work takes off the present value, for each year of the horizon. "
                      "Time that is saved on hardware which then stands idle is worth little. A doubled network or "
                      "store is taken to cost its present price again."}});
    }
    return passages;
}

} // namespace scalewright
