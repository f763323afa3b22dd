#include "reports/drawing/BarChart.h"

#include "models/design/QuantityText.h"

#include <algorithm>

namespace scalewright {
namespace {

constexpr double barHeaderHeight = 50;
constexpr double barAxisHeight = 20;
constexpr TextStyle barLabelStyle{TextSize::Small};

double rowPitch(const BarChart& chart) {
    return chart.rows.size() > 4 ? 17 : 23;
}

} // namespace

double preferredHeight(const BarChart& chart) {
    return barHeaderHeight + rowPitch(chart) * static_cast<double>(chart.rows.size()) + barAxisHeight;
}

void paintBarChart(const Pen& pen, const QRectF& area, const BarChart& chart) {
    const QRectF body = pen.header(area, chart.title, chart.legend);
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
    const bool showsLimit = chart.limit > 0 && chart.limit < 3 * most;
    const QRectF bars = body.adjusted(labelWidth + gap, 0, -figureWidth - 2 * gap, -barAxisHeight);
    const double end = std::max({most, showsLimit ? chart.limit * 1.02 : 0, 1e-15});
    const auto pixelOf = [&](double value) { return bars.left() + bars.width() * value / end; };
    const double scale = displayScaleOf(end, chart.unit);
    for (const double scaledTick : roundTicks(end / scale, static_cast<int>(bars.width() / 80))) {
        const double tick = scaledTick * scale;
        if (tick <= end * (1 + 1e-9)) {
            pen.line({pixelOf(tick), bars.top()}, {pixelOf(tick), bars.bottom()}, Ink::Rule);
            pen.label({pixelOf(tick), bars.bottom() + barAxisHeight / 2},
                      tick == 0 ? "0" : roundedText(tick, chart.unit), captionStyle, Qt::AlignHCenter);
        }
    }

    const double pitch = bars.height() / static_cast<double>(std::max<std::size_t>(1, chart.rows.size()));
    const double thickness = std::min(pitch * 0.7, 26.0);
    double y = bars.top() + pitch / 2;
    for (const BarRow& row : chart.rows) {
        pen.paragraph({body.left(), y - heightOf(row.label, barLabelStyle, labelWidth) / 2, labelWidth, 0}, row.label,
                      barLabelStyle);
        for (const BarSegment& segment : row.segments) {
            const double width = std::max(1.5, pixelOf(segment.to) - pixelOf(segment.from));
            pen.bar({pixelOf(segment.from), y - thickness / 2, width, thickness}, segment.mark, segment.ink);
        }
        pen.label({body.right(), y}, row.figure, barLabelStyle, Qt::AlignRight);
        y += pitch;
    }
    if (showsLimit) {
        pen.line({pixelOf(chart.limit), bars.top()}, {pixelOf(chart.limit), bars.bottom()}, Ink::Text, 1.5,
                 Qt::DotLine);
    }
}

} // namespace scalewright
