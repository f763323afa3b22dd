#include "reports/drawing/Diagram.h"

#include <cmath>
#include <limits>
#include <map>

namespace scalewright {
namespace {

constexpr TextStyle boxTitleStyle{TextSize::Body, Ink::Text, QFont::DemiBold};
constexpr TextStyle linkLabelStyle{TextSize::Small, Ink::Text};
constexpr TextStyle tagStyle{TextSize::Small, Ink::Surface, QFont::DemiBold};
constexpr double boxPadding = 12;
constexpr double stripeWidth = 5;
constexpr double detailPitch = 16;
constexpr double cornerRadius = 7;

QRectF rectOf(const DiagramBox& box) {
    double width = std::max(140.0, widthOf(box.title, boxTitleStyle) + 2 * gap + widthOf(box.badge, boxTitleStyle));
    for (const std::string& detail : box.details) {
        width = std::max(width, widthOf(detail, captionStyle));
    }
    const QSizeF size(width + 2 * boxPadding + stripeWidth, 38 + detailPitch * static_cast<double>(box.details.size()));
    return {box.centre - QPointF(size.width(), size.height()) / 2, size};
}

/// The path joins the sides of the two boxes that face each other. `shift` keeps parallel links apart.
QPainterPath pathBetween(const QRectF& from, const QRectF& to, bool prefersSides, double shift) {
    const QPointF apart = to.center() - from.center();
    const double roomAcross = std::abs(apart.x()) - (from.width() + to.width()) / 2;
    const double roomDown = std::abs(apart.y()) - (from.height() + to.height()) / 2;
    const bool usesSides = roomAcross > 0 && (prefersSides || roomAcross > roomDown);
    const QPointF outward =
        usesSides ? QPointF(std::copysign(1, apart.x()), 0) : QPointF(0, std::copysign(1, apart.y()));
    const QPointF aside = usesSides ? QPointF(0, shift * 22) : QPointF(shift * 96, 0);
    const auto edge = [&](const QRectF& box) {
        return QPointF(outward.x() * box.width(), outward.y() * box.height()) / 2;
    };
    const QPointF start = from.center() + edge(from) + aside / 2;
    const QPointF end = to.center() - edge(to) + aside / 2;
    const QPointF pull = outward * std::max(12.0, (usesSides ? roomAcross : roomDown) / 2);
    QPainterPath path(start);
    path.cubicTo(start + pull + aside, end - pull + aside, end);
    return path;
}

/// A loop from a box's left side, out to where its label ends. Several fan out, `shift` apart.
QPainterPath loopAt(const QRectF& box, double shift, int loops) {
    constexpr double reach = 44;
    constexpr double labelPitch = 27;
    const double spacing = std::min(20.0, (box.height() - 16) / loops);
    const QPointF root(box.left(), box.center().y() + shift * spacing);
    const QPointF tip(box.left() - reach, box.center().y() + shift * labelPitch);
    const QPointF half(0, spacing / 4);
    const QPointF pull(reach / 2, 0);
    QPainterPath path(root - half);
    path.cubicTo(root - half - pull, tip + pull - QPointF(0, 10), tip);
    path.cubicTo(tip + pull + QPointF(0, 10), root + half - pull, root + half);
    return path;
}

/// Chooses the middle of the path if that is clear. Otherwise it chooses the spot on or beside the path where the label
/// covers the least of the boxes and of the labels that are already placed.
QPointF labelCentre(const QPainterPath& path, QRectF label, const DiagramGeometry& geometry) {
    QPointF best;
    double least = std::numeric_limits<double>::max();
    for (const double slide : {0.0, -1.0, 1.0}) {
        for (const double along : {0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8}) {
            label.moveCenter(path.pointAtPercent(along) + QPointF(slide * std::max(0.0, label.width() / 2 - 24), 0));
            double covered = 0;
            for (const auto* others : {&geometry.boxes, &geometry.labels}) {
                for (const QRectF& other : *others) {
                    const QRectF shared = other & label.adjusted(-3, -2, 3, 2);
                    covered += shared.width() * shared.height();
                }
            }
            if (covered == 0) {
                return label.center();
            }
            best = covered < least ? label.center() : best;
            least = std::min(least, covered);
        }
    }
    return best;
}

double tagWidth(const DiagramLink& link) {
    return link.tag.empty() ? 0 : widthOf(link.tag, tagStyle) + 1.5 * gap;
}

Ink inkFor(const std::optional<Severity>& fault, bool isSelected, Ink usual) {
    if (isSelected) {
        return Ink::Accent;
    }
    if (!fault) {
        return usual;
    }
    return *fault == Severity::Error ? Ink::Error : Ink::Warning;
}

void paintFaultBadge(const Pen& pen, QPointF centre, Severity fault) {
    pen.painter().setPen(QPen(pen.colour(Ink::Surface), 2));
    pen.painter().setBrush(pen.colour(inkFor(fault, false, Ink::Error)));
    pen.painter().drawEllipse(centre, 10, 10);
    pen.label(centre + QPointF(0.5, 0), "!", {TextSize::Body, Ink::Surface, QFont::Bold}, Qt::AlignHCenter);
}

void paintLink(const Pen& pen, const DiagramLink& link, const QPainterPath& path, bool isSelected) {
    QPainter& painter = pen.painter();
    const QColor colour = pen.colour(inkFor(link.fault, isSelected, link.ink));
    painter.strokePath(path, QPen(colour, link.width + (isSelected ? 1.5 : 0), Qt::SolidLine, Qt::FlatCap));
    if (link.hasArrow) {
        const QPointF tip = path.currentPosition();
        const QPointF back = QLineF(tip, path.elementAt(2)).unitVector().p2() - tip;
        const QPointF side(-back.y(), back.x());
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawPolygon(QPolygonF({tip, tip + back * 9 + side * 4.5, tip + back * 9 - side * 4.5}));
    }
}

void paintLinkLabel(const Pen& pen, const DiagramLink& link, const QRectF& area, bool isSelected) {
    pen.painter().setPen(QPen(pen.colour(inkFor(link.fault, isSelected, Ink::Rule)), isSelected ? 2 : 1));
    pen.painter().setBrush(pen.colour(Ink::Surface));
    pen.painter().drawRoundedRect(area, area.height() / 2, area.height() / 2);
    pen.label(area.center() + QPointF(tagWidth(link) / 2, 0), link.label, linkLabelStyle, Qt::AlignHCenter);
    if (!link.tag.empty()) {
        const QRectF tag(area.left() + 2, area.top() + 2, tagWidth(link), area.height() - 4);
        pen.painter().setPen(Qt::NoPen);
        pen.painter().setBrush(pen.colour(link.ink));
        pen.painter().drawRoundedRect(tag, tag.height() / 2, tag.height() / 2);
        pen.label(tag.center(), link.tag, tagStyle, Qt::AlignHCenter);
    }
    if (link.fault) {
        paintFaultBadge(pen, {area.right() + 6, area.center().y()}, *link.fault);
    }
}

void paintBox(const Pen& pen, const DiagramBox& box, const QRectF& area, bool isSelected) {
    QPainter& painter = pen.painter();
    const QPen plainOutline(pen.tint(box.ink, 0.5), 1);
    painter.setBrush(pen.tint(box.ink, 0.07));
    painter.setPen(plainOutline);
    for (int layer = box.isStack ? 2 : 0; layer > 0; --layer) {
        painter.drawRoundedRect(area.translated(4.0 * layer, -4.0 * layer), cornerRadius, cornerRadius);
    }
    painter.setPen(isSelected || box.fault ? QPen(pen.colour(inkFor(box.fault, isSelected, box.ink)), 2)
                                           : plainOutline);
    painter.drawRoundedRect(area, cornerRadius, cornerRadius);
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen.colour(box.ink));
    painter.drawRoundedRect(QRectF(area.left() + 6, area.top() + 9, 4, area.height() - 18), 2, 2);

