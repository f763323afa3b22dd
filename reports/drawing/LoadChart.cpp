#include "reports/drawing/LoadChart.h"

#include "models/core/QuantityText.h"

#include <algorithm>
#include <limits>

namespace scalewright {
namespace {

struct LoadShade {
    float below;
    const char* label;
    double strength;
};

/// All are tints, since in greyscale a legend hatches a full colour. Only a link that carries nothing is idle.
constexpr std::array loadShades{LoadShade{std::numeric_limits<float>::min(), "Idle", 0.05},
                                LoadShade{0.1F, "Under 10%", 0.22}, LoadShade{0.5F, "10–50%", 0.45},
                                LoadShade{0.9F, "50–90%", 0.72}, LoadShade{2, "Over 90%", 0.99}};

const LoadShade& shadeOf(float load) {
    return *std::ranges::upper_bound(loadShades, load, {}, &LoadShade::below);
}

void paintLoadBand(const Pen& pen, const QRectF& area, const LoadBand& band) {
    QPainter& painter = pen.painter();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    // Where rows are thinner than a pixel the last one shows, so the busier shades are painted later.
    for (const LoadShade& shade : loadShades) {
        const QColor colour = pen.tint(Ink::Bandwidth, shade.strength);
        const double height = area.height() / real(std::ssize(band.rows));
        double top = area.top();
        for (const std::vector<float>& row : band.rows) {
            const double width = area.width() / real(std::ssize(row));
            const auto isShaded = [&](float load) { return &shadeOf(load) == &shade; };
            for (auto from = std::ranges::find_if(row, isShaded); from != row.end();) {
                const auto to = std::find_if_not(from, row.end(), isShaded);
                painter.fillRect(QRectF(area.left() + width * real(from - row.begin()), top, width * real(to - from),
                                        std::max(1.0, height)),
                                 colour);
                from = std::find_if(to, row.end(), isShaded);
            }
            top += height;
        }
    }
    painter.restore();
}

} // namespace

void paintLoadChart(const Pen& pen, const QRectF& area, const LoadChart& chart) {
    constexpr double labelHeight = 18;
    constexpr double axisHeight = 20;
    std::vector<LegendEntry> legend(loadShades.size());
    std::ranges::transform(loadShades, legend.begin(), [](const LoadShade& shade) {
        return LegendEntry{shade.label, Mark::Fill, Ink::Bandwidth, shade.strength};
    });
    const QRectF body = pen.header(area, chart.title, legend).adjusted(0, 0, 0, -axisHeight);
    const double each = body.height() / real(std::max<Count>(1, std::ssize(chart.bands)));
    double top = body.top();
    for (const LoadBand& band : chart.bands) {
        pen.label({body.left(), top + labelHeight / 2}, elided(band.label, captionStyle, body.width()), captionStyle);
        paintLoadBand(pen, {body.left(), top + labelHeight, body.width(), std::max(2.0, each - labelHeight)}, band);
        top += each;
    }
    const double axis = body.bottom() + axisHeight / 2;
    pen.label({body.left(), axis}, "0", captionStyle);
    pen.label({body.center().x(), axis}, "Time in the step", captionStyle, Qt::AlignHCenter);
    pen.label({body.right(), axis}, text(chart.step), captionStyle, Qt::AlignRight);
    if (chart.cursor) {
        const double x = body.left() + body.width() * (*chart.cursor / chart.step);
        for (std::size_t band = 0; band < chart.bands.size(); ++band) {
            const double start = body.top() + each * static_cast<double>(band);
            pen.line({x, start + labelHeight}, {x, start + each}, Ink::Text, 1.5);
        }
    }
}

} // namespace scalewright
