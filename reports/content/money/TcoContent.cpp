#include "reports/content/money/TcoContent.h"

#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/decision/Metrics.h"
#include "reports/content/decision/SideBySide.h"
#include "reports/content/money/CostCells.h"
#include "reports/wording/CostWording.h"
#include "reports/wording/DemandWording.h"

#include <span>

namespace scalewright {
namespace {

/// Shows "1.2 GWh". Each of `units` is a thousand times the one before it, and the cell's number is in the first.
Cell inThousandsCell(double amount, std::span<const char* const> units) {
    double shown = amount;
    std::size_t unit = 0;
    for (; shown >= 999.5 && unit + 1 < units.size(); ++unit) {
        shown /= 1000;
    }
    return numberCell(amount, Unit::None, fmt::format("{} {}", roundedText(shown, Unit::None), units[unit]));
}

Cell breakEvenCell(const UseCurve& curve) {
    if (curve.onDemand.value == 0) {
        return {};
    }
    return curve.breakEven.value_or(2) > 1 ? Cell{"never"} : shareCell(*curve.breakEven);
}

void addMetricRows(SideBySide& table, std::initializer_list<std::string_view> ids, Formatter format) {
    for (const std::string_view id : ids) {
        const Metric& metric = metricOf(id);
        table.add(std::string(metric.label), metric.topic, [&](const OptionAssessment& option) {
            const std::optional<Headline> headline = headlineOf(metric, option, format);
            return headline ? numberCell(metric.read(option)->value, format.unit(metric.unit), headline->text) : Cell();
        });
    }
}

void addCostItemRow(SideBySide& table, const std::string& label, CostItem item, Formatter format) {
    table.add(label, FigureTopic::Cost, [&](const OptionAssessment& option) {
        return option.figures.allRun() ? moneyOrDashCell(option.score->tco.lifetime[item], format) : Cell();
    });
}

/// From the total spend down to the present value.
void addTotalRows(SideBySide& table, const Assessment& assessment, Formatter format) {
    addMetricRows(table, {"total_spend"}, format);
    const bool tradesIn = std::ranges::any_of(assessment.options, [](const OptionAssessment& option) {
        return std::ranges::count(option.cost.detail.ledger.payments, PaymentKind::TradeIn, &Payment::kind) > 0;
    });
    addCostItemRow(table, titleOf(CostItem::Residual) + (tradesIn ? " and trade-in" : ""), CostItem::Residual, format);
    addMetricRows(table, {"tco", "present_value"}, format);
    if (std::ranges::any_of(assessment.options,
                            [](const OptionAssessment& option) { return option.figures.allRun(); })) {
        table.stressLast();
    }
}

void addLifetimeRows(SideBySide& table, const Assessment& assessment, Formatter format) {
    table.add("Delivery lead time", FigureTopic::Cost, [](const OptionAssessment& option) {
        const std::vector<Tranche>& tranches = option.cost.detail.tranches;
        const auto order = std::ranges::find(tranches, false, &Tranche::isSunk);
        const Seconds ifNoOrder = option.score ? option.score->tco.leadTime : Seconds();
        const Seconds lead = order == tranches.end() ? ifNoOrder : order->delivered - order->ordered;
        return lead.value > 0 ? quantityCell(lead) : Cell();
    });
    addMetricRows(table, {"utilisation", "capital"}, format);
    for (const CostItem item : allCostItems) {
        if (item != CostItem::Capital && item != CostItem::Residual) {
            addCostItemRow(table, titleOf(item), item, format);
        }
    }
    addTotalRows(table, assessment, format);
    addMetricRows(table, {"gpu_hour"}, format);
}

/// Adds a row that has a figure only for the options whose work is a job. `cellOf` gets the job at its target size.
void addJobCostRow(SideBySide& table, const std::string& label,
                   const std::function<Cell(const Rung&, const Tco&)>& cellOf) {
    table.add(label, FigureTopic::Cost, [&](const OptionAssessment& option) {
        const Ladder* ladder = option.work.ladder();
        return ladder ? cellOf(ladder->target, option.score->tco) : Cell();
    });
}

void addUnitCostRows(SideBySide& table, Formatter format) {
    addJobCostRow(table, "Cost of a useful GPU-hour",
                  [&](const Rung& job, const Tco& cost) { return moneyCell(cost.run / usefulGpuHours(job), format); });
    addMetricRows(table, {"cost_per_run", "cost_per_million_training_tokens", "cost_per_year"}, format);
    table.addMetrics(MetricGroup::UnitCost, format);
}

} // namespace

BarChart presentValueChart(const Assessment& assessment, Formatter format) {
    // In the order of CostItem, up to the residual value.
    constexpr std::array inks{Ink::First, Ink::First,    Ink::Third,   Ink::Second, Ink::Fourth,
                              Ink::Muted, Ink::Variance, Ink::Storage, Ink::Bubble};
    BarChart chart{.unit = format.unit(Unit::Currency)};
    for (const OptionAssessment& option : assessment.options) {
        chart.rows.push_back({option.name, {}, noFigure});
        if (option.figures.allRun()) {
            const CostItems today = option.cost.detail.ledger.today;
            stack(chart, (today[CostItem::Capital] + today[CostItem::Replacement] + today[CostItem::Residual]).value,
                  {"Hardware, less residual value", Mark::Fill, inks.front()});
            for (std::size_t item = 2; item < inks.size(); ++item) {
                stack(chart, today[allCostItems.at(item)].value,
                      {titleOf(allCostItems.at(item)), Mark::Fill, inks.at(item)});
            }
            chart.rows.back().figure = format.money(option.score->tco.presentValue);
            markIfFailing(chart, option);
        }
    }
    chart.title = markExamples(leastFinding(chart, "has the least present value", "Present value"), assessment);
    return chart;
}

Table tcoTable(const Assessment& assessment, Formatter format) {
    SideBySide table(assessment);
    addLifetimeRows(table, assessment, format);
    addUnitCostRows(table, format);
    addJobCostRow(table, "Energy of a run", [](const Rung&, const Tco& cost) {
        return inThousandsCell(cost.kilowattHours, std::array{"kWh", "MWh", "GWh", "TWh"});
    });
    addJobCostRow(table, "CO₂ of a run", [](const Rung&, const Tco& cost) {
        return cost.carbonKilograms > 0 ? inThousandsCell(cost.carbonKilograms, std::array{"kg", "t", "kt", "Mt"})
                                        : Cell();
    });
    if (!comparesOwningWithRenting(assessment)) {
        table.add("Break-even utilisation", FigureTopic::Cost,
                  [](const OptionAssessment& option) { return breakEvenCell(option.cost.byUse); });
    }
    table.add("Hourly rent of the same GPU", FigureTopic::Cost,
              [&](const OptionAssessment& option) { return moneyOrDashCell(option.cost.byUse.onDemand, format); });
    return table.done();
}

Table tcoSummaryTable(const Assessment& assessment, Formatter format) {
    SideBySide table(assessment);
    addMetricRows(table, {"capital", "running_cost"}, format);
    addCostItemRow(table, "Of which hardware bought again", CostItem::Replacement, format);
    if (std::ranges::any_of(assessment.options, [](const OptionAssessment& option) {
            return option.score && ownsHardware(option.cost.tenure) &&
                   option.score->tco.lifetime[CostItem::Rent].value > 0;
        })) {
        addCostItemRow(table, "Of which rent", CostItem::Rent, format);
    }
    addTotalRows(table, assessment, format);
    table.add("Rent of a GPU-hour", FigureTopic::Cost, [&](const OptionAssessment& option) {
        if (!option.score || option.score->tco.lifetime[CostItem::Rent].value == 0) {
            return Cell();
        }
        const Tco& cost = option.score->tco;
        return moneyCell(option.cost.tenure == Tenure::Committed ? cost.committedRent : cost.onDemandRent, format);
    });
    addMetricRows(table, {"cost_per_million_tokens", "api_cost_per_million_tokens", "cost_per_million_requests"},
                  format);
    return table.done();
}

Passages tcoPassages(const Assessment& assessment, Formatter format) {
    const OptionAssessment& featured = assessment.options[assessment.featured()];
    return {presentValueChart(assessment, format), tcoTable(assessment, format),
            Prose{ProseRole::Caption,
                  fmt::format("Every option is given the same work{}, and idle hardware is paid for.{}",
                              featured.score ? " over the same " + text(featured.score->tco.horizon) : "",
                              comparesOwningWithRenting(assessment)
                                  ? ""
                                  : " Above the break-even utilisation, an option costs less than renting the same "
                                    "GPUs on demand.")}};
}

} // namespace scalewright
