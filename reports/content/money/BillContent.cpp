#include "reports/content/money/BillContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/cost/Prices.h"
#include "models/design/inputs/Overrides.h"
#include "models/design/inputs/Parameters.h"
#include "reports/content/decision/SideBySide.h"
#include "reports/content/money/CostCells.h"
#include "reports/wording/CostWording.h"

namespace scalewright {
namespace {

Ink inkOfCost(CostCategory category) {
    constexpr std::array inks{Ink::First, Ink::Second,    Ink::Third,   Ink::Fourth,
                              Ink::Muted, Ink::Bandwidth, Ink::Variance};
    return inks.at(static_cast<std::size_t>(category));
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

Cell wholeMoneyCell(Money amount, Formatter format) {
    return numberCell(amount.value, format.unit(Unit::Currency), format.wholeMoney(amount));
}

} // namespace

Table billTable(const OptionAssessment& option, const Design& design) {
    const Formatter format(design);
    const Option& own = *findById(design.options, option.id);
    const std::optional<Design> overridden =
        own.overrides.empty() ? std::nullopt : std::optional(withOverrides(design, own));
    Table table{
        {{"Item"}, {"Quantity", true}, {"Unit price", true}, {"Price is", true}, {"Total", true}, {"Power", true}}};
    for (const BillLine& line : option.cost.bill.lines) {
        const ParameterView price = *findParameter(overridden ? *overridden : design, line.pricePath);
        const Provenance provenance = provenanceOfLine(line, price, own);
        const bool isExample = provenance.isExample() && price.parameter->unit == Unit::Currency;
        const std::string basis = isExample ? "an example" : std::string(nameOf(provenance.basis));
        Row& row =
            table.add({line.item, countCell(line.quantity),
                       numberCell(std::get<double>(price.value()), price.unit(), price.text()),
                       provenance.expires.empty() ? basis : fmt::format("{}, until {}", basis, provenance.expires),
                       wholeMoneyCell(line.total(), format),
                       line.power().value > 0 ? quantityCell(line.power()) : Cell{noFigure}});
        row.path = price.record.path;
        row.cells[2].path = price.value() == findParameter(design, line.pricePath)->value() ? line.pricePath : "";
        // A discounted price is not the input, which the inspector edits.
        if (line.isQuoted && price.value() != Value(line.unitPrice.value)) {
            row.cells[2] = wholeMoneyCell(line.unitPrice, format);
        }
        row.cells[3].ink = provenance.isExample() ? Ink::Warning : Ink::Text;
        row.cells[4].opens = {option.id, FigureTopic::Capital};
    }
    table
        .add({"Total", "", "", "", wholeMoneyCell(option.cost.bill.capital(), format),
              quantityCell(option.cost.bill.power())})
        .isStressed = true;
    return table;
}

std::string billTitle(const OptionAssessment& option) {
    if (option.cost.tenure == Tenure::Existing) {
        return option.cost.buys ? "Bill of materials for what is added"
                                : "What the hardware that is already owned would cost to buy";
    }
    return option.cost.buys ? "Bill of materials" : "What the rented hardware would cost to buy";
}

std::string gpuHourNote(const OptionAssessment& option, Formatter format) {
    if (!option.score) {
        return "There is no cost for a GPU-hour until the cluster has nodes that are connected.";
    }
    const Tco& cost = option.score->tco;
    if (!ownsHardware(option.cost.tenure)) {
        return fmt::format(
            "A GPU-hour costs {}{}. The rent is taken to cover the network and power. {}", format.money(cost.gpuHour),
            option.cost.tenure == Tenure::Committed
                ? fmt::format(" at {} utilisation, since every hour is paid for at {}", percentText(cost.use),
                              format.money(cost.committedRent))
                : "",
            cost.lifetime[CostItem::Data].value > 0 ? "Storage and egress are as its terms give them."
                                                    : "No storage or egress is counted until its terms give some.");
    }
    const RackCount& racks = option.cost.bill.racks;
    const bool hasAddedLines = std::ranges::any_of(option.cost.bill.lines, [](const BillLine& line) {
        return line.isQuoted || line.pricePath.ends_with(".unit_price");
    });
    return fmt::format("{}A GPU-hour costs {}, over {} at {} utilisation. {} not counted{}.", rackSentence(racks),
                       format.money(cost.gpuHour), text(cost.horizon), percentText(cost.use),
                       racks.total() > 0 ? "Taxes and software are" : "Racks, taxes and software are",
                       hasAddedLines ? ", unless a line lists them" : "");
}

BarChart capitalChart(const Assessment& assessment, const Limits& limits, Formatter format) {
    BarChart chart{.unit = format.unit(Unit::Currency), .limit = limits.budget.value};
    for (const OptionAssessment& option : assessment.options) {
        chart.rows.push_back({option.name, {}, format.money(option.cost.capital)});
        markIfFailing(chart, option);
        // Orders at other prices, or of other nodes, are spread over the bill's categories.
        const Money bill = option.cost.bill.capital();
        const double paidShare = option.cost.buys && bill.value > 0 ? option.cost.capital / bill : 0;
        for (const CostCategory category : allCostCategories) {
            stack(chart, option.cost.bill.capital(category).value * paidShare,
                  {std::string(titleOf(category)), Mark::Fill, inkOfCost(category)});
        }
    }
    if (chart.limit > 0) {
        chart.legend.push_back({"Budget " + format.money(limits.budget), Mark::Dashes, Ink::Text});
    }
    chart.title = markExamples(leastFinding(chart, "needs the least capital", "Capital"), assessment);
    return chart;
}

} // namespace scalewright
