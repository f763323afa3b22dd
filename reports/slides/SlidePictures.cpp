#include "reports/slides/SlidePictures.h"

#include <QFontMetricsF>
#include <QPainterPath>
#include <QRegularExpression>

#include <fmt/ranges.h>

#include <algorithm>

namespace scalewright {
namespace {

constexpr TextStyle laneLabelStyle{TextSize::Body};
constexpr TextStyle laneStressStyle{TextSize::Body, Ink::Text, QFont::DemiBold};
constexpr double laneAxisHeight = 18;

TextStyle laneFigureStyle(const Lanes& picture) {
    // A schedule's figures are dates, which are long.
    return {picture.ticks.empty() && !picture.line ? TextSize::Figure : TextSize::Body, Ink::Text, QFont::DemiBold};
}

struct LaneColumns {
    double labels = 0;
    double figures = 0;
};

LaneColumns laneColumnsOf(const Lanes& picture, double width) {
    LaneColumns columns;
    for (const Lane& lane : picture.lanes) {
        columns.labels =
            std::max({columns.labels, widthOf(lane.label, laneStressStyle), widthOf(lane.detail, captionStyle)});
        columns.figures = std::max(
            {columns.figures, widthOf(lane.figure, laneFigureStyle(picture)), widthOf(lane.note, captionStyle)});
    }
    return {std::min(columns.labels, 0.33 * width),
            std::min(columns.figures, (picture.lanes.size() > 4 ? 0.36 : 0.24) * width)};
}

/// Text over smaller text, together centred on the left edge of `cell`. Each takes two lines if the cell is high
/// enough.
void paintLaneText(const Pen& pen, const QRectF& cell, const std::string& first, const TextStyle& style,
                   const std::string& second, Ink secondInk) {
    const TextStyle under{TextSize::Small, secondInk};
    const double width = cell.width() + gap;
    const double lineHeight = heightOf("A", style, width);
    const double underLine = second.empty() ? 0 : heightOf("A", under, width);
    const std::string shown =
        clampedText(first, style, cell.width(), cell.height() >= 2 * lineHeight + underLine - 2 ? 2 : 1);
    const double height = first.empty() ? 0 : heightOf(shown, style, width) - 2;
    const std::string below = clampedText(second, under, cell.width(), cell.height() >= height + 2 * underLine ? 2 : 1);
    const double top = cell.center().y() - (height + (second.empty() ? 0 : heightOf(below, under, width))) / 2 - 1;
    pen.paragraph({cell.left(), top, width, 0}, shown, style);
    pen.paragraph({cell.left(), top + height, width, 0}, below, under);
}

void paintDashedOutline(const Pen& pen, const QRectF& box) {
    pen.painter().setPen(QPen(pen.colour(Ink::Text), 1, Qt::DashLine));
    pen.painter().setBrush(Qt::NoBrush);
    pen.painter().drawRect(box);
}

void paintLaneBar(const Pen& pen, const QRectF& box, const LaneBar& bar) {
    if (bar.mark == Mark::Diamonds) {
        pen.point(box.center(), Mark::Diamonds, bar.ink);
    } else if (bar.mark == Mark::Dashes) {
        paintDashedOutline(pen, box.adjusted(0, -2.5, 0, 2.5));
    } else if (bar.to > bar.from) {
        pen.bar({box.topLeft(), QSizeF(std::max(box.width(), 1.5), box.height())}, bar.mark, bar.ink);
        const TextStyle style{TextSize::Small, bar.ink == Ink::Variance ? Ink::Text : Ink::Surface, QFont::Medium};
        if (widthOf(bar.label, style) + 2 * gap <= box.width() && pen.hatchOf(bar.ink).style() == Qt::NoBrush) {
            pen.label({box.left() + gap, box.center().y()}, bar.label, style);
        }
    }
}

/// The outline of a step's heading, which points down to the next.
QPainterPath chevronOf(const QRectF& box, bool isFirst, bool isLast) {
    constexpr double point = 7;
    QPainterPath path(box.topLeft());
    path.lineTo(box.center().x(), box.top() + (isFirst ? 0 : point));
    path.lineTo(box.topRight());
    path.lineTo(box.bottomRight());
    path.lineTo(box.center().x(), box.bottom() + (isLast ? 0 : point));
    path.lineTo(box.bottomLeft());
    path.closeSubpath();
    return path;
}

/// As wrappedLines, but a date stays on one line.
std::vector<std::string> slideLinesOf(std::string_view text, const TextStyle& style, double width) {
    static const QRegularExpression date(R"(\b(\d{1,2}) ([A-Z][a-z]{2}) (\d{4})\b)");
    std::vector<std::string> lines =
        wrappedLines(qText(text).replace(date, "\\1\u00a0\\2\u00a0\\3").toStdString(), style, width);
    for (std::string& line : lines) {
        line = qText(line).replace(QChar::Nbsp, ' ').toStdString();
    }
    return lines;
}

} // namespace

std::string clampedText(std::string_view text, const TextStyle& style, double width, std::size_t mostLines) {
    std::vector<std::string> lines = slideLinesOf(text, style, width);
    if (lines.size() == 2 && mostLines > 1 && widthOf(lines.back(), style) < width / 4) {
        // A word or two would be stranded on the second line.
        if (std::vector<std::string> evener = slideLinesOf(text, style, 0.75 * width); evener.size() == 2) {
            lines = std::move(evener);
        }
    }
    if (lines.size() <= mostLines) {
        return fmt::format("{}", fmt::join(lines, "\n"));
    }
    const auto last = lines.begin() + static_cast<std::ptrdiff_t>(std::max<std::size_t>(mostLines, 1) - 1);
    // Names that are long often differ only at their ends.
    const QString rest = qText(fmt::format("{}", fmt::join(last, lines.end(), " ")));
    return fmt::format("{}{}{}", fmt::join(lines.begin(), last, "\n"), last == lines.begin() ? "" : "\n",
                       QFontMetricsF(fontFor(rest, style)).elidedText(rest, Qt::ElideMiddle, width - 1).toStdString());
}

void paintLanes(const Pen& pen, const QRectF& area, const Lanes& picture) {
    QRectF body = picture.legend.empty() ? area : pen.header(area, "", picture.legend);
    body.adjust(0, picture.line ? laneAxisHeight : 0, 0, picture.ticks.empty() ? 0 : -laneAxisHeight);
    const LaneColumns columns = laneColumnsOf(picture, body.width());
    const QRectF bars = body.adjusted(columns.labels + 2 * gap, 0, -columns.figures - 2 * gap, 0);
    const auto pixelOf = [&](double value) {
        const double share = picture.to > picture.from ? (value - picture.from) / (picture.to - picture.from) : 0;
        return bars.left() + bars.width() * std::clamp(share, 0.0, 1.0);
    };
    for (const Marker& tick : picture.ticks) {
        pen.line({pixelOf(tick.x), bars.top()}, {pixelOf(tick.x), bars.bottom()}, Ink::Rule);
        pen.label({pixelOf(tick.x), bars.bottom() + laneAxisHeight / 2 + 2}, tick.label, captionStyle,
                  Qt::AlignHCenter);
    }
    const double pitch = bars.height() / static_cast<double>(std::max<std::size_t>(1, picture.lanes.size()));
    const double thickness = std::min(0.62 * pitch, 48.0);
    double top = bars.top();
    for (const Lane& lane : picture.lanes) {
        paintLaneText(pen, {body.left(), top, columns.labels, pitch}, lane.label,
                      lane.isStressed ? laneStressStyle : laneLabelStyle, lane.detail, Ink::Muted);
        for (const LaneBar& bar : lane.bars) {
            paintLaneBar(
                pen, {pixelOf(bar.from), top + (pitch - thickness) / 2, pixelOf(bar.to) - pixelOf(bar.from), thickness},
                bar);
        }
        paintLaneText(pen, {bars.right() + 2 * gap, top, columns.figures, pitch}, lane.figure, laneFigureStyle(picture),
                      lane.note, lane.noteInk);
        top += pitch;
    }
    if (picture.line) {
        const double x = pixelOf(picture.line->x);
        pen.line({x, bars.top()}, {x, bars.bottom()}, Ink::Text, 1.25, Qt::DashLine);
        pen.label({x, bars.top() - laneAxisHeight / 2}, picture.line->label,
                  {TextSize::Small, Ink::Text, QFont::Medium}, Qt::AlignHCenter);
    }
}

void paintStackedColumns(const Pen& pen, const QRectF& area, const StackedColumns& picture) {
    const BarChart& chart = picture.chart;
    const QRectF body = pen.header(area, "", chart.legend).adjusted(0, laneAxisHeight + 4, 0, -laneAxisHeight - 4);
    const double pitch = body.width() / static_cast<double>(std::max<std::size_t>(1, chart.rows.size()));
    double most = 0;
    double widestLabel = 0;
    for (const BarRow& row : chart.rows) {
        widestLabel = std::max({widestLabel, widthOf(row.label, laneLabelStyle), widthOf(row.figure, headingStyle)});
        for (const BarSegment& segment : row.segments) {
            most = std::max(most, segment.to);
        }
    }
    const bool isCrowded = widestLabel + gap > pitch;
    const auto rowOf = [&](double value) { return body.bottom() - (most > 0 ? body.height() * value / most : 0); };
    const double width = std::min(0.64 * pitch, 130.0);
    double centre = body.left() + pitch / 2;
    for (const BarRow& row : chart.rows) {
        double top = body.bottom();
        for (const BarSegment& segment : row.segments) {
            const QRectF box(QPointF(centre - width / 2, rowOf(segment.to)),
                             QPointF(centre + width / 2, rowOf(segment.from)));
            if (segment.mark == Mark::Dashes) {
                paintDashedOutline(pen, box.adjusted(-2.5, 0, 2.5, 0));
            } else {
                pen.bar(box, segment.mark, segment.ink);
            }
            top = std::min(top, box.top());
        }
        pen.label({centre, top - laneAxisHeight / 2 - 3}, row.figure,
                  isCrowded ? TextStyle{TextSize::Small, Ink::Text, QFont::DemiBold} : headingStyle, Qt::AlignHCenter);
        const TextStyle under = isCrowded ? captionStyle : laneLabelStyle;
        pen.label({centre, body.bottom() + laneAxisHeight / 2 + 4}, elided(row.label, under, pitch), under,
                  Qt::AlignHCenter);
        centre += pitch;
    }
    pen.line(body.bottomLeft(), body.bottomRight(), Ink::Muted);
}

void paintSlideSteps(const Pen& pen, const QRectF& area, const SlideSteps& picture) {
    constexpr double headWidth = 150;
    constexpr double between = 4;
    constexpr TextStyle headStyle{TextSize::Heading, Ink::Surface, QFont::DemiBold};
    const double pitch =
        (area.height() + between) / static_cast<double>(std::max<std::size_t>(1, picture.steps.size()));
    const QSizeF room(area.width() - headWidth - 4 * gap, pitch - between - gap / 2.0);
    TextStyle style{TextSize::Small};
    for (const TextSize size : {TextSize::Body, TextSize::Heading, TextSize::Figure}) {
        const bool fits = std::ranges::all_of(picture.steps, [&](const SlideStep& step) {
            return heightOf(step.text, {size}, room.width() - gap) <= room.height();
        });
        style.size = fits && (size != TextSize::Figure || picture.steps.size() < 3) ? size : style.size;
    }
    const auto paintCentred = [&](const QRectF& cell, const std::string& text, const TextStyle& look) {
        const auto most = static_cast<std::size_t>(room.height() / heightOf("A", look, cell.width()));
        const std::string shown = clampedText(text, look, cell.width(), most);
        const double width = cell.width() + gap;
        pen.paragraph({cell.left(), cell.center().y() - heightOf(shown, look, width) / 2, width, 0}, shown, look);
    };
    for (std::size_t index = 0; index < picture.steps.size(); ++index) {
        const SlideStep& step = picture.steps[index];
        const QRectF row(area.left(), area.top() + static_cast<double>(index) * pitch, area.width(), pitch - between);
        const QRectF head(row.topLeft(), QSizeF(headWidth, row.height()));
        pen.painter().fillRect(row.adjusted(headWidth + between, 0, 0, 0), pen.tint(Ink::Variance, 0.14));
        pen.painter().fillPath(
            chevronOf(head, !picture.isInOrder || index == 0, !picture.isInOrder || index + 1 == picture.steps.size()),
            pen.colour(Ink::First));
        paintCentred(head.adjusted(2 * gap, 0, -gap, 0),
                     picture.isInOrder ? fmt::format("{}. {}", index + 1, step.heading) : step.heading, headStyle);
        paintCentred(row.adjusted(headWidth + 2.5 * gap, 0, -1.5 * gap, 0), step.text, style);
    }
}

} // namespace scalewright
