#include "reports/drawing/Elevation.h"

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

constexpr double unitScaleWidth = 36;
constexpr double narrowestRack = 124;
constexpr double rackNameHeight = 24;
constexpr double gaugeHeight = 22;
constexpr double rackPadding = 3;
constexpr double thinnestNamed = 11;
/// In a thinner band, a name touches the outline.
constexpr double thinnestClearOfName = 16;
constexpr TextStyle memberStyle{TextSize::Small};

void paintUnitScale(const Pen& pen, const ElevationGeometry& geometry) {
    const QRectF& field = geometry.field();
    const Count step = geometry.unit() >= 14 ? 1 : 6 * static_cast<Count>(std::ceil(14 / (6 * geometry.unit())));
    for (Count unit = step; unit <= geometry.tallest(); unit += step) {
        if (const double y = geometry.yOf(real(unit) - 0.5); y >= field.top() && y <= field.bottom()) {
            pen.label({field.left() - 2, y}, std::to_string(unit) + "U", captionStyle, Qt::AlignRight);
        }
    }
}

/// `room` is the empty height above the stack, where its label goes if it is too thin to hold it.
void paintStack(const Pen& pen, const ElevationStack& stack, const QRectF& frame, const ElevationGeometry& geometry,
                double room) {
    const auto bandOf = [&](double first, double count) {
        return QRectF(QPointF(frame.left() + 2, geometry.yOf(stack.bottom + stack.heightEach * (first + count))),
                      QPointF(frame.right() - 2, geometry.yOf(stack.bottom + stack.heightEach * first)));
    };
    const auto name = [&](QPointF centre, const std::string& text) {
        pen.label(centre, elided(text, memberStyle, frame.width() - gap), memberStyle, Qt::AlignHCenter);
    };
    const bool namesEach = stack.heightEach * geometry.unit() >= thinnestNamed;
    const QRectF all = bandOf(0, real(std::ssize(stack.names)));
    pen.bar(all, Mark::Outline, stack.ink);
    for (std::size_t member = 0; member < stack.names.size(); ++member) {
        const QRectF band = bandOf(static_cast<double>(member), 1);
        const bool crossesLabel = !namesEach && std::abs(band.bottom() - all.center().y()) < gap;
        if (member > 0) {
            const double reach = crossesLabel ? gap / 2.0 : band.width();
            pen.painter().setPen(QPen(pen.tint(stack.ink, 0.55), 1));
            pen.painter().drawLine(band.bottomLeft(), band.bottomLeft() + QPointF(reach, 0));
        }
        if (namesEach) {
            name(band.center(), stack.names[member]);
        }
    }
    if (namesEach) {
        return;
    }
    if (all.height() < thinnestClearOfName && room >= thinnestNamed + gap / 2.0) {
        name({all.center().x(), all.top() - gap}, stack.label);
    } else if (all.height() >= thinnestNamed) {
        name(all.center(), stack.label);
    }
}

void paintFrame(const Pen& pen, const Elevation& rack, const QRectF& column, const ElevationGeometry& geometry) {
    const bool isFree = rack.units == 0;
    const QRectF frame(QPointF(column.left() + gap / 2.0, geometry.yOf(real(isFree ? geometry.tallest() : rack.units))),
                       QPointF(column.right() - gap / 2.0, geometry.yOf(0)));
    QPainter& painter = pen.painter();
    painter.setPen(QPen(pen.colour(rack.hasPlace ? Ink::Muted : Ink::Error), 1, isFree ? Qt::DotLine : Qt::SolidLine));
    painter.setBrush(pen.colour(isFree ? Ink::Surface : Ink::Window));
    painter.drawRect(frame.adjusted(0, -2, 0, 2));
    if (isFree) {
        pen.label((frame & geometry.field()).center(), "Free", captionStyle, Qt::AlignHCenter);
    }
    for (const ElevationStack& stack : rack.stacks) {
        const double top = geometry.yOf(stack.bottom + stack.heightEach * real(std::ssize(stack.names)));
        paintStack(pen, stack, frame, geometry, &stack == &rack.stacks.back() ? top - frame.top() : 0);
    }
}

void paintNameAndGauges(const Pen& pen, const Elevation& rack, const QRectF& column, const QRectF& field) {
    const TextStyle style{TextSize::Small, rack.hasPlace ? Ink::Text : Ink::Error, QFont::DemiBold};
    pen.label({column.center().x(), column.top() + rackNameHeight / 2}, elided(rack.name, style, column.width() - gap),
              style, Qt::AlignHCenter);
    QRectF track(column.left() + gap / 2.0, field.bottom() + gaugeHeight - 5, column.width() - gap, 3);
    for (const Gauge& gauge : rack.gauges) {
        pen.label({track.center().x(), track.top() - gap}, gauge.text, memberStyle, Qt::AlignHCenter);
        if (gauge.share) {
            pen.painter().fillRect(track, pen.colour(Ink::Rule));
            pen.painter().fillRect(QRectF(track.topLeft(), QSizeF(track.width() * std::min(1.0, *gauge.share), 3)),
                                   pen.colour(Ink::Accent));
        }
        track.translate(0, gaugeHeight);
    }
}

} // namespace

ElevationGeometry::ElevationGeometry(Count tallest, const QRectF& area, double zoom, QPointF scroll)
    : m_area(area),
      m_field(area.adjusted(unitScaleWidth, rackNameHeight + rackPadding, 0, -2 * gaugeHeight - 2 * rackPadding)),
      m_tallest(std::max<Count>(tallest, 1)),
      m_pitch(std::max(1.0, std::floor(m_field.width() / real(racksAcross(area.width()))))),
      m_unit(std::clamp(m_field.height() / real(m_tallest) * zoom, 0.1, largestUnit)),
      m_origin(m_field.topLeft() - scroll) {
    m_field.setWidth(m_pitch * real(racksAcross(area.width())));
    m_field.setHeight(std::min(m_field.height(), m_unit * real(m_tallest)));
}

Count ElevationGeometry::racksAcross(double width) {
    return std::max<Count>(1, static_cast<Count>((width - unitScaleWidth) / narrowestRack));
}

QRectF ElevationGeometry::columnOf(Count position) const {
    return {QPointF(m_origin.x() + m_pitch * real(position), m_area.top()),
            QPointF(m_origin.x() + m_pitch * real(position + 1), m_field.bottom() + 2 * gaugeHeight + 2 * rackPadding)};
}

Count ElevationGeometry::positionAt(double x) const {
    return static_cast<Count>(std::floor((x - m_origin.x()) / m_pitch));
}

void paintElevations(const Pen& pen, const std::vector<Elevation>& racks, const ElevationGeometry& geometry,
                     Count firstPosition) {
    const QRectF& field = geometry.field();
    paintUnitScale(pen, geometry);
    for (Count index = 0; index < std::ssize(racks); ++index) {
        const QRectF column = geometry.columnOf(firstPosition + index);
        pen.painter().save();
        pen.painter().setClipRect(QRectF(field.left(), column.top(), field.width(), column.height()),
                                  Qt::IntersectClip);
        paintNameAndGauges(pen, racks[index], column, field.adjusted(0, 0, 0, rackPadding));
        pen.painter().setClipRect(field.adjusted(0, -rackPadding, 0, rackPadding), Qt::IntersectClip);
        paintFrame(pen, racks[index], column, geometry);
        pen.painter().restore();
    }
}

} // namespace scalewright