    QPointF anchor(area.left() + stripeWidth + boxPadding, area.top() + 18);
    pen.label(anchor, box.title, boxTitleStyle);
    pen.label({area.right() - boxPadding, anchor.y()}, box.badge, boxTitleStyle, Qt::AlignRight);
    anchor.ry() += 2;
    for (const std::string& detail : box.details) {
        anchor.ry() += detailPitch;
        pen.label(anchor, detail, captionStyle);
    }
    if (box.fault) {
        paintFaultBadge(pen, area.topLeft(), *box.fault);
    }
}

} // namespace

std::optional<Severity> faultAt(std::span<const Problem> problems, const std::string& path) {
    std::optional<Severity> worst;
    for (const Problem& problem : problems) {
        if (problem.path == path) {
            worst = std::max(worst.value_or(problem.severity), problem.severity);
        }
    }
    return worst;
}

DiagramGeometry measure(const Diagram& diagram) {
    DiagramGeometry geometry;
    std::map<std::string_view, QRectF> rects;
    for (const DiagramBox& box : diagram.boxes) {
        rects[box.id] = geometry.boxes.emplace_back(rectOf(box));
        geometry.bounds |= geometry.boxes.back().adjusted(-12, -12, 12, 12);
    }
    using Ends = std::pair<std::string_view, std::string_view>;
    const auto endsOf = [](const DiagramLink& link) { return Ends(std::minmax(link.from, link.to)); };
    std::map<Ends, int> parallel;
    for (const DiagramLink& link : diagram.links) {
        ++parallel[endsOf(link)];
    }
    std::map<Ends, int> placed;
    for (const DiagramLink& link : diagram.links) {
        const double shift = placed[endsOf(link)]++ - (parallel[endsOf(link)] - 1) / 2.0;
        const bool isLoop = link.from == link.to;
        const QPainterPath& path =
            geometry.links.emplace_back(isLoop ? loopAt(rects[link.from], shift, parallel[endsOf(link)])
                                               : pathBetween(rects[link.from], rects[link.to], link.hasArrow, shift));
        QRectF label;
        if (!link.label.empty()) {
            label.setSize({widthOf(link.label, linkLabelStyle) + tagWidth(link) + 2 * gap, 22});
            label.moveCenter(isLoop ? QPointF(path.elementAt(3)) - QPointF(label.width() / 2 - 4, 0)
                                    : labelCentre(path, label, geometry));
            geometry.bounds |= label;
        }
        geometry.labels.push_back(label);
    }
    return geometry;
}

