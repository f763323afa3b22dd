#include "reports/content/decision/ArithmeticContent.h"

#include "models/core/Ids.h"
#include "models/core/Overloaded.h"
#include "models/core/QuantityText.h"
#include "models/cost/Prices.h"
#include "models/decision/risk/Risk.h"
#include "models/design/inputs/Inputs.h"
#include "models/design/inputs/Overrides.h"
#include "reports/content/memo/Assumptions.h"
#include "reports/content/money/BillContent.h"
#include "reports/content/scale/DerivationContent.h"
#include "reports/wording/review/RiskWording.h"

namespace scalewright {
namespace {

Prose inputsHeading() {
    return {ProseRole::Finding, "The inputs, and where they are from"};
}

Passages cannotBeDerived() {
    return {Prose{ProseRole::Body, "This option has a problem that must be fixed before that can be calculated."}};
}

/// A cell that shows a product holds its result as its number.
Table capitalDerivation(const Design& priced, const Option& option, const BillOfMaterials& bill) {
    const Formatter format(priced);
    const TextUnit money = format.unit(Unit::Currency);
    Table table{{{"Item"}, {"Price", true}, {"Power", true}, {"Source of the price"}}};
    for (const BillLine& line : bill.lines) {
        const ParameterView price = *findParameter(priced, line.pricePath);
        const Provenance provenance = provenanceOfLine(line, price, option);
        const std::string count = countText(line.quantity);
        const std::string total = format.wholeMoney(line.total());
        const std::string priceShown =
            price.parameter->unit == Unit::Share
                ? fmt::format("{} → {}", price.text(), total)
                : fmt::format("{} × {} = {}", count, line.isQuoted ? format.wholeMoney(line.unitPrice) : price.text(),
                              total);
        const std::string powerShown = fmt::format("{} × {} = {}", count, text(line.unitPower), text(line.power()));
        table.add({line.item, numberCell(line.total().value, money, priceShown),
                   line.power().value > 0 ? numberCell(line.power().value, Unit::Power, powerShown) : Cell{noFigure},
                   fmt::format("{}: {}", nameOf(provenance.basis), sourceText(provenance))});
    }
    table
        .add({"Total", numberCell(bill.capital().value, money, format.wholeMoney(bill.capital())),
              quantityCell(bill.power())})
        .isStressed = true;
    return table;
}

Table costInputs(const Design& priced, const Option& option) {
    Table table{{{"Input"}, {"Value", true}, {"Basis"}, {"Source"}}};
    const auto add = [&](const ParameterView& view) {
        table.add({qualifiedLabel(priced, view), numberCell(std::get<double>(view.value()), view.unit(), view.text()),
                   nameOf(view.provenance().basis), sourceText(view.provenance())});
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

Passages simulationDerivation(const Design& design, const OptionRisk& risk, Count simulations) {
    const Formatter format(design);
    Table table{{{"Uncertain input"},
                 {"Range", true},
                 {"Present value at each end", true},
                 {"Finish at each end", true},
                 {"Source"}}};
    for (const Swing& swing : risk.swings) {
        table.add({inputText(swing.input), swingRangeText(swing, format),
                   fmt::format("{}, {}", format.money(swing.presentValue[0]), format.money(swing.presentValue[1])),
                   fmt::format("{}, {}", text(swing.finish[0]), text(swing.finish[1])),
                   swing.input.isModelError() ? "The 80% range of the job's time"
                                              : sourceText(findParameter(design, swing.input.path)->provenance())});
    }
    return {
        Prose{ProseRole::Finding, "From the ranges to P50 and P90"},
        Prose{ProseRole::Body,
              fmt::format("The cost and the time are simulated {} times (Monte Carlo). Each input is sampled from a "
                          "triangular distribution over its range, with its peak at the stated value, and the model's "
                          "error from a log-normal one. P50 is the median, and one result in ten exceeds P90.",
                          countText(simulations))},
        table};
}

Passages timeDerivation(const Design& priced, const Assessment& assessment, const OptionAssessment& option) {
    const Formatter format(priced);
    const auto withInputs = [&](const char* title, Table derivation) -> Passages {
        return {Prose{ProseRole::Finding, title}, std::move(derivation), inputsHeading(),
                timeInputs(priced, assessment, option)};
    };
    const auto ofJob = [&](const Ladder& ladder) {
        Table derivation = derivationTable(ladder, format);
        derivation.add(
            {"Finish", "lead time", "the option's, or else the project's", quantityCell(option.score->tco.leadTime)});
        derivation.add({"", "from the order", "lead time + the run's time on the GPUs that it gets",
                        quantityCell(option.score->finish)});
        return withInputs("From the job to the finish", std::move(derivation));
    };
    return std::visit(Overloaded{[](const Untimed&) { return cannotBeDerived(); },
                                 [&](const SteppedResult& stepped) { return ofJob(stepped.ladder); },
                                 [&](const SweepResult& swept) { return ofJob(swept.ladder); },
                                 [&](const ServiceResult& service) {
                                     return withInputs("From the model to the fleet",
                                                       derivationTable("Of", service.fleet->derivation, format));
                                 }},
                      option.work.result);
}

} // namespace

Passages arithmeticPassages(const Design& design, const Assessment& assessment, const OptionAssessment& option,
                            FigureTopic topic) {
    const Option& own = *findById(design.options, option.id);
    const Design priced = withOverrides(design, own);
    const Formatter format(design);
    if (topic == FigureTopic::Draws && option.isSound()) {
        const OptionRisk* risk = riskOf(assessment, option);
        return risk ? simulationDerivation(design, *risk, assessment.risk->simulations)
                    : Passages{Prose{ProseRole::Body, "The simulations are still running."}};
    }
    if (topic == FigureTopic::Capital) {
        return {
            Prose{ProseRole::Finding, billTitle(option)}, capitalDerivation(priced, own, option.cost.bill),
            Prose{ProseRole::Caption, "The quantities are counted from the drawing. " + gpuHourNote(option, format)}};
    }
    if (topic == FigureTopic::Cost && option.score) {
        return {Prose{ProseRole::Finding, "From the hardware's price to the present value"},
                derivationTable("Of", option.cost.detail.derivation, format), inputsHeading(), costInputs(priced, own)};
    }
    return topic == FigureTopic::Time ? timeDerivation(priced, assessment, option) : cannotBeDerived();
}

} // namespace scalewright
