#pragma once

#include "models/core/Currency.h"
#include "models/core/Units.h"
#include "reports/drawing/Pen.h"

#include <optional>

namespace scalewright {

struct BarSegment {
    double from = 0;
    double to = 0;
    Ink ink = Ink::Accent;
    /// A line is drawn as a whisker, for a range. Dashes outline the bar as it was at a baseline.
    Mark mark = Mark::Fill;
};

struct BarRow {
    std::string label;
    std::vector<BarSegment> segments;
    /// The text at the right of the bar.
    std::string figure;
    Ink figureInk = Ink::Text;
};

/// A stretch that is left out of an axis. The segments after it are given with its length subtracted.
struct AxisGap {
    double at = 0;
    double length = 0;
    std::string label;
};

/// Horizontal bars along one axis: stacked costs, or a timeline.
struct BarChart {
    std::string title;
    TextUnit unit;
    std::vector<LegendEntry> legend;
    std::vector<BarRow> rows;
    /// Drawn as a dashed line if it is above zero.
    double limit = 0;
    /// Whether the axis reaches the limit however far beyond the bars it is.
    bool reachesLimit = false;
    std::optional<AxisGap> leftOut;
    /// The axis starts at the last round value that is not above this.
    double start = 0;
    /// For a few bars that each carry their figure: larger type, and no axis.
    bool isPlain = false;
};

/// Assumes a title of one line and a legend of one row.
double preferredHeight(const BarChart& chart);

void paintBarChart(const Pen& pen, const QRectF& area, const BarChart& chart);

} // namespace scalewright
