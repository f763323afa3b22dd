#include "reports/content/decision/ArithmeticContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/cost/Prices.h"
#include "models/decision/risk/Risk.h"
#include "models/design/inputs/Inputs.h"
#include "models/design/inputs/Overrides.h"
#include "reports/content/memo/Assumptions.h"
#include "reports/content/money/MoneyContent.h"
#include "reports/content/scale/LadderContent.h"

namespace scalewright {
namespace {

Table capitalDerivation(const Design& priced, const OptionAssessment& option) {
    Table table{{{"Item"}, {"Price", true}, {"Power", true}, {"Source of the price"}}};
    for (const BillLine& line : option.bill.lines) {
        const ParameterView price = *findParameter(priced, line.pricePath);
        const std::string count = countText(line.quantity);
        table.add({line.item,
                   price.parameter->unit == Unit::Share
                       ? fmt::format("{} → {}", price.text(), wholeMoneyText(line.total()))
                       : fmt::format("{} × {} = {}", count, price.text(), wholeMoneyText(line.total())),
                   line.power().value > 0 ? fmt::format("{} × {} = {}", count, text(line.unitPower), text(line.power()))
                                          : noFigure,
                   fmt::format("{}: {}", nameOf(price.provenance().basis), sourceText(price.provenance()))});
    }
    table.add({"Total", wholeMoneyText(option.bill.capital()), text(option.bill.power())}).isStressed = true;
    return table;
}

Table costInputs(const Design& priced, const Option& option) {
    Table table{{{"Input"}, {"Value", true}, {"Basis"}, {"Source"}}};
    const auto add = [&](const ParameterView& view) {
        table.add({qualifiedLabel(priced, view), view.text(), std::string(nameOf(view.provenance().basis)),
                   sourceText(view.provenance())});
    };
    if (const std::string rent = rentPathOf(priced, option); isWithin(rent, "catalog")) {
        add(*findParameter(priced, rent));
    }
    for (const std::string& path : {pathOf(option) + ".terms", std::string("economics")}) {
        const RecordView record = *findRecord(priced, path);
        for (const Parameter& parameter : record.type->parameters) {
            if (const ParameterView view{&parameter, record};
                parameter.isNumber() && view.applies() && view.value() != Value(0.0)) {
                add(view);
            }
        }
    }
    return table;
}

Table timeInputs(const Design& design, const Assessment& assessment, const OptionAssessment& option) {
    Design alone = design;
    alone.options = {*findById(design.options, option.id)};
    return assumptionTable(alone, {.options = {option}, .study = assessment.study});
}

Passages simulationDerivation(const Design& design, const OptionRisk& risk, Count draws) {
    Table table{
        {{"What is drawn"}, {"Range", true}, {"Cost at each end", true}, {"Finish at each end", true}, {"Source"}}};
    for (const Swing& swing : risk.swings) {
        table.add({swing.label, fmt::format("{} to {}", swing.ends[0], swing.ends[1]),
                   fmt::format("{}, {}", text(swing.runCost[0]), text(swing.runCost[1])),
                   fmt::format("{}, {}", text(swing.finish[0]), text(swing.finish[1])),
                   swing.path.empty() ? "The 80% range of the job's time"
                                      : sourceText(findParameter(design, swing.path)->provenance())});
    }
    return {Prose{ProseRole::Finding, "From the ranges to P50 and P90"},
            Prose{ProseRole::Body,
                  fmt::format(
                      "The cost and the time are worked out {} times. Each time, an input is drawn from a triangle "
                      "over its range, with its peak at the stated value, and the "
                      "model's error from a log-normal. P50 is the middle result, and P90 the one that a tenth exceed.",
                      countText(draws))},
            table};
}

} // namespace

Passages arithmeticPassages(const Design& design, const Assessment& assessment, const OptionAssessment& option,
                            FigureTopic topic) {
    const Option& own = *findById(design.options, option.id);
    const Design priced = withOverrides(design, own);
    const Prose inputs{ProseRole::Finding, "The inputs, and where they are from"};
    if (topic == FigureTopic::Draws && option.isSound()) {
        const OptionRisk* risk = riskOf(assessment, option);
        return risk ? simulationDerivation(design, *risk, assessment.risk->draws)
                    : Passages{Prose{ProseRole::Body, "The draws are still being made."}};
    }
    if (topic == FigureTopic::Capital) {
        return {Prose{ProseRole::Finding, billTitle(option)}, capitalDerivation(priced, option),
                Prose{ProseRole::Caption, "The quantities are counted from the drawing. " + gpuHourNote(option)}};
    }
    if (topic == FigureTopic::Cost && option.score) {
        return {Prose{ProseRole::Finding, fmt::format("From the hardware's price to the cost of {}", option.runName())},
                derivationTable("Of", option.costDerivation), inputs, costInputs(priced, own)};
    }
    if (topic == FigureTopic::Time && option.serving) {
        return {Prose{ProseRole::Finding, "From the model to the fleet"},
                derivationTable("Of", option.serving->fleet->working), inputs, timeInputs(priced, assessment, option)};
    }
    if (topic == FigureTopic::Time && option.performance) {
        Table derivation = derivationTable(option.performance->ladder);
        derivation.add(
            {"Finish", "lead time", "the option's, or else the project's", text(option.score->tco.leadTime)});
        derivation.add({"", "from the order", "lead time + the run's wall time", text(option.score->finish)});
        return {Prose{ProseRole::Finding, "From the job to the finish"}, working, inputs,
                timeInputs(priced, assessment, option)};
    }
    return {Prose{ProseRole::Body, "This option has a problem to mend before that can be worked out."}};
}

} // namespace scalewright
