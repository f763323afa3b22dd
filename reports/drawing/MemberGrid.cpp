#include "reports/drawing/MemberGrid.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace scalewright {
namespace {

constexpr double smallestCellHeight = 11;
constexpr double cellAspect = 1.7;
/// These are shares of a cell's height, so that nothing moves as the view is zoomed.
constexpr double headerShare = 0.21;
constexpr double marginShare = 0.05;

struct PlacedCell {
    QRectF area;
    Count first = 0;
    Count members = 0;
    std::size_t level = 0;
    /// Its index among the cells of its parent.
    Count place = 0;
};

QRectF interiorOf(const QRectF& cell) {
    const double margin = cell.height() * marginShare;
    return cell.adjusted(margin, cell.height() * headerShare, -margin, -margin);
}

/// Visits the cells in view, parents first. Returns whether they are large enough to visit.
template <class Visit>
bool forEachCell(const MemberGrid& grid, PlacedCell parent, const QRectF& view, Visit& visit) {
    while (parent.level + 1 < grid.levels.size() && grid.levels[parent.level].span >= parent.members &&
           parent.members == grid.members) {
        ++parent.level;
    }
    const Count span = grid.levels[parent.level].span;
    const Count cells = divideRoundingUp(parent.members, span);
    const QRectF& area = parent.area;
    const Count rows =
        std::clamp<Count>(std::llround(std::sqrt(real(cells) * cellAspect * area.height() / area.width())), 1, cells);
    const Count columns = divideRoundingUp(cells, rows);
    const QSizeF pitch(area.width() / real(columns), area.height() / real(divideRoundingUp(cells, columns)));
    if (std::min(pitch.width(), pitch.height()) < smallestCellHeight) {
        return false;
    }
    const auto indexAt = [](double offset, double step, Count count) {
        return static_cast<Count>(std::clamp(offset / step, 0.0, real(count - 1)));
    };
    const double margin = std::min(pitch.width(), pitch.height()) * marginShare;
    for (Count row = indexAt(view.top() - area.top(), pitch.height(), rows);
         row <= indexAt(view.bottom() - area.top(), pitch.height(), rows); ++row) {
        const Count last =
            std::min(cells - 1 - row * columns, indexAt(view.right() - area.left(), pitch.width(), columns));
        for (Count column = indexAt(view.left() - area.left(), pitch.width(), columns); column <= last; ++column) {
            const Count place = row * columns + column;
            const QRectF slot(area.topLeft() + QPointF(real(column) * pitch.width(), real(row) * pitch.height()),
                              pitch);
            const PlacedCell cell{slot.adjusted(margin, margin, -margin, -margin), parent.first + place * span,
                                  std::min(span, parent.members - place * span), parent.level, place};
            visit(cell);
            if (cell.level + 1 < grid.levels.size()) {
                forEachCell(grid, {interiorOf(cell.area), cell.first, cell.members, cell.level + 1}, view, visit);
            }
        }
    }
    return true;
}

/// A member is named by its number in the whole group, since that is how a list of failures names it.
std::string nameOfCell(const MemberGrid& grid, const PlacedCell& cell) {
    const bool isMember = cell.level + 1 == grid.levels.size();
    if (isMember && cell.first < std::ssize(grid.names)) {
        return fmt::format("{} ({})", grid.names[cell.first], cell.first);
    }
    return fmt::format("{} {}", grid.levels[cell.level].name, isMember ? cell.first : cell.place);
}

bool holdsFailure(const MemberGrid& grid, const PlacedCell& cell) {
    return std::ranges::any_of(grid.failed, [&](const IndexRange& range) {
        return range.first < cell.first + cell.members && range.last >= cell.first;
    });
}

void paintCell(const Pen& pen, const MemberGrid& grid, Ink ink, const PlacedCell& cell, const QRectF& view) {
    const bool isMember = cell.level + 1 == grid.levels.size();
    const bool isFailed = holdsFailure(grid, cell);
    const bool showsInside = isMember && grid.inside && cell.area.height() > 130 && cell.area.width() > 200;
    const double strength = isMember && !showsInside ? 0.3 : 0.06 + 0.07 * static_cast<double>(cell.level % 2);
    const QRectF shown = cell.area & view.adjusted(-2, -2, 2, 2);
    pen.painter().fillRect(shown, pen.tint(isFailed ? Ink::Error : ink, isFailed ? 1 : 0.5));
    pen.painter().fillRect(shown.adjusted(1, 1, -1, -1), pen.tint(isFailed && isMember ? Ink::Error : ink, strength));

    const double header = isMember && !showsInside ? cell.area.height() : cell.area.height() * headerShare;
    if (header >= 11 && cell.area.width() >= 44) {
        const TextStyle style{header > 40 ? TextSize::Body : TextSize::Small, isFailed ? Ink::Error : Ink::Text,
                              QFont::Medium};
        const std::string name = nameOfCell(grid, cell) + (isFailed && isMember ? ", down" : "");
        if (widthOf(name, style) + gap < cell.area.width()) {
            pen.label({cell.area.center().x(), cell.area.top() + header / 2 + 1}, name, style, Qt::AlignHCenter);
        }
    }
    if (showsInside) {
        paintNodeInside(pen, *grid.inside, interiorOf(cell.area));
    }
}

} // namespace

void paintMemberGrid(const Pen& pen, const MemberGrid& grid, Ink ink, const QRectF& area, const QRectF& view) {
    const auto paint = [&](const PlacedCell& cell) { paintCell(pen, grid, ink, cell, view); };
    if (!forEachCell(grid, {area, 0, grid.members}, view, paint)) {
        pen.label((area & view).center(), "Zoom in further to see them", captionStyle, Qt::AlignHCenter);
    }
}

std::vector<GridCell> cellsAt(const MemberGrid& grid, const QRectF& area, QPointF point) {
    std::vector<GridCell> cells;
    const auto keep = [&](const PlacedCell& cell) {
        if (cell.area.contains(point)) {
            cells.push_back({cell.area, cell.first, cell.members, nameOfCell(grid, cell)});
        }
    };
    forEachCell(grid, {area, 0, grid.members}, {point, point}, keep);
    return cells;
}

} // namespace scalewright
