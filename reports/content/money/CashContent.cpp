#include "reports/content/money/CashContent.h"

#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "reports/content/decision/SideBySide.h"
#include "reports/content/money/BillContent.h"
#include "reports/content/money/CostCells.h"
#include "reports/wording/CostWording.h"
#include "reports/wording/OptionWording.h"
#include "reports/wording/review/RiskWording.h"

#include <algorithm>

namespace scalewright {
namespace {

Plot useCurvePlot(const OptionAssessment& option, const std::string& fixed, Formatter format) {
    const UseCurve& curve = option.cost.byUse;
    const double use = option.score->tco.use;
    const double top = 2.5 * std::max(curve.onDemand, curve.points.back().second).value;
    Plot plot{.x = {"Utilisation", 0, 1, percentText},
              .y = {"A GPU-hour", 0, top, [format](double amount) { return format.money(Money(amount)); }},
              .series = {{{fixed, Mark::Line, Ink::First}},
                         {{"Renting on demand", Mark::Line, Ink::Third},
                          {{0, curve.onDemand.value}, {1, curve.onDemand.value}}}},
              .markers = {{use, "Expected " + percentText(use)}},
              .scale = PlotScale::Linear};
    for (const auto& [share, cost] : curve.points) {
        if (cost.value <= top) {
            plot.series.front().points.emplace_back(share, cost.value);
            plot.readouts.push_back(
                {share,
                 {percentText(share) + " utilisation", fmt::format("{} {}", fixed, format.money(cost)),
                  "Renting " + format.money(curve.onDemand)}});
        }
    }
    return plot;
}

std::string breakEvenFinding(const UseCurve& curve, const std::string& fixed, Formatter format) {
    return curve.breakEven.value_or(2) > 1
               ? fmt::format("{} never beats renting the same GPU at {} an hour", fixed, format.money(curve.onDemand))
               : fmt::format("{} beats renting the same GPU at {} an hour above {} utilisation", fixed,
                             format.money(curve.onDemand), percentText(*curve.breakEven));
}

/// The flip point at which more or less work changes the choice between owning and renting.
std::string utilisationFlipFinding(const Assessment& assessment, Formatter format) {
    if (!assessment.risk) {
        return "The cost of a GPU-hour falls as utilisation rises";
    }
    const std::vector<FlipPoint>& flips = assessment.risk->flips;
    const auto flip = std::ranges::find(flips, "economics.utilisation",
                                        [](const FlipPoint& each) -> const std::string& { return each.input.path; });
    if (flip == flips.end()) {
        return "The choice between owning and renting does not turn on utilisation";
    }
    std::string finding = flipText(*flip, assessment, format);
    finding.pop_back();
    return finding;
}

/// The cash of consecutive years, from `first` to `last`.
struct CashSpan {
    std::size_t first = 1;
    std::size_t last = 1;
    CostItems cash;

