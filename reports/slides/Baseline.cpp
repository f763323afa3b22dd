#include "reports/slides/Baseline.h"

#include <algorithm>

namespace scalewright {
namespace {

constexpr const char* baselineLabel = "Before the questions";

/// Each lane whose figure has moved is outlined where its bars were.
void addBaselineMarks(Lanes& picture, const Lanes& was) {
    bool hasAny = false;
    for (Lane& lane : picture.lanes) {
        const auto same = std::ranges::find(was.lanes, lane.id, &Lane::id);
        if (same == was.lanes.end() || same->figure == lane.figure || same->bars.empty()) {
            continue;
        }
        // A wait, a due date and the rest of a chance are not part of the bar.
        std::vector<LaneBar> bars = same->bars;
        std::erase_if(bars, [&](const LaneBar& bar) { return same->bars.size() > 1 && bar.mark != Mark::Fill; });
        if (!bars.empty()) {
            const LaneBar outline{std::ranges::min(bars, {}, &LaneBar::from).from,
                                  std::ranges::max(bars, {}, &LaneBar::to).to, Ink::Text, Mark::Dashes};
            lane.bars.push_back(outline);
            if (picture.ticks.empty()) {
                picture.from = std::min(picture.from, outline.from);
                picture.to = std::max(picture.to, outline.to);
            }
            hasAny = true;
        }
    }
    if (hasAny) {
        picture.legend.push_back({baselineLabel, Mark::Dashes, Ink::Text});
    }
}

void addBaselineMarks(StackedColumns& picture, const StackedColumns& was) {
    bool hasAny = false;
    for (BarRow& row : picture.chart.rows) {
        const auto same = std::ranges::find(was.chart.rows, row.label, &BarRow::label);
        if (same != was.chart.rows.end() && same->figure != row.figure && !same->segments.empty()) {
            row.segments.push_back({0, same->segments.back().to, Ink::Text, Mark::Dashes});
            hasAny = true;
        }
    }
    if (hasAny) {
        picture.chart.legend.push_back({baselineLabel, Mark::Dashes, Ink::Text});
    }
}

/// Each line that has moved is drawn again where it was, dashed and in its own ink.
void addBaselineMarks(Plot& plot, const Plot& was) {
    // Axes that write the same value differently have different units.
    if (plot.y.label(1) != was.y.label(1) || plot.scale != was.scale) {
        return;
    }
    std::vector<Series> dashed;
    for (const Series& before : was.series) {
        const auto now = std::ranges::find_if(plot.series, [&](const Series& series) {
            return series.look.mark == Mark::Line && series.look.ink == before.look.ink;
        });
        if (before.look.mark == Mark::Line && now != plot.series.end() && now->points != before.points) {
            const std::string label = dashed.empty() ? baselineLabel : "";
            dashed.push_back({{label, Mark::Dashes, before.look.ink}, before.points});
            plot.y.max = std::max(plot.y.max, was.y.max);
        }
    }
    plot.series.insert(plot.series.end(), dashed.begin(), dashed.end());
}

template <class Picture>
void addBaselineOfKind(Slide& slide, const Slide& was) {
    if (auto* picture = std::get_if<Picture>(&slide.picture);
        picture != nullptr && std::holds_alternative<Picture>(was.picture)) {
        addBaselineMarks(*picture, std::get<Picture>(was.picture));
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
    addBaselineOfKind<Lanes>(slide, was);
    addBaselineOfKind<StackedColumns>(slide, was);
    addBaselineOfKind<Plot>(slide, was);
}

} // namespace scalewright
