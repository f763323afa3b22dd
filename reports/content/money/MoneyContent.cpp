#include "reports/content/money/MoneyContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/design/inputs/Overrides.h"
#include "reports/content/decision/SideBySide.h"
#include "reports/content/scale/FleetContent.h"

#include <set>

namespace scalewright {
namespace {

Ink inkOfCost(CostCategory category) {
    constexpr std::array inks{Ink::First, Ink::Second, Ink::Third, Ink::Fourth, Ink::Muted, Ink::Variance};
    return inks.at(static_cast<std::size_t>(category));
}

std::string titleOfItem(CostItem item) {
    return item == CostItem::Residual ? "Residual value" : capitalised(nameOf(item));
}

std::string moneyOrNone(Money amount) {
    return amount.value == 0 ? noFigure : text(amount);
}

std::string rackSentence(const RackCount& racks) {
    if (racks.total() == 0) {
        return "";
    }
    if (racks.ofTheRest == 0) {
        return fmt::format("It fills {}. ", counted(racks.total(), "rack"));
    }
    return fmt::format("It fills {}: {} of nodes, and {} of switches and storage. ", counted(racks.total(), "rack"),
                       countText(racks.ofNodes), countText(racks.ofTheRest));
}

std::string markExamples(const std::string& title, const Assessment& assessment) {
    return std::ranges::any_of(assessment.options, &OptionAssessment::hasExamplePrices) ? title + ", at example prices"
                                                                                        : title;
}

/// "1.2 GWh", from thousands.
std::string inThousands(double amount, std::span<const char* const> units) {
    std::size_t unit = 0;
    for (; amount >= 999.5 && unit + 1 < units.size(); ++unit) {
        amount /= 1000;
    }
    return fmt::format("{} {}", roundedText(amount, Unit::None), units[unit]);
}

std::string breakEvenText(const UseCurve& curve) {
    if (curve.onDemand.value == 0) {
        return "";
    }
    return curve.breakEven.value_or(2) > 1 ? "never" : percentText(*curve.breakEven);
}

Plot useCurvePlot(const OptionAssessment& option, const std::string& fixed) {
    const UseCurve& curve = option.byUse;
    const double use = option.score->tco.use;
    const double top = 2.5 * std::max(curve.onDemand, curve.points.back().second).value;
    Plot plot{.title = curve.breakEven.value_or(2) > 1
                           ? fmt::format("{} never beats renting at {} an hour", fixed, text(curve.onDemand))
                           : fmt::format("{} beats renting at {} an hour above {} use", fixed, text(curve.onDemand),
                                         percentText(*curve.breakEven)),
              .x = {"Share of its life in use", 0, 1, percentText},
              .y = {"A GPU-hour", 0, top, [](double amount) { return text(Money(amount)); }},
              .series = {{{fixed, Mark::Line, Ink::First}},
                         {{"Renting on demand", Mark::Line, Ink::Third},
                          {{0, curve.onDemand.value}, {1, curve.onDemand.value}}}},
              .markers = {{use, "Expected " + percentText(use)}},
              .scale = PlotScale::Linear};
    for (const auto& [share, cost] : curve.points) {
        if (cost.value <= top) {
            plot.series.front().points.emplace_back(share, cost.value);
            plot.readouts.push_back({share,
                                     {percentText(share) + " use", fmt::format("{} {}", fixed, text(cost)),
                                      "Renting " + text(curve.onDemand)}});
        }
    }
    return plot;
}

} // namespace

Table billTable(const OptionAssessment& option, const Design& design) {
    const Option& own = *findById(design.options, option.id);
    const std::optional<Design> overridden =
        own.overrides.empty() ? std::nullopt : std::optional(withOverrides(design, own));
    Table table{
        {{"Item"}, {"Quantity", true}, {"Unit price", true}, {"Price is", true}, {"Total", true}, {"Power", true}}};
    for (const BillLine& line : option.bill.lines) {
        const ParameterView price = *findParameter(overridden ? *overridden : design, line.pricePath);
        const Provenance provenance = price.provenance();
        const bool isExample = provenance.isExample() && price.parameter->unit == Unit::Currency;
        const std::string basis = isExample ? "an example" : std::string(nameOf(provenance.basis));
        Row& row =
            table.add({line.item, countText(line.quantity), price.text(),
                       provenance.expires.empty() ? basis : fmt::format("{}, until {}", basis, provenance.expires),
                       wholeMoneyText(line.total()), line.power().value > 0 ? text(line.power()) : noFigure});
        row.path = price.record.path;
        row.cells[2].path = price.value() == findParameter(design, line.pricePath)->value() ? line.pricePath : "";
        row.cells[3].ink = provenance.isExample() ? Ink::Warning : Ink::Text;
        row.cells[4].opens = {option.id, FigureTopic::Capital};
    }
    table.add({"Total", "", "", "", wholeMoneyText(option.bill.capital()), text(option.bill.power())}).isStressed =
        true;
    return table;
}

std::string billTitle(const OptionAssessment& option) {
    return buysHardware(option.tenure) ? "Bill of materials" : "What the rented hardware would cost to buy";
}

std::string gpuHourNote(const OptionAssessment& option) {
    if (!option.score) {
        return "There is no cost for a GPU-hour until the cluster has nodes that are connected.";
    }
    const Tco& cost = option.score->tco;
    if (!buysHardware(option.tenure)) {
        return fmt::format(
            "A GPU-hour costs {}{}. The rent is taken to cover the network, storage and power; moving data in and out "
            "is not counted.",
            text(cost.gpuHour),
            option.tenure == Tenure::Committed
                ? fmt::format(" at {} use, since every hour is paid for at {}", percentText(cost.use), text(cost.rent))
                : "");
    }
    const RackCount& racks = option.bill.racks;
    return fmt::format("{}A GPU-hour costs {}, over {} at {} use. {} not counted.", rackSentence(racks),
                       text(cost.gpuHour), text(cost.horizon), percentText(cost.use),
                       racks.total() > 0 ? "Taxes and software are" : "Racks, taxes and software are");
}

BarChart capitalChart(const Assessment& assessment, const Limits& limits) {
    BarChart chart{.unit = Unit::Currency, .limit = limits.budget.value};
    for (const OptionAssessment& option : assessment.options) {
        chart.rows.push_back({option.name, {}, text(option.capital())});
        markIfFailing(chart, option);
        for (const CostCategory category : allCostCategories) {
            stack(chart, buysHardware(option.tenure) ? option.bill.capital(category).value : 0,
                  {std::string(titleOf(category)), Mark::Fill, inkOfCost(category)});
        }
    }
    if (chart.limit > 0) {
        chart.legend.push_back({"Budget " + text(limits.budget), Mark::Dashes, Ink::Text});
    }
    chart.title = markExamples(leastFinding(chart, "needs the least capital", "Capital"), assessment);
    return chart;
}

BarChart lifetimeChart(const Assessment& assessment) {
    // In the order of CostItem.
    constexpr std::array inks{Ink::First, Ink::Third, Ink::Second, Ink::Fourth, Ink::Muted, Ink::Variance};
    BarChart chart{.unit = Unit::Currency};
    std::set<double> horizons;
    for (const OptionAssessment& option : assessment.options) {
        chart.rows.push_back({option.name, {}, noFigure});
        if (option.score) {
            const Tco& cost = option.score->tco;
            stack(chart, (cost.capital() + cost.lifetime[CostItem::Residual]).value,
                  {"Capital, less resale", Mark::Fill, inks.front()});
            for (std::size_t item = 1; item < inks.size(); ++item) {
                stack(chart, cost.lifetime[allCostItems.at(item)].value,
                      {titleOfItem(allCostItems.at(item)), Mark::Fill, inks.at(item)});
            }
            chart.rows.back().figure = fmt::format("{} in {}", text(cost.lifetime.total()), text(cost.horizon));
            markIfFailing(chart, option);
            horizons.insert(cost.horizon.value);
        }
    }
    chart.title = markExamples(horizons.size() > 1 ? "Lifetime cost, over lives that differ"
                                                   : leastFinding(chart, "costs least over its life", "Lifetime cost"),
                               assessment);
    return chart;
}

Table tcoTable(const Assessment& assessment) {
    SideBySide table(assessment);
    const auto ofCost = [&](const std::string& label, const std::function<std::string(const Tco&)>& textOfCost) {
        table.add(label, FigureTopic::Cost, [&](const OptionAssessment& option) {
            return Cell{option.score ? textOfCost(option.score->tco) : ""};
        });
    };
    const auto ofRun = [&](const std::string& label,
                           const std::function<std::string(const Performance&, const Tco&)>& textOfRun) {
        table.add(label, FigureTopic::Cost, [&](const OptionAssessment& option) {
            return Cell{option.performance ? textOfRun(*option.performance, option.score->tco) : ""};
        });
    };
    ofCost("Lead time", [](const Tco& cost) { return cost.leadTime.value > 0 ? text(cost.leadTime) : "none"; });
    ofCost("Life, and use",
           [](const Tco& cost) { return fmt::format("{} at {}", text(cost.horizon), percentText(cost.use)); });
    for (const CostItem item : allCostItems) {
        ofCost(titleOfItem(item), [&](const Tco& cost) { return moneyOrNone(cost.lifetime[item]); });
    }
    if (std::ranges::any_of(assessment.options,
                            [](const OptionAssessment& option) { return option.score.has_value(); })) {
        ofCost("Lifetime cost", [](const Tco& cost) { return text(cost.lifetime.total()); });
        table.stressLast();
    }
    ofCost("Present value", [](const Tco& cost) { return text(cost.presentValue); });
    ofCost("Cost of a GPU-hour", [](const Tco& cost) { return text(cost.gpuHour); });
    ofRun("Cost of a useful GPU-hour",
          [](const Performance& run, const Tco&) { return text(run.costPerUsefulGpuHour); });
    ofRun("Cost of a run", [](const Performance& run, const Tco&) { return text(run.costPerRun); });
    ofRun("Cost of a million tokens", [](const Performance& run, const Tco&) {
        return run.costPerMillionTokens ? text(*run.costPerMillionTokens) : "";
    });
    table.add("Cost of a year's service", FigureTopic::Cost,
              [](const OptionAssessment& option) { return Cell{option.serving ? text(option.score->tco.run) : ""}; });
    addMillionRows(table);
    ofRun("Energy of a run", [](const Performance&, const Tco& cost) {
        return inThousands(cost.kilowattHours, std::array{"kWh", "MWh", "GWh", "TWh"});
    });
    ofRun("CO₂ of a run", [](const Performance&, const Tco& cost) {
        return cost.carbonKilograms > 0 ? inThousands(cost.carbonKilograms, std::array{"kg", "t", "kt", "Mt"}) : "";
    });
    table.add("Break-even use", FigureTopic::Cost,
              [](const OptionAssessment& option) { return Cell{breakEvenText(option.byUse)}; });
    table.add("Against an hourly rent of", FigureTopic::Cost,
              [](const OptionAssessment& option) { return Cell{moneyOrNone(option.byUse.onDemand)}; });
    return table.done();
}

Passages tcoPassages(const Assessment& assessment) {
    return {lifetimeChart(assessment), tcoTable(assessment),
            Prose{ProseRole::Caption,
                  fmt::format("Options of different speeds or lives do different amounts of work, so the verdict "
                              "compares the cost of {}. A GPU-hour is the present "
                              "value over the discounted hours of use. Above the break-even use, owning the "
                              "hardware, or committing to it, beats renting it on demand.",
                              assessment.options[assessment.featured()].runName())}};
}

Passages cashPassages(const OptionAssessment& option) {
    const Tco& cost = option.score->tco;
    std::vector<CostItem> items;
    std::ranges::copy_if(allCostItems, std::back_inserter(items),
                         [&](CostItem item) { return cost.lifetime[item].value != 0; });
    Table table{{{"Year"}}};
    for (const CostItem item : items) {
        table.columns.push_back({capitalised(nameOf(item)), true});
    }
    table.columns.insert(table.columns.end(), {{"Total", true}, {"Present value", true}});
    const auto add = [&](const std::string& label, const CostItems& cash, Money presentValue) -> Row& {
        std::vector<std::string> cells{label};
        std::ranges::transform(items, std::back_inserter(cells),
                               [&](CostItem item) { return moneyOrNone(cash[item]); });
        cells.insert(cells.end(), {moneyOrNone(cash.total()), moneyOrNone(presentValue)});
        Row& row = table.add(cells);
        std::for_each(row.cells.begin() + 1, row.cells.end(),
                      [&](Cell& cell) { cell.opens = {option.id, FigureTopic::Cost}; });
        return row;
    };
    for (std::size_t index = cost.capital().value > 0 ? 0 : 1; index < option.cash.size(); ++index) {
        const CashYear& each = option.cash[index];
        add(index == 0 ? "Order" : std::to_string(index), each.cash, each.cash.total() * each.discountFactor);
    }
    add("All", cost.lifetime, cost.presentValue).isStressed = true;
    return {Prose{ProseRole::Finding,
                  fmt::format("{} pays {} in all, which is {} today{}", option.name, text(cost.lifetime.total()),
                              text(cost.presentValue), option.hasExamplePrices ? ", at example prices" : "")},
            table,
            Prose{ProseRole::Caption, "Years count from the order, and each one's cash is discounted from its end. " +
                                          gpuHourNote(option)}};
}

Passages ownOrRentPassages(const OptionAssessment& option) {
    if (option.byUse.onDemand.value == 0) {
        return {Prose{ProseRole::Body, "The catalog has no rent for this GPU. Enter one in the option's terms, to see "
                                       "the use at which owning pays."}};
    }
    return {useCurvePlot(option, option.tenure == Tenure::Committed ? "Committing" : "Owning"),
            Prose{ProseRole::Caption, fmt::format("For the hardware of {}{}. It compares the price of an hour alone; "
                                                  "the flip points also count speed, lead time and the limits.",
                                                  option.name, option.hasExamplePrices ? ", at example prices" : "")}};
}

} // namespace scalewright
