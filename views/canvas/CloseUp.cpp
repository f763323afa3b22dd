#include "views/canvas/CloseUp.h"

namespace scalewright {
namespace {

QRectF gridAreaOf(const QRectF& box) {
    const double margin = box.height() * 0.05;
    return box.adjusted(margin, box.height() * 0.17, -margin, -margin);
}

} // namespace

void paintCloseUp(const Pen& pen, const DiagramBox& box, const QRectF& area, const QRectF& view, bool isSelected) {
    if (!area.intersects(view)) {
        return;
    }
    QPainter& painter = pen.painter();
    painter.setPen(isSelected ? QPen(pen.colour(Ink::Accent), 2) : QPen(pen.tint(box.ink, 0.5), 1));
    painter.setBrush(pen.colour(Ink::Surface));
    painter.drawRoundedRect(area.adjusted(-2, -2, 2, 2) & view.adjusted(-20, -20, 20, 20), 8, 8);
    const QRectF grid = gridAreaOf(area);
    if (const double y = (area.top() + grid.top()) / 2; y > view.top() - 20) {
        const std::string title = fmt::format("{} ({}): {}", box.title, box.badge, box.details.front());
        pen.label({std::max(grid.left(), view.left() + gap), y}, title, {TextSize::Body, Ink::Text, QFont::DemiBold});
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
    paintMemberGrid(pen, *box.members, box.ink, grid, view);
    painter.setRenderHint(QPainter::Antialiasing);
}

std::vector<GridCell> cellsOfCloseUp(const DiagramBox& box, const QRectF& area, QPointF point) {
    return cellsAt(*box.members, gridAreaOf(area), point);
}

void paintTrail(const Pen& pen, const DiagramBox& box, const std::vector<GridCell>& cells, const QRectF& view) {
    std::string trail = box.title;
    for (const GridCell& cell : cells) {
        trail += " › " + cell.name;
    }
    const TextStyle style{TextSize::Body, Ink::Surface, QFont::Medium};
    const QRectF pill(gap, view.bottom() - gap - 24, widthOf(trail, style) + 3 * gap, 24);
    pen.painter().setPen(Qt::NoPen);
    pen.painter().setBrush(pen.colour(Ink::Text));
    pen.painter().drawRoundedRect(pill, 12, 12);
    pen.label(pill.center(), trail, style, Qt::AlignHCenter);
}

} // namespace scalewright
