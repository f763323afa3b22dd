#include "reports/drawing/Plot.h"

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLegend>
#include <QLineSeries>
#include <QScatterSeries>
#include <QValueAxis>

#include <algorithm>
#include <array>

// Qt Charts' titles, labels and legend are HTML and elide, and its logarithmic axis has only printf labels. So it draws
// the series alone, against log2(x), and the axes and the text are drawn here.

namespace scalewright {
namespace {

constexpr double tickRowHeight = 20;
constexpr double markerRowHeight = 16;

QList<QPointF> onAxes(const PlotFrame& frame, const std::vector<QPointF>& points) {
    QList<QPointF> placed;
    for (const QPointF& point : points) {
        placed.append({frame.onXAxis(point.x()), frame.onYAxis(point.y())});
    }
    return placed;
}

QAreaSeries* makeBand(const PlotFrame& frame, const Series& series, const QBrush& brush) {
    auto* band = new QAreaSeries;
    band->setUpperSeries(new QLineSeries(band));
    band->setLowerSeries(new QLineSeries(band));
    band->upperSeries()->replace(onAxes(frame, series.points));
    band->lowerSeries()->replace(onAxes(frame, series.lower));
    band->setPen(Qt::NoPen);
    band->setBrush(brush);
    return band;
}

QAbstractSeries* makeSeries(const Pen& pen, const PlotFrame& frame, const Series& series) {
    const QColor colour = pen.colour(series.look.ink);
    if (series.look.mark == Mark::Fill || series.look.mark == Mark::Outline) {
        return makeBand(frame, series, series.look.mark == Mark::Fill ? colour : pen.tint(series.look.ink, 0.18));
    }
    if (series.look.mark == Mark::Dots) {
        auto* dots = new QScatterSeries;
        dots->replace(onAxes(frame, series.points));
        dots->setMarkerSize(series.dotSize);
        dots->setPen(QPen(pen.colour(Ink::Surface), 1));
        dots->setBrush(colour);
        return dots;
    }
    auto* line = new QLineSeries;
    line->replace(onAxes(frame, series.points));
    const bool isSolid = series.look.mark == Mark::Line;
    line->setPen(QPen(colour, isSolid ? series.lineWidth : 1.5, isSolid ? pen.strokeOf(series.look.ink) : Qt::DotLine,
                      Qt::FlatCap, Qt::RoundJoin));
    return line;
}

bool isDrawnByPen(const Series& series) {
    return series.look.mark == Mark::Rings || series.look.mark == Mark::Diamonds;
}

QValueAxis* makeAxis(double min, double max) {
    auto* axis = new QValueAxis;
    axis->setRange(min, max);
    axis->hide();
    return axis;
}

void paintSeries(const Pen& pen, const PlotFrame& frame, const Plot& plot) {
    QGraphicsScene scene;
    auto* chart = new QChart;
    scene.addItem(chart);
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    // The chart clips at its plot area, so that is made larger than the frame, for dots and lines on the edge.
    constexpr double overhang = 6;
    const double xOverhang = overhang * (frame.xHigh - frame.xLow) / frame.area.width();
    const double yOverhang = overhang * (frame.yHigh - frame.yLow) / frame.area.height();
    QValueAxis* xAxis = makeAxis(frame.xLow - xOverhang, frame.xHigh + xOverhang);
    QValueAxis* yAxis = makeAxis(frame.yLow - yOverhang, frame.yHigh + yOverhang);
    chart->addAxis(xAxis, Qt::AlignBottom);
    chart->addAxis(yAxis, Qt::AlignLeft);
    const auto add = [&](QAbstractSeries* drawn) {
        chart->addSeries(drawn);
        drawn->attachAxis(xAxis);
        drawn->attachAxis(yAxis);
    };
    for (const Series& series : plot.series) {
        if (isDrawnByPen(series)) {
            continue;
        }
        add(makeSeries(pen, frame, series));
        if (const QBrush hatch = pen.hatchOf(series.look.ink);
            series.look.mark == Mark::Fill && hatch.style() != Qt::NoBrush) {
            add(makeBand(frame, series, hatch));
        }
    }
    for (const auto& [look, y] : plot.levels) {
        add(makeSeries(pen, frame, {look, {{frame.xAt(frame.xLow), y}, {frame.xAt(frame.xHigh), y}}}));
    }
    const QRectF target = frame.area.adjusted(-overhang, -overhang, overhang, overhang);
    chart->resize(target.size());
    chart->setPlotArea({QPointF(), target.size()});
    chart->layout()->activate();
    // Qt Charts strokes a dashed line as a path, which the painter's brush would fill.
    pen.painter().setBrush(Qt::NoBrush);
    scene.render(&pen.painter(), target, {QPointF(), target.size()});

    for (const Series& series : plot.series) {
        if (!isDrawnByPen(series)) {
            continue;
        }
        for (const QPointF& point : series.points) {
            pen.point(frame.pixelOf(point), series.look.mark, series.look.ink);
        }
    }
}

/// The axis's own ticks, or else powers of ten; if too few of those lie on it, finer ones.
std::vector<double> decadeTicks(const Axis& axis) {
    constexpr std::size_t fewest = 3;
    const auto isOutside = [&](double tick) { return tick < axis.min * (1 - 1e-9) || tick > axis.max * (1 + 1e-9); };
    std::vector<double> ticks = axis.ticks;
    std::erase_if(ticks, isOutside);
    for (const std::vector<double>& multiples : {std::vector{1.0}, {1, 2, 5}, {1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8}}) {
        if (ticks.size() >= fewest) {
            break;
        }
        ticks.clear();
        for (auto power = static_cast<int>(std::floor(std::log10(axis.min))); power <= std::log10(axis.max); ++power) {
            std::ranges::transform(multiples, std::back_inserter(ticks),
                                   [&](double each) { return each * std::pow(10, power); });
        }
        std::erase_if(ticks, isOutside);
    }
    return ticks;
}

/// Ticks at powers of two, as many as the frame has room to label.
std::vector<double> doublingTicks(const PlotFrame& frame, const Axis& axis) {
    const auto first = static_cast<int>(std::ceil(frame.xLow));
    double widest = 0;
    for (int power = first; power <= frame.xHigh; ++power) {
        widest = std::max(widest, widthOf(axis.label(std::exp2(power)), captionStyle));
    }
    const double pitch = frame.area.width() / (frame.xHigh - frame.xLow);
    // Each of these divides ten doublings, or nearly, so that ticks fall on 1 KiB, 1 MiB and 1 GiB.
    constexpr std::array strides{1, 2, 5, 10};
    const auto* stride =
        std::find_if(strides.begin(), strides.end() - 1, [&](int each) { return each * pitch >= widest + gap; });
    std::vector<double> ticks;
    for (int power = first; power <= frame.xHigh; ++power) {
        if (power % *stride == 0) {
            ticks.push_back(std::exp2(power));
        }
    }
    return ticks;
}

void paintXTicks(const Pen& pen, const PlotFrame& frame, const Axis& axis, const std::vector<double>& ticks) {
    const double y = frame.area.bottom();
    for (const double tick : ticks) {
        const double x = frame.pixelOf(tick);
        pen.line({x, y}, {x, y + 4}, Ink::Muted);
        pen.label({x, y + 4 + tickRowHeight / 2}, axis.label(tick), captionStyle, Qt::AlignHCenter);
    }
    pen.line(frame.area.bottomLeft(), frame.area.bottomRight(), Ink::Muted);
    pen.label({frame.area.center().x(), y + 1.5 * tickRowHeight}, axis.title, captionStyle, Qt::AlignHCenter);
}

/// Every other tick is left out if the labels would crowd.
void paintYTicks(const Pen& pen, const PlotFrame& frame, const Axis& axis, const std::vector<double>& ticks) {
    const std::size_t stride = frame.area.height() < markerRowHeight * static_cast<double>(ticks.size()) ? 2 : 1;
    for (std::size_t index = 0; index < ticks.size(); index += stride) {
        const double y = frame.rowOf(ticks[index]);
        pen.line({frame.area.left(), y}, {frame.area.right(), y}, Ink::Rule);
        pen.label({frame.area.left() - gap, y}, axis.label(ticks[index]), captionStyle, Qt::AlignRight);
    }
}

/// Labels stand above the plot, each as near its line as its neighbours and the edges allow.
void paintMarkers(const Pen& pen, const PlotFrame& frame, std::vector<Marker> markers, double leftLimit) {
    const TextStyle style{TextSize::Small, Ink::Text, QFont::Medium};
    std::ranges::sort(markers, std::greater(), &Marker::x);
    double widthToCome = 0;
    for (const Marker& marker : markers) {
        widthToCome += widthOf(marker.label, style) + gap;
    }
    double rightLimit = frame.area.right() + gap;
    for (const Marker& marker : markers) {
        const double x = frame.pixelOf(marker.x);
        const double width = widthOf(marker.label, style);
        const double right = std::min(rightLimit, std::max(x + width / 2, leftLimit + widthToCome));
        pen.line({x, frame.area.top() - 4}, {x, frame.area.bottom()}, Ink::Text, 1, Qt::DashLine);
        pen.label({right, frame.area.top() - 4 - markerRowHeight / 2}, marker.label, style, Qt::AlignRight);
        rightLimit = right - width - gap;
        widthToCome -= width + gap;
    }
}

/// Each stretch is a bracket above the plot. A bracket that is too short for its label has none.
void paintStretches(const Pen& pen, const PlotFrame& frame, const std::vector<Stretch>& stretches, double leftLimit) {
    const double y = frame.area.top() - 5;
    for (const Stretch& stretch : stretches) {
        const double left = stretch.from > 0 ? frame.pixelOf(stretch.from) + 1.5 : frame.area.left();
        const double right = frame.pixelOf(stretch.to) - 1.5;
        pen.line({left, y}, {std::max(left, right), y}, Ink::Variance, 3);
        if (const double clear = std::max(left, leftLimit + gap);
            widthOf(stretch.label, captionStyle) <= right - clear) {
            pen.label({(clear + right) / 2, y - 2 - markerRowHeight / 2}, stretch.label, {TextSize::Small},
                      Qt::AlignHCenter);
        }
    }
}

/// What a tag must keep clear of: every point, and small boxes along every line.
std::vector<QRectF> inkedPlacesOf(const PlotFrame& frame, const Plot& plot) {
    constexpr double pitch = 12;
    std::vector<QRectF> places;
    std::ranges::transform(plot.levels, std::back_inserter(places), [&](const Level& level) {
        return QRectF(frame.area.left(), frame.rowOf(level.y) - 3, frame.area.width(), 6);
    });
    for (const Series& series : plot.series) {
        const bool isOfPoints = series.look.mark == Mark::Dots || isDrawnByPen(series);
        for (std::size_t index = 0; index < series.points.size(); ++index) {
            const QLineF stretch(frame.pixelOf(series.points[index]),
                                 frame.pixelOf(series.points[std::max<std::size_t>(index, 1) - 1]));
            if (isOfPoints) {
                places.emplace_back(stretch.p1() - QPointF(3, 3), QSizeF(6, 6));
            }
            const int boxes = series.look.mark == Mark::Line
                                  ? static_cast<int>(std::min(stretch.length(), frame.area.width()) / pitch) + 1
                                  : 0;
            for (int box = 0; box < boxes; ++box) {
                places.emplace_back(stretch.pointAt(static_cast<double>(box) / boxes) - QPointF(1, 1), QSizeF(2, 2));
            }
        }
    }
    return places;
}

QPointF nearestIn(const QRectF& box, QPointF point) {
    return {std::clamp(point.x(), box.left(), box.right()), std::clamp(point.y(), box.top(), box.bottom())};
}

double distanceFrom(const QRectF& box, QPointF point) {
    return QLineF(point, nearestIn(box, point)).length();
}

/// Each tag is at the end of a short line, in the nearest place that is clear of the series and of the earlier tags.
void paintTags(const Pen& pen, const PlotFrame& frame, const Plot& plot) {
    std::vector<QRectF> taken = plot.tags.empty() ? std::vector<QRectF>() : inkedPlacesOf(frame, plot);
    constexpr int bearings = 12;
    constexpr int rings = 7;
    for (const PointTag& tag : plot.tags) {
        const TextStyle style = tag.isMinor ? captionStyle : TextStyle{TextSize::Small, Ink::Text, QFont::DemiBold};
        const QPointF dot = frame.pixelOf(tag.point);
        QRectF box(0, 0, widthOf(tag.label, style) + 4, 13);
        bool isClear = false;
        const auto isNearer = [&](const PointTag& other) {
            return distanceFrom(box, frame.pixelOf(other.point)) < distanceFrom(box, dot);
        };
        // The first round takes no place that is nearer to another tag's point.
        for (int place = 0; place < 2 * rings * bearings && !isClear; ++place) {
            const int ring = place / bearings % rings;
            box.moveCenter(dot + QLineF::fromPolar(18 + 9 * ring, 270 + 360.0 * place / bearings).p2());
            isClear = frame.area.contains(box) &&
                      (place >= rings * bearings || std::ranges::none_of(plot.tags, isNearer)) &&
                      std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(box); });
        }
        if (isClear || !tag.isMinor) {
            pen.line(dot, nearestIn(box, dot), Ink::Muted, 0.75);
            pen.label(box.center(), tag.label, style, Qt::AlignHCenter);
            taken.push_back(box);
        }
    }
}

