#pragma once

#include "models/design/cluster/Numbering.h"
#include "reports/drawing/NodeInside.h"
#include "reports/drawing/Pen.h"

#include <optional>
#include <string>
#include <vector>

namespace scalewright {

/// A way to divide members, such as by pod or by rack.
struct MemberLevel {
    std::string name;
    /// The number of members in one such cell.
    Count span = 1;
};

/// What a box shows when the view is zoomed in: nested cells, down to its members.
struct MemberGrid {
    Count members = 0;
    /// Outermost first. The last has a span of one.
    std::vector<MemberLevel> levels;
    std::vector<IndexRange> failed;
    std::vector<std::string> names;
    std::optional<NodeInside> inside;
};

struct GridCell {
    QRectF area;
    Count first = 0;
    Count members = 0;
    /// The cell's own name, as in "unit 2".
    std::string name;
};

/// Lays the grid out in `area`, in pixels, and paints the cells that lie in `view` and are large enough to see. So the
/// work depends on the view, and not on the members.
void paintMemberGrid(const Pen& pen, const MemberGrid& grid, Ink ink, const QRectF& area, const QRectF& view);

/// The painted cells that hold a point, outermost first.
std::vector<GridCell> cellsAt(const MemberGrid& grid, const QRectF& area, QPointF point);

} // namespace scalewright
