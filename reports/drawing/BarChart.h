#pragma once

#include "models/design/Units.h"
#include "reports/drawing/Pen.h"

namespace scalewright {

struct BarSegment {
    double from = 0;
    double to = 0;
    Ink ink = Ink::Accent;
    Mark mark = Mark::Fill;
};

struct BarRow {
    std::string label;
    std::vector<BarSegment> segments;
    /// Stands at the right.
    std::string figure;
};

/// Horizontal bars along one axis from zero: stacked costs, or a timeline.
struct BarChart {
    std::string title;
    Unit unit = Unit::None;
    std::vector<LegendEntry> legend;
    std::vector<BarRow> rows;
    /// Drawn as a dashed line if it is above zero.
    double limit = 0;
};

/// With a title of one line and a legend of one row.
double preferredHeight(const BarChart& chart);

void paintBarChart(const Pen& pen, const QRectF& area, const BarChart& chart);

} // namespace scalewright
