#include "reports/content/EvidenceContent.h"

#include "models/design/QuantityText.h"
#include "reports/content/CurveContent.h"

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

constexpr const char* notStated = "not stated";

std::string jobText(const SCurve& model) {
    return fmt::format("{} on {}", nameOf(model.collective), counted(model.ranks, "GPU"));
}

std::string optionalCount(const std::optional<Count>& count) {
    return count ? countText(*count) : notStated;
}

std::vector<std::string> runCells(Count number, const CollectiveRun& run) {
    return {countText(number),
            std::string(run.collective ? nameOf(*run.collective) : notStated),
            optionalCount(run.ranks),
            optionalCount(run.nodes),
            countText(std::ssize(run.rows)),
            text(run.peakBusbw())};
}

/// A modelled curve with its ceiling, and no measurement.
Plot modelPlot(const SCurve& model) {
    Plot plot = emptySCurve();

    plot.y.max = model.ceiling.value * 1.02;
    Series curve{{(model.isExtrapolated ? "Extrapolated: " : "Modelled: ") + jobText(model), Mark::Line, Ink::First}};
    for (const SCurvePoint& point : model.points) {
        curve.points.emplace_back(point.size.value, point.busbw.value);
        if (const double doublings = std::log2(point.size.value); doublings == std::round(doublings)) {
            readoutAt(plot, point.size)
                .lines.push_back(fmt::format("Modelled {} ({})", text(point.busbw), point.algorithm));
        }
    }
    plot.series = {curve,
                   {{"Ceiling " + text(model.ceiling), Mark::Dashes, Ink::Muted},
                    {{model.points.front().size.value, model.ceiling.value}, {plot.x.max, model.ceiling.value}}}};
    addRangeAndWinners(plot, model, Ink::First);
    return plot;
}

} // namespace

Plot sCurvePlot(const MeasuredRun& measured, const RunComparison& comparison, const std::string& optionName) {
    Plot plot = comparison.model ? modelPlot(*comparison.model) : emptySCurve();
    Series dots{{"Measured", Mark::Dots, Ink::Bandwidth}};
    Bytes largest;
    for (const CollectiveRow& row : measured.run.rows) {
        if (row.size.value < 1) {
            continue; // a logarithmic axis has no place for it
        }
        const CollectiveTiming& timing = row.timing();
        dots.points.emplace_back(row.size.value, timing.busbw.value);
        readoutAt(plot, row.size)
            .lines.push_back(fmt::format("Measured {} in {}", text(timing.busbw), text(timing.time)));
        largest = std::max(largest, row.size);
        plot.x.min = std::min(plot.x.min, row.size.value);
        plot.x.max = std::max(plot.x.max, row.size.value);
        plot.y.max = std::max(plot.y.max, timing.busbw.value * 1.02);
    }
    plot.series.push_back(std::move(dots));
    if (largest.value > 0 && largest.value < plot.x.max / 1.5) {
        plot.shadeFrom = {largest.value, "Past the measurements"};
    }
    plot.title = comparison.shareOfModel
                     ? fmt::format("At {}, “{}” reaches {} of the model of {}", binarySizeText(largest),
                                   measured.fileName, percentText(*comparison.shareOfModel), optionName)
                     : fmt::format("The measured run peaks at {}", text(measured.run.peakBusbw()));
    return plot;
}

std::string comparisonNote(const MeasuredRun& measured, const RunComparison& comparison) {
    const CollectiveRun& run = measured.run;
    std::string note = fmt::format("Dots: run {} of “{}”{}.", measured.number, measured.fileName,
                                   run.device.empty() ? "" : ", measured on " + run.device);
    if (comparison.model) {
        note += " The line is for this design's hardware, which may differ; measurements do not correct the model.";
    }
    if (std::ranges::any_of(run.rows, [](const CollectiveRow& row) { return row.size.value < 1; })) {
        note += " Rows of zero bytes are not drawn.";
    }
    return comparison.caveat.empty() ? note : note + " " + comparison.caveat;
}

Table runTable(std::span<const CollectiveRun> runs) {
    Table table{
        {{"Run", true}, {"Collective"}, {"Ranks", true}, {"Nodes", true}, {"Rows", true}, {"Peak busbw", true}}};
    for (const CollectiveRun& run : runs) {
        table.add(runCells(std::ssize(table.rows) + 1, run));
    }
    return table;
}

Table runTable(const Assessment& assessment, const OptionAssessment& option) {
    Table table = runTable({});
    table.columns.insert(table.columns.begin(), Column{"File"});
    const Column againstModel{"Of the model, at its largest size", true};
    table.columns.push_back(againstModel);
    for (std::size_t index = 0; index < assessment.runs.size(); ++index) {
        const MeasuredRun& measured = assessment.runs[index];
        const std::optional<double> share = option.comparisons[index].shareOfModel;
        std::vector<std::string> cells = runCells(measured.number, measured.run);
        cells.insert(cells.begin(), measured.fileName);
        cells.push_back(share ? percentText(*share) : "–");
        table.add(cells).path = measured.path;
    }
    for (const EvidenceSummary& file : assessment.evidence) {
        if (file.runs == 0) {
            table.add({file.name, "none"}).path = pathOf(EvidenceRef{file.id});
        }
    }
    return table;
}

} // namespace scalewright
