#include "reports/drawing/Pen.h"

#include <QFontMetricsF>
#include <QRegularExpression>
#include <QTextLayout>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace scalewright {
namespace {

constexpr double lineSpacing = 1.36;

double lineHeight(const TextStyle& style) {
    return std::round(static_cast<int>(style.size) * lineSpacing);
}

/// The direction of most of the text's letters. The first letter is no guide, since an English sentence may start with
/// a name that the user typed in another script.
Qt::LayoutDirection directionOf(const QString& text) {
    const auto lettersThatRun = [&](QChar::Direction direction) {
        return std::ranges::count(text, direction, [](QChar letter) { return letter.direction(); });
    };
    return lettersThatRun(QChar::DirR) + lettersThatRun(QChar::DirAL) > lettersThatRun(QChar::DirL) ? Qt::RightToLeft
                                                                                                    : Qt::LeftToRight;
}

/// Breaks the layout's text into lines, and returns their height.
double layOut(QTextLayout& layout, const TextStyle& style, double width, Qt::Alignment alignment) {
    QTextOption option(alignment | Qt::AlignAbsolute);
    option.setTextDirection(directionOf(layout.text()));
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setUseDesignMetrics(true);
    layout.setTextOption(option);
    layout.setFont(fontFor(layout.text(), style));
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

QStringList linesOfLayout(const QTextLayout& layout) {
    QStringList lines;
    for (int line = 0; line < layout.lineCount(); ++line) {
        lines.append(layout.text().mid(layout.lineAt(line).textStart(), layout.lineAt(line).textLength()).trimmed());
    }
    return lines;
}

constexpr QChar wordJoiner(0x2060);

/// Adds characters that forbid a line break between a figure and its unit, or inside a rate or a command's flag.
QString glued(QString text) {
    static const QRegularExpression beforeUnit(
        R"((?<=\d) (?=([nµm]?s|min|h|days|years?|[kKMGTP]?i?[Bb]|[kMG]?Wh?|[GTPE]FLOP|GPUs?|nodes?)\b))");
    static const QRegularExpression inRateOrFlag(R"((/(?=s\b)|(?<!\S)-|\G(?<=-)[^\s-]*-))");
    return text.replace(beforeUnit, QChar(QChar::Nbsp)).replace(inRateOrFlag, QString("\\1") + wordJoiner);
}

/// Like layOut, but breaks lines only where `glued` allows. The characters that `glued` adds are not drawn, so text
/// that is copied from a PDF is as it was written.
double wrap(QTextLayout& layout, const TextStyle& style, double width, Qt::Alignment alignment) {
    const double height = layOut(layout, style, width, alignment);
    const QString joined = layout.lineCount() > 1 ? glued(layout.text()) : layout.text();
    if (joined == layout.text()) {
        return height;
    }
    QTextLayout trial(joined);
    layOut(trial, style, width, alignment);
    layout.setText(linesOfLayout(trial).join(QChar::LineSeparator).remove(wordJoiner).replace(QChar::Nbsp, ' '));
    return layOut(layout, style, width, alignment);
}

QString withLineBreaks(std::string_view text) {
    return qText(text).replace('\n', QChar::LineSeparator);
}

} // namespace

QFont fontFor(const QString& text, const TextStyle& style) {
    QFont font = fontOf(style.size, style.weight);
    if (std::ranges::none_of(text,
                             [](QChar letter) { return letter.direction() == QChar::DirAL || letter.isMark(); })) {
        font.setStyleStrategy(QFont::PreferNoShaping);
    }
    return font;
}

double widthOf(std::string_view text, const TextStyle& style) {
    // A chart that follows a slider measures the same labels again and again.
    constexpr std::size_t mostKept = 4096;
    thread_local std::map<std::tuple<TextSize, QFont::Weight, std::string>, double> known;
    if (known.size() == mostKept) {
        known.clear();
    }
    const auto [place, isNew] = known.try_emplace({style.size, style.weight, std::string(text)});
    if (isNew) {
        const QString letters = qText(text);
        place->second = std::ceil(QFontMetricsF(fontFor(letters, style)).horizontalAdvance(letters)) + 1;
    }
    return place->second;
}

std::string elided(std::string_view text, const TextStyle& style, double width) {
    const QString letters = qText(text).simplified();
    return QFontMetricsF(fontFor(letters, style)).elidedText(letters, Qt::ElideRight, width).toStdString();
}

double heightOf(std::string_view text, const TextStyle& style, double width) {
    QTextLayout layout(withLineBreaks(text));
    return wrap(layout, style, width, Qt::AlignLeft);
}

std::vector<std::string> wrappedLines(std::string_view text, const TextStyle& style, double width) {
    QTextLayout layout(withLineBreaks(text));
    wrap(layout, style, width, Qt::AlignLeft);
    std::vector<std::string> lines;
    std::ranges::transform(linesOfLayout(layout), std::back_inserter(lines),
                           [](const QString& line) { return line.toStdString(); });
    return lines;
}

Pen::Pen(QPainter& painter, Theme theme, Medium medium) : m_painter(painter), m_theme(theme), m_medium(medium) {
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
}

QBrush Pen::hatchOf(Ink ink) const {
    constexpr std::array<std::pair<Ink, Qt::BrushStyle>, 9> hatches{{{Ink::Latency, Qt::CrossPattern},
                                                                     {Ink::Error, Qt::BDiagPattern},
                                                                     {Ink::Serial, Qt::BDiagPattern},
                                                                     {Ink::Bandwidth, Qt::FDiagPattern},
                                                                     {Ink::Bubble, Qt::VerPattern},
                                                                     {Ink::Storage, Qt::DiagCrossPattern},
                                                                     {Ink::Second, Qt::BDiagPattern},
                                                                     {Ink::Fourth, Qt::FDiagPattern},
                                                                     {Ink::Muted, Qt::VerPattern}}};
    const auto* hatch = std::ranges::find(hatches, ink, [](const auto& each) { return each.first; });
    if (m_medium == Medium::Colour || hatch == hatches.end()) {
        return {};
    }
    QBrush brush(colour(Ink::Surface), hatch->second);
    brush.setTransform(QTransform::fromScale(0.6, 0.6));
    return brush;
}

Qt::PenStyle Pen::strokeOf(Ink ink) const {
    if (m_medium == Medium::Colour || (ink != Ink::Second && ink != Ink::Fourth)) {
        return Qt::SolidLine;
    }
    return ink == Ink::Second ? Qt::DashLine : Qt::DashDotLine;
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
    if (const QBrush hatch = hatchOf(ink); !isOutline && hatch.style() != Qt::NoBrush) {
        m_painter.fillRect(area, hatch);
    }
}

void Pen::swatch(const QRectF& area, const LegendEntry& entry) const {
    const QPointF centre = area.center();
    const QRectF square(centre.x() - 5, centre.y() - 5, 10, 10);
    if (entry.mark == Mark::Line || entry.mark == Mark::Dashes) {
        line({area.left(), centre.y()}, {area.right(), centre.y()}, entry.ink, 2,
             entry.mark == Mark::Line ? strokeOf(entry.ink) : Qt::DotLine);
    } else if (entry.mark == Mark::Dots || entry.mark == Mark::Rings || entry.mark == Mark::Diamonds) {
        point(centre, entry.mark, entry.ink);
    } else if (entry.mark == Mark::Hatch) {
        hatch(square.adjusted(-1, -1, 1, 1));
    } else if (entry.strength < 1) {
        m_painter.fillRect(square, tint(entry.ink, entry.strength));
    } else {
        bar(square, entry.mark, entry.ink);
    }
}

void Pen::point(QPointF centre, Mark mark, Ink ink) const {
    const bool isRing = mark == Mark::Rings;
    m_painter.setPen(isRing ? QPen(colour(ink), 2) : QPen(Qt::NoPen));
    m_painter.setBrush(colour(isRing ? Ink::Surface : ink));
    if (mark == Mark::Diamonds) {
        constexpr double reach = 5.5;
        const std::array corners{centre - QPointF(reach, 0), centre - QPointF(0, reach), centre + QPointF(reach, 0),
                                 centre + QPointF(0, reach)};
        m_painter.drawPolygon(corners.data(), corners.size());
    } else {
        m_painter.drawEllipse(centre, 4, 4);
    }
    m_painter.setBrush(Qt::NoBrush);
}

void Pen::hatch(const QRectF& area) const {
    m_painter.fillRect(area, m_medium == Medium::Colour ? QBrush(tint(Ink::Muted, 0.14))
                                                        : QBrush(colour(Ink::Muted), Qt::BDiagPattern));
}

QRectF Pen::header(const QRectF& area, std::string_view title, const std::vector<LegendEntry>& legend) const {
    constexpr double swatchWidth = 14;
    constexpr double rowHeight = 18;
    paragraph(area, title, headingStyle);
    const double titleHeight = title.empty() ? 0 : heightOf(title, headingStyle, area.width()) + gap / 4.0;
    QPointF next(area.left(), area.top() + titleHeight);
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