std::vector<LegendEntry> legendOf(const Plot& plot) {
    std::vector<LegendEntry> legend;
    std::ranges::transform(plot.series, std::back_inserter(legend), &Series::look);
    std::ranges::transform(plot.levels, std::back_inserter(legend), &Level::look);
    std::erase_if(legend, [](const LegendEntry& entry) { return entry.label.empty(); });
    std::ranges::stable_partition(legend, [](const LegendEntry& entry) { return entry.mark != Mark::Outline; });
    if (plot.shadeFrom) {
        legend.push_back({plot.shadeFrom->label, Mark::Outline, Ink::Variance});
    }
    return legend;
}

} // namespace

PlotFrame paintPlot(const Pen& pen, const QRectF& area, const Plot& plot) {
    const QRectF body = pen.header(area, plot.title, legendOf(plot));
    const bool hasLogY = plot.scale == PlotScale::Decades || plot.scale == PlotScale::DoublingsByDecades;
    const std::vector<double> yTicks = hasLogY ? decadeTicks(plot.y) : roundTicks(plot.y.max, 5);
    double yLabelWidth = 0;
    for (const double tick : yTicks) {
        yLabelWidth = std::max(yLabelWidth, widthOf(plot.y.label(tick), captionStyle));
    }
    const bool isLinear = plot.scale == PlotScale::Linear;
    const std::vector<double> linearTicks =
        plot.x.ticks.empty() ? roundTicks(plot.x.max, static_cast<int>(body.width() / 90)) : plot.x.ticks;
    const double xLow = isLinear ? 0 : std::log2(plot.x.min);
    const double rightMargin =
        std::max(2.5 * gap, isLinear ? widthOf(plot.x.label(linearTicks.back()), captionStyle) / 2 : 0);
    const PlotFrame frame{body.adjusted(yLabelWidth + gap, markerRowHeight + gap, -rightMargin, -2 * tickRowHeight),
                          xLow,
                          isLinear ? linearTicks.back() : std::max(std::log2(plot.x.max), xLow + 1),
                          hasLogY,
                          hasLogY ? std::log2(plot.y.min) : 0,
                          hasLogY ? std::log2(plot.y.max) : yTicks.back(),
                          !isLinear};
    if (frame.area.width() < gap || frame.area.height() < gap) {
        return frame;
    }

    if (plot.shadeFrom) {
        const double left = std::clamp(frame.pixelOf(plot.shadeFrom->x), frame.area.left(), frame.area.right());
        pen.painter().fillRect(QRectF(QPointF(left, frame.area.top()), frame.area.bottomRight()),
                               pen.tint(Ink::Variance, 0.18));
    }

    paintYTicks(pen, frame, plot.y, yTicks);
    paintSeries(pen, frame, plot);
    paintTags(pen, frame, plot);
    pen.label({body.left(), body.top() + markerRowHeight / 2 - 3}, plot.y.title, captionStyle);
    if (isLinear) {
        paintXTicks(pen, frame, plot.x, linearTicks);
    } else {
        const bool hasDoublings = plot.scale == PlotScale::Doublings || plot.scale == PlotScale::DoublingsByDecades;
        paintXTicks(pen, frame, plot.x, hasDoublings ? doublingTicks(frame, plot.x) : decadeTicks(plot.x));
    }
    paintStretches(pen, frame, plot.stretches, body.left() + widthOf(plot.y.title, captionStyle));
    paintMarkers(pen, frame, plot.markers, body.left() + widthOf(plot.y.title, captionStyle));
    return frame;
}

} // namespace scalewright
