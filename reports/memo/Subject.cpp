#include "reports/memo/Subject.h"

#include "models/core/Overloaded.h"

#include <algorithm>

namespace scalewright {
namespace {

constexpr double tallestBarChart = 820;
constexpr std::size_t mostOptionsAbreast = 4;

/// A plot or a diagram may lose this share of its height to fit at the foot of a page.
constexpr double figureSlack = 0.3;

void addProse(BlockList& memo, const Prose& prose) {
    if (prose.role == ProseRole::Finding) {
        memo.subheading(prose.text);
    } else if (prose.role == ProseRole::Caption) {
        memo.caption(prose.text);
    } else {
        memo.paragraph(prose.text);
    }
}

void addTableInParts(BlockList& memo, const Table& table) {
    for (const Table& part : table.isSideBySide ? splitByColumns(table, mostOptionsAbreast) : std::vector{table}) {
        memo.table(part);
    }
}

} // namespace

void addPlot(BlockList& memo, const Plot& plot, double height) {
    memo.figure(
        height, [plot](const Pen& pen, const QRectF& area) { paintPlot(pen, area, plot); }, height * figureSlack);
}

void addBars(BlockList& memo, const BarChart& chart) {
    memo.figure(std::min(preferredHeight(chart), tallestBarChart),
                [chart](const Pen& pen, const QRectF& area) { paintBarChart(pen, area, chart); });
}

void addDiagram(BlockList& memo, const Diagram& diagram, double tallest) {
    const QRectF bounds = measure(diagram).bounds;
    const double height = bounds.height() * std::min(0.9, memo.width() / bounds.width());
    memo.figure(
        std::min(height, tallest),
        [diagram](const Pen& pen, const QRectF& area) { paintDiagramToFit(pen, area, diagram); },
        std::min(height, tallest) * figureSlack);
}

void addPassages(BlockList& memo, const Passages& passages) {
    for (const Passage& passage : passages) {
        std::visit(Overloaded{[&](const Prose& prose) { addProse(memo, prose); },
                              [&](const Table& table) { addTableInParts(memo, table); },
                              [&](const Plot& plot) { addPlot(memo, plot); },
                              [&](const BarChart& chart) { addBars(memo, chart); }},
                   passage);
    }
}

} // namespace scalewright
