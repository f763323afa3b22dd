#include "reports/drawing/Pen.h"

#include <QFontMetricsF>
#include <QTextLayout>

#include <algorithm>
#include <array>
#include <cmath>

namespace scalewright {
namespace {

constexpr double lineSpacing = 1.36;

double lineHeight(const TextStyle& style) {
    return std::round(static_cast<int>(style.size) * lineSpacing);
}

/// Breaks the layout's text into lines, and returns their height.
double wrap(QTextLayout& layout, const TextStyle& style, double width, Qt::Alignment alignment) {
    QTextOption option(alignment);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setUseDesignMetrics(true);
    layout.setTextOption(option);
    layout.setFont(fontOf(style.size, style.weight));
    double height = 0;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width);
        line.setPosition({0, height + (lineHeight(style) - line.height()) / 2});
        height += lineHeight(style);
    }
    layout.endLayout();
    return height;
}

QString withLineBreaks(std::string_view text) {
    return qText(text).replace('\n', QChar::LineSeparator);
}

} // namespace

double widthOf(std::string_view text, const TextStyle& style) {
    return std::ceil(QFontMetricsF(fontOf(style.size, style.weight)).horizontalAdvance(qText(text))) + 1;
}

double heightOf(std::string_view text, const TextStyle& style, double width) {
    QTextLayout layout(withLineBreaks(text));
    return wrap(layout, style, width, Qt::AlignLeft);
}

Pen::Pen(QPainter& painter, Theme theme) : m_painter(painter), m_theme(theme) {
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
}

void Pen::paragraph(const QRectF& area, std::string_view text, const TextStyle& style, Qt::Alignment alignment) const {
    QTextLayout layout(withLineBreaks(text));
    wrap(layout, style, area.width(), alignment);
    m_painter.setPen(colour(style.ink));
    layout.draw(&m_painter, area.topLeft());
}

void Pen::label(QPointF anchor, std::string_view text, const TextStyle& style, Qt::Alignment alignment) const {
    const double width = widthOf(text, style);
    double left = anchor.x();
    if (alignment != Qt::AlignLeft) {
        left -= alignment == Qt::AlignRight ? width : width / 2;
    }
    paragraph({left, anchor.y() - lineHeight(style) / 2, 2 * width, 0}, text, style);
}

void Pen::line(QPointF from, QPointF to, Ink ink, double width, Qt::PenStyle style) const {
    m_painter.setPen(QPen(colour(ink), width, style, Qt::FlatCap));
    m_painter.drawLine(from, to);
}

void Pen::bar(const QRectF& area, Mark mark, Ink ink) const {
    const bool isOutline = mark == Mark::Outline;
    m_painter.setPen(isOutline ? QPen(colour(ink), 1) : QPen(Qt::NoPen));
    m_painter.setBrush(isOutline ? tint(ink, 0.18) : colour(ink));
    m_painter.drawRect(isOutline ? area.adjusted(0.5, 0.5, -0.5, -0.5) : area);
}

void Pen::swatch(const QRectF& area, const LegendEntry& entry) const {
    const QPointF centre = area.center();
    if (entry.mark == Mark::Line || entry.mark == Mark::Dashes) {
        line({area.left(), centre.y()}, {area.right(), centre.y()}, entry.ink, 2,
             entry.mark == Mark::Line ? Qt::SolidLine : Qt::DotLine);
    } else if (entry.mark == Mark::Dots) {
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(colour(entry.ink));
        m_painter.drawEllipse(centre, 4, 4);
    } else {
        bar({centre.x() - 5, centre.y() - 5, 10, 10}, entry.mark, entry.ink);
    }
}

QRectF Pen::header(const QRectF& area, std::string_view title, const std::vector<LegendEntry>& legend) const {
    constexpr double swatchWidth = 14;
    constexpr double rowHeight = 18;
    paragraph(area, title, headingStyle);
    QPointF next(area.left(), area.top() + heightOf(title, headingStyle, area.width()) + gap / 4.0);
    for (const LegendEntry& entry : legend) {
        const double width = swatchWidth + gap / 2.0 + widthOf(entry.label, captionStyle);
        if (next.x() > area.left() && next.x() + width > area.right()) {
            next = {area.left(), next.y() + rowHeight};
        }
        swatch({next, QSizeF(swatchWidth, rowHeight)}, entry);
        label(next + QPointF(swatchWidth + gap / 2.0, rowHeight / 2), entry.label, captionStyle);
        next.rx() += width + 1.5 * gap;
    }
    return {QPointF(area.left(), next.y() + (legend.empty() ? 0 : rowHeight) + gap), area.bottomRight()};
}

std::vector<double> roundTicks(double most, int wanted) {
    if (most <= 0 || !std::isfinite(most)) {
        return {0, 1};
    }
    const double rough = most / std::max(1, wanted);
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    constexpr std::array multiples{1.0, 2.0, 2.5, 5.0, 10.0, 20.0};
    const double step =
        decade * *std::ranges::find_if(multiples, [&](double multiple) { return multiple * decade >= rough; });
    std::vector<double> ticks{0};
    while (ticks.back() < most * (1 - 1e-9)) {
        ticks.push_back(step * static_cast<double>(ticks.size()));
    }
    return ticks;
}

} // namespace scalewright
