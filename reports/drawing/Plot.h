#pragma once

#include "reports/drawing/Pen.h"

#include <cmath>
#include <functional>
#include <optional>

namespace scalewright {

struct Axis {
    std::string title;
    double min = 0;
    double max = 1;
    std::function<std::string(double)> label;
};

struct Series {
    /// A series with no label stays out of the legend. Fill is the band between `lower` and `points`, and Outline a
    /// faint one.
    LegendEntry look;
    std::vector<QPointF> points;
    std::vector<QPointF> lower;
};

/// A labelled vertical line.
struct Marker {
    double x = 0;
    std::string label;
};

/// A labelled range of x, shown along the top.
struct Stretch {
    double from = 0;
    double to = 0;
    std::string label;
};

/// What hovering near `x` shows. The first line is its heading.
struct Readout {
    double x = 0;
    std::vector<std::string> lines;
};

/// A chart as plain data, for the screen and the memo alike. x is logarithmic with ticks at powers of two, so every x
/// must be positive. y is linear from zero.
struct Plot {
    /// The finding.
    std::string title;
    Axis x;
    Axis y;
    std::vector<Series> series;
    std::vector<Marker> markers;
    /// Everything right of its x is shaded, as lying past the evidence or the drawing.
    std::optional<Marker> shadeFrom;
    std::vector<Readout> readouts;
    std::vector<Stretch> stretches;
};

/// Where a plot's data was drawn.
struct PlotFrame {
    QRectF area;
    double logMin = 0;
    double logMax = 1;

    double pixelOf(double x) const { return area.left() + area.width() * (std::log2(x) - logMin) / (logMax - logMin); }
};

/// The one place that uses Qt Charts. Call it only on the GUI thread.
PlotFrame paintPlot(const Pen& pen, const QRectF& area, const Plot& plot);

} // namespace scalewright
