#include "reports/content/decision/SizingContent.h"

#include "models/core/QuantityText.h"

namespace scalewright {
namespace {

std::string sizingFinding(const BatchSizing& sizing) {
    const auto gpus = [](std::optional<Count> count) { return counted(*count, "GPU"); };
    if (sizing.smallestMeasured) {
        return fmt::format("The smallest measured size that meets the window is {}{}", gpus(sizing.smallestMeasured),
                           sizing.smallestIfConfirmed
                               ? fmt::format("; {} would, if confirmed", countText(*sizing.smallestIfConfirmed))
                               : "");
    }
    return sizing.smallestIfConfirmed ? fmt::format("No measured size meets the window; {} would, if confirmed",
                                                    gpus(sizing.smallestIfConfirmed))
                                      : "No measured size meets the window, and no larger one is forecast to";
}

Table sizingTable(const SweepResult& swept) {
    const BatchSizing& sizing = *swept.sizing;
    Count largestMeasured = 0;
    for (const SweptSize& size : sizing.sizes) {
        largestMeasured = size.isMeasured ? size.gpus : largestMeasured;
    }
    Table table{
        {{"GPUs"}, {"Times are"}, {"Typical run", true}, {"Slowest run", true}, {"Margin", true}, {"Outcome", true}}};
    for (const SweptSize& size : sizing.sizes) {
        const bool fits = size.slowest <= sizing.allowed;
        const char* ifFitted = size.gpus > largestMeasured ? "extrapolated" : "interpolated";
        const Seconds margin = sizing.allowed - size.slowest;
        const std::string marginShown =
            fits ? text(margin) + " to spare" : text(size.slowest - sizing.allowed) + " over";
        Row& row = table.add({countCell(size.gpus), size.isMeasured ? "measured" : ifFitted, quantityCell(size.typical),
                              quantityCell(size.slowest), numberCell(margin.value, Unit::Time, marginShown)});
        const Cell ifFits = size.isMeasured ? Cell{"Passes", Ink::Good} : Cell{"Passes if confirmed", Ink::Warning};
        row.cells.back() = fits ? ifFits : Cell{"Fails", Ink::Error};
        row.isStressed = size.gpus == swept.target.gpus;
    }
    return table;
}

std::string headroomNote(const SweepResult& swept) {
    const BatchSizing& sizing = *swept.sizing;
    std::string note =
        fmt::format("On {}, the largest job that fits is {} of today's, if time grows in proportion to the work.",
                    counted(swept.target.gpus, "GPU"), percentText(sizing.largestJob));
    if (sizing.marginLasts) {
        note += fmt::format(" Growth uses up the margin in {}.", text(*sizing.marginLasts));
    }
    if (sizing.windowLasts) {
        note += fmt::format(" It overruns the window itself in {}.", text(*sizing.windowLasts));
    }
    return note;
}

} // namespace

Plot sizingPlot(const SweepResult& swept) {
    const BatchSizing& sizing = *swept.sizing;
    const double scale = displayScaleOf(sizing.allowed.value, Unit::Time);
    const double least = real(sizing.sizes.front().gpus);
    const double most = real(sizing.sizes.back().gpus) * 1.25;
    Plot plot{
        .title = sizingFinding(sizing),
        .x = {"GPUs", least, most, binaryCountText},
        .y = {"A run", 0, sizing.allowed.value / scale,
              [scale](double time) { return time == 0 ? "0" : text(Seconds(time * scale)); }},
        .series = {{{"Typical", Mark::Line, Ink::First}},
                   {{"Slowest", Mark::Line, Ink::Third}},
                   {{"Slowest measured", Mark::Dots, Ink::Text}}},
        .levels = {{{"Allowed " + text(sizing.allowed), Mark::Dashes, Ink::Error}, sizing.allowed.value / scale}}};
    for (const SweptSize& size : sizing.sizes) {
        const double gpus = real(size.gpus);
        plot.series[0].points.emplace_back(gpus, size.typical.value / scale);
        plot.series[1].points.emplace_back(gpus, size.slowest.value / scale);
        if (size.isMeasured) {
            plot.series[2].points.emplace_back(gpus, size.slowest.value / scale);
            plot.shadeFrom = {gpus, "Extrapolated"};
        }
        plot.y.max = std::max(plot.y.max, size.slowest.value / scale);
        plot.readouts.push_back(
            {gpus, {counted(size.gpus, "GPU"), "Typical " + text(size.typical), "Slowest " + text(size.slowest)}});
    }
    plot.markers.push_back({real(swept.target.gpus), counted(swept.target.gpus, "GPU")});
    return plot;
}

Passages sizingPassages(const SweepResult& swept, const Limits& limits) {
    return {sizingPlot(swept), sizingTable(swept), Prose{ProseRole::Body, headroomNote(swept)},
            Prose{ProseRole::Caption,
                  fmt::format("The window of {}, less {} in reserve, allows {}. The slowest run counts, not the "
                              "typical one. At a size that was not measured, it is "
                              "the slow end of the 80% range of a fit to the slowest runs.",
                              text(limits.window), percentText(limits.reserve), text(swept.sizing->allowed))}};
}

} // namespace scalewright
