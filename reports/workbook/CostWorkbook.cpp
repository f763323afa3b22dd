#include "reports/workbook/CostWorkbook.h"

#include "models/project/files/WholeFile.h"
#include "reports/content/decision/OptionContent.h"
#include "reports/content/memo/BoardContent.h"
#include "reports/wording/VerdictWording.h"
#include "reports/workbook/OptionSheet.h"

namespace scalewright {

Result<> writeCostWorkbook(const QString& path, const Evaluation& evaluation) {
    const auto& [design, assessment] = evaluation;
    if (std::ranges::none_of(assessment.options, [](const OptionAssessment& each) { return each.figures.allRun(); })) {
        return fail("no option can run the work, so there is no cost to write; fix the design's problems first");
    }
    std::deque<Sheet> sheets;
    Sheet& summary = sheets.emplace_back("Summary");
    Sheet& inputs = sheets.emplace_back("Inputs");
    inputs.startRow("Inputs of every option", CellStyle::Title);
    inputs.headings({"Input", "Value", "Basis", "Source"});
    InputCells shared;
    for (const std::string key : economicsKeys()) {
        shared.emplace("economics." + key, inputs.fromOutside(addInputRow(inputs, design, "economics." + key)));
    }

    summary.startRow(design.name.empty() ? "Cost of each option" : design.name, CellStyle::Title);
    summary.startRow("Amounts are in " + design.catalog.currency +
                     ". Blue figures are inputs, and black ones are formulas.");
    summary.startRow("", CellStyle::Text);
    summary.headings(
        {"Option", "Sheet", "Outcome", "Capital", "Total spend", "Total cost of ownership", "Net present value (NPV)"});
    for (const OptionAssessment& option : assessment.options) {
        summary.startRow(option.name);
        if (!option.figures.allRun()) {
            summary.text("");
            summary.text(outcomeCell(option, assessment.verdict).text);
            continue;
        }
        Sheet& sheet = sheets.emplace_back(fmt::format("Option {}", &option - assessment.options.data() + 1));
        const OptionTotals totals = fillOptionSheet(sheet, design, option, shared);
        summary.text(sheet.name());
        summary.text(outcomeCell(option, assessment.verdict).text);
        for (const Formula& total : {totals.capital, totals.spend, totals.total, totals.presentValue}) {
            summary.formula(sheet.fromOutside(total), CellStyle::Whole);
        }
    }
    summary.startRow("When this was written: " + verdictText(design, assessment), CellStyle::Text, 1);
    summary.startRow("The outcomes, each year's utilisation and the rented hours come from Scalewright's timeline. "
                     "They do not update if you change dates or GPUs here.");
    summary.startRow(examplePriceNote(assessment));
    return workbookBytes(sheets)
        .map_error([&](const Error& error) { return errorInFile(path, error); })
        .and_then([&](const QByteArray& bytes) { return writeBytes(path, bytes); });
}

} // namespace scalewright
