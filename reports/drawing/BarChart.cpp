#include "reports/drawing/BarChart.h"

#include "models/core/QuantityText.h"

#include <algorithm>
#include <utility>

namespace scalewright {
namespace {

constexpr double barHeaderHeight = 50;
constexpr double barAxisHeight = 20;

TextStyle barLabelStyleOf(const BarChart& chart) {
    return {chart.isPlain ? TextSize::Body : TextSize::Small};
}

double barAxisHeightOf(const BarChart& chart) {
    return chart.isPlain ? 0 : barAxisHeight;
}

double rowPitch(const BarChart& chart) {
    // Labels get up to half of a chart's width, and few charts are narrower than twice this.
    constexpr double usualLabelWidth = 330;
    const double dense = chart.rows.size() > 4 ? 17 : 23;
    double pitch = chart.isPlain ? 32 : dense;
    for (const BarRow& row : chart.rows) {
        pitch = std::max(pitch, heightOf(row.label, barLabelStyleOf(chart), usualLabelWidth) + 2);
    }
    return pitch;
}

void paintSegment(const Pen& pen, const QRectF& area, const BarSegment& segment) {
    if (segment.mark == Mark::Dashes) {
        pen.painter().setPen(QPen(pen.colour(segment.ink), 1.25, Qt::DashLine));
        pen.painter().setBrush(Qt::NoBrush);
        pen.painter().drawRect(area.adjusted(0, -2, 0, 2));
        return;
    }
    if (segment.mark != Mark::Line) {
        pen.bar(area, segment.mark, segment.ink);
        return;
    }
    const double y = area.center().y();
    pen.line({area.left(), y}, {area.right(), y}, segment.ink, 1.5);
    for (const double x : {area.left(), area.right()}) {
        pen.line({x, y - area.height() / 4}, {x, y + area.height() / 4}, segment.ink, 1.5);
    }
}

/// The distance between two ticks, on an axis that covers `span` and ends at `end`.
double tickStep(double span, double end, const QRectF& bars, TextUnit unit) {
    const double scale = displayScaleOf(end, unit.unit());
    return roundTicks(span / scale, static_cast<int>(bars.width() / 80)).at(1) * scale;
}

/// If a stretch of the axis is left out, the only mark after that stretch is the end of the axis.
void paintBarAxis(const Pen& pen, const QRectF& bars, double start, double end, const BarChart& chart) {
    const double y = bars.bottom() + barAxisHeight / 2;
    const auto pixelOf = [&](double value) { return bars.left() + bars.width() * (value - start) / (end - start); };
    double lastTicked = end * (1 + 1e-9);
    if (chart.leftOut) {
        pen.label({pixelOf(chart.leftOut->at), y}, chart.leftOut->label, captionStyle, Qt::AlignHCenter);
        pen.label({bars.right(), y}, roundedText(end + chart.leftOut->length, chart.unit), captionStyle,
                  Qt::AlignRight);
        lastTicked =
            chart.leftOut->at - end * (widthOf(chart.leftOut->label, captionStyle) / 2 + 4 * gap) / bars.width();
    }
    const double step = tickStep(end - chart.start, end, bars, chart.unit);
    std::string previous;
    for (int count = 0; start + count * step <= lastTicked; ++count) {
        const double tick = start + count * step;
        pen.line({pixelOf(tick), bars.top()}, {pixelOf(tick), bars.bottom()}, Ink::Rule);
        // On a short stretch of axis, three digits may not tell two ticks apart.
        if (const std::string label = tick == 0 ? "0" : roundedText(tick, chart.unit);
            std::exchange(previous, label) != label) {
            pen.label({pixelOf(tick), y}, label, captionStyle, Qt::AlignHCenter);
        }
    }
}

} // namespace

double preferredHeight(const BarChart& chart) {
    return barHeaderHeight - (chart.isPlain && chart.legend.empty() ? 2 * gap : 0) +
           rowPitch(chart) * static_cast<double>(chart.rows.size()) + barAxisHeightOf(chart);
}

void paintBarChart(const Pen& pen, const QRectF& area, const BarChart& chart) {
    const QRectF body = pen.header(area, chart.title, chart.legend);
    const TextStyle barLabelStyle = barLabelStyleOf(chart);
    double labelWidth = 0;
    double figureWidth = 0;
    double most = 0;
    for (const BarRow& row : chart.rows) {
        labelWidth = std::clamp(widthOf(row.label, barLabelStyle), labelWidth, std::max(labelWidth, body.width() / 2));
        figureWidth = std::max(figureWidth, widthOf(row.figure, barLabelStyle));
        for (const BarSegment& segment : row.segments) {
            most = std::max(most, segment.to);
        }
    }
    // A limit far beyond the bars would squeeze them to nothing.
    const bool showsLimit = chart.limit > 0 && (chart.reachesLimit || chart.limit < 3 * most);
    const QRectF bars = body.adjusted(labelWidth + gap, 0, -figureWidth - 2 * gap, -barAxisHeightOf(chart));
    const double end = std::max({most, showsLimit ? chart.limit * 1.02 : 0, chart.start * 1.001, most > 0 ? 0.0 : 1.0});
    const double step = tickStep(end - chart.start, end, bars, chart.unit);
    const double start = std::floor(chart.start / step) * step;
    const auto pixelOf = [&](double value) { return bars.left() + bars.width() * (value - start) / (end - start); };
    if (!chart.isPlain) {
        paintBarAxis(pen, bars, start, end, chart);
    }

    const double pitch = bars.height() / static_cast<double>(std::max<std::size_t>(1, chart.rows.size()));
    const double thickness = std::min(pitch * 0.7, 26.0);
    double y = bars.top() + pitch / 2;
    for (const BarRow& row : chart.rows) {
        pen.paragraph({body.left(), y - heightOf(row.label, barLabelStyle, labelWidth) / 2, labelWidth, 0}, row.label,
                      barLabelStyle);
        for (const BarSegment& segment : row.segments) {
            const double width = std::max(1.5, pixelOf(segment.to) - pixelOf(segment.from));
            paintSegment(pen, {pixelOf(segment.from), y - thickness / 2, width, thickness}, segment);
        }
        const TextStyle figureStyle{barLabelStyle.size, row.figureInk};
        if (chart.isPlain) {
            const double reach = row.segments.empty() ? start : std::ranges::max(row.segments, {}, &BarSegment::to).to;
            pen.label({pixelOf(reach) + gap, y}, row.figure, figureStyle);
        } else {
            pen.label({body.right(), y}, row.figure, figureStyle, Qt::AlignRight);
        }
        y += pitch;
    }
    if (chart.leftOut) {
        const double x = pixelOf(chart.leftOut->at);
        pen.bar({x - gap / 2.0, bars.top(), gap, bars.height()}, Mark::Fill, Ink::Surface);
        for (const double edge : {x - gap / 2.0, x + gap / 2.0}) {
            pen.line({edge, bars.top()}, {edge, bars.bottom()}, Ink::Muted, 1, Qt::DashLine);
        }
    }
    if (showsLimit) {
        pen.line({pixelOf(chart.limit), bars.top()}, {pixelOf(chart.limit), bars.bottom()}, Ink::Text, 1.5,
                 Qt::DotLine);
    }
}

} // namespace scalewright