void paintDiagram(const Pen& pen, const Diagram& diagram, const DiagramGeometry& geometry, const Selection& selection) {
    for (std::size_t index = 0; index < diagram.links.size(); ++index) {
        paintLink(pen, diagram.links[index], geometry.links[index], selection.links.contains(diagram.links[index].id));
    }
    for (std::size_t index = 0; index < diagram.boxes.size(); ++index) {
        paintBox(pen, diagram.boxes[index], geometry.boxes[index], selection.boxes.contains(diagram.boxes[index].id));
    }
    for (std::size_t index = 0; index < diagram.links.size(); ++index) {
        if (const DiagramLink& link = diagram.links[index]; !link.label.empty()) {
            paintLinkLabel(pen, link, geometry.labels[index], selection.links.contains(link.id));
        }
    }
}

void paintDiagramToFit(const Pen& pen, const QRectF& area, const Diagram& diagram) {
    const DiagramGeometry geometry = measure(diagram);
    if (geometry.bounds.isEmpty()) {
        return;
    }
    const double scale =
        std::min({1.0, area.width() / geometry.bounds.width(), area.height() / geometry.bounds.height()});
    pen.painter().save();
    pen.painter().translate(area.center());
    pen.painter().scale(scale, scale);
    pen.painter().translate(-geometry.bounds.center());
    paintDiagram(pen, diagram, geometry);
    pen.painter().restore();
}

} // namespace scalewright
