#include "reports/slides/Baseline.h"

#include <fmt/format.h>

#include <algorithm>

namespace scalewright {
namespace {

/// Rows are paired by their names, since they may be in another order.
void addBaselineMarks(BarChart& chart, const BarChart& was) {
    bool hasAny = false;
    for (BarRow& row : chart.rows) {
        const auto same = std::ranges::find(was.rows, row.label, &BarRow::label);
        if (same != was.rows.end() && same->figure != row.figure && !same->segments.empty()) {
            const double from = std::ranges::min(same->segments, {}, &BarSegment::from).from;
            row.segments.push_back(
                {from, std::ranges::max(same->segments, {}, &BarSegment::to).to, Ink::Text, Mark::Dashes});
            chart.start = std::min(chart.start, from);
            hasAny = true;
        }
    }
    if (hasAny) {
        chart.legend.push_back({"Baseline", Mark::Dashes, Ink::Muted});
    }
}

/// Each line that has moved is drawn again where it was, dashed and in its own ink.
void addBaselineMarks(Plot& plot, const Plot& was) {
    // Axes that write the same value differently have different units.
    if (plot.y.label(1) != was.y.label(1)) {
        return;
    }
    std::vector<Series> dashed;
    for (const Series& before : was.series) {
        const auto now = std::ranges::find_if(plot.series, [&](const Series& series) {
            return series.look.mark == Mark::Line && series.look.ink == before.look.ink;
        });
        if (before.look.mark == Mark::Line && now != plot.series.end() && now->points != before.points) {
            const std::string label = dashed.empty() ? "Baseline" : "";
            dashed.push_back({{label, Mark::Dashes, before.look.ink}, before.points});
            plot.y.max = std::max(plot.y.max, was.y.max);
        }
    }
    plot.series.insert(plot.series.end(), dashed.begin(), dashed.end());
}

void addBaselineMarks(Table& table, const Table& was) {
    for (Row& row : table.rows) {
        const auto same = std::ranges::find(was.rows, row.cells.front().text,
                                            [](const Row& each) { return each.cells.front().text; });
        for (std::size_t column = 1; same != was.rows.end() && column < row.cells.size(); ++column) {
            if (table.columns[column].isFigure && same->cells[column].text != row.cells[column].text) {
                row.cells[column].text += fmt::format(" (was {})", same->cells[column].text);
            }
        }
    }
}

template <class Figure>
void addBaselineOfKind(Slide& slide, const Slide& was) {
    if (auto* figure = std::get_if<Figure>(&slide.figure);
        figure != nullptr && std::holds_alternative<Figure>(was.figure)) {
        addBaselineMarks(*figure, std::get<Figure>(was.figure));
    }
}

} // namespace

void addBaseline(Slide& slide, const Slide& was) {
    for (Tile& figure : slide.figures) {
        if (const auto same = std::ranges::find(was.figures, figure.id, &Tile::id);
            same != was.figures.end() && same->text != figure.text) {
            figure.note = "was " + same->text;
        }
    }
    addBaselineOfKind<BarChart>(slide, was);
    addBaselineOfKind<Plot>(slide, was);
    addBaselineOfKind<Table>(slide, was);
}

} // namespace scalewright