    Money spend() const { return cash.total() - cash[CostItem::Residual]; }
    std::string label() const {
        return first == last ? fmt::format("Year {}", first) : fmt::format("Years {} to {}", first, last);
    }
};

std::vector<CashSpan> cashSpansOf(const std::vector<CashYear>& years) {
    constexpr std::size_t mostSpans = 6;
    const std::size_t count = std::max<std::size_t>(1, years.size() - 1);
    const std::size_t length = (count + mostSpans - 1) / mostSpans;
    std::vector<CashSpan> spans;
    for (std::size_t first = 1; first <= count; first += length) {
        spans.push_back({first, std::min(count, first + length - 1)});
    }
    for (std::size_t index = 0; index < years.size(); ++index) {
        for (const CostItem item : allCostItems) {
            spans[(std::max<std::size_t>(1, index) - 1) / length].cash[item] += years[index].cash[item];
        }
    }
    return spans;
}

} // namespace

BarChart cashByYearChart(const Design& design, const OptionAssessment& option) {
    const Formatter format(design);
    const std::vector<CashSpan> spans = cashSpansOf(option.cost.detail.ledger.years);
    BarChart chart{.unit = format.unit(Unit::Currency), .isPlain = true};
    for (const CashSpan& span : spans) {
        const CostItems& cash = span.cash;
        chart.rows.push_back({span.label(), {}, format.money(span.spend())});
        stack(chart, cash[CostItem::Capital].value, {"Capital", Mark::Fill, Ink::First});
        stack(chart, cash[CostItem::Rent].value, {"Rent", Mark::Fill, Ink::Third});
        const Money rest = span.spend() - cash[CostItem::Capital] - cash[CostItem::Rent];
        // What is left of a difference by rounding is no cost.
        stack(chart, rest.value > 1e-9 * span.spend().value ? rest.value : 0,
              {option.score->tco.lifetime[CostItem::Rent].value > 0 ? "Other running costs" : "Running costs",
               Mark::Fill, Ink::Fourth});
    }
    const CashSpan& peak = *std::ranges::max_element(spans, {}, &CashSpan::spend);
    const Money total = option.score->tco.spend();
    chart.title = spans.size() == 1 || total.value == 0
                      ? fmt::format("The total spend is {}", format.money(total))
                      : fmt::format("Of a total spend of {}, {:.0f}% falls in {}", format.money(total),
                                    100 * (peak.spend() / total), lowered(peak.label()));
    return chart;
}

Passages cashPassages(const OptionAssessment& option, Formatter format) {
    const Tco& cost = option.score->tco;
    std::vector<CostItem> items;
    std::ranges::copy_if(allCostItems, std::back_inserter(items),
                         [&](CostItem item) { return cost.lifetime[item].value != 0; });
    Table table{{{"Year"}}};
    for (const CostItem item : items) {
        table.columns.push_back({titleOf(item), true});
    }
    table.columns.insert(table.columns.end(), {{"Net cost", true}, {"Present value", true}});
    const auto add = [&](const std::string& label, const CostItems& cash, Money presentValue) -> Row& {
        std::vector<ListedCell> cells{label};
        std::ranges::transform(items, std::back_inserter(cells),
                               [&](CostItem item) { return moneyOrDashCell(cash[item], format); });
        cells.insert(cells.end(), {moneyOrDashCell(cash.total(), format), moneyOrDashCell(presentValue, format)});
        Row& row = table.add(cells);
        std::for_each(row.cells.begin() + 1, row.cells.end(),
                      [&](Cell& cell) { cell.opens = {option.id, FigureTopic::Cost}; });
        return row;
    };
    const std::vector<CashYear>& years = option.cost.detail.ledger.years;
    for (std::size_t index = years.front().cash.total().value != 0 ? 0 : 1; index < years.size(); ++index) {
        add(index == 0 ? "Start" : std::to_string(index), years[index].cash, years[index].presentValue);
    }
    add("All", cost.lifetime, cost.presentValue).isStressed = true;
    return {Prose{ProseRole::Finding, fmt::format("{} has a TCO of {}, and a present value of {}{}", quotedName(option),
                                                  format.money(cost.lifetime.total()), format.money(cost.presentValue),
                                                  option.cost.hasExamplePrices ? ", at example prices" : "")},
            table,
            Prose{ProseRole::Caption, "Years count from the start date, and the board paper adds the start to year 1. "
                                      "A payment for hardware is discounted from its "
                                      "day, and all else from its year's end. " +
                                          gpuHourNote(option, format)}};
}

Passages ownOrRentPassages(const Assessment& assessment, const OptionAssessment& option, Formatter format) {
    if (option.cost.byUse.onDemand.value == 0) {
        return {Prose{ProseRole::Body, "The catalog has no rent for this GPU. Enter one in the option's terms, to see "
                                       "the utilisation at which owning pays."}};
    }
    const std::string fixed = option.cost.tenure == Tenure::Committed ? "Committing" : "Owning";
    Plot plot = useCurvePlot(option, fixed, format);
    plot.title = comparesOwningWithRenting(assessment) ? utilisationFlipFinding(assessment, format)
                                                       : breakEvenFinding(option.cost.byUse, fixed, format);
    return {std::move(plot),
            Prose{ProseRole::Caption,
                  fmt::format("The chart is for the hardware of {}{}, and compares the price of an hour alone. The "
                              "choice between options also counts their speed, lead times and limits.",
                              quotedName(option), option.cost.hasExamplePrices ? ", at example prices" : "")}};
}

} // namespace scalewright
