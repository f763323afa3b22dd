#pragma once

#include "reports/drawing/Diagram.h"

#include <vector>

namespace scalewright {

// A box seen from close enough to show its members. Areas are in pixels.

/// Boxes open from the first of these zooms. From the second, one box fills the view, so links are not drawn.
inline constexpr double openingZoom = 2.2;
inline constexpr double linklessZoom = 6;

void paintCloseUp(const Pen& pen, const DiagramBox& box, const QRectF& area, const QRectF& view, bool isSelected);

/// The painted cells of an open box that hold a point, outermost first.
std::vector<GridCell> cellsOfCloseUp(const DiagramBox& box, const QRectF& area, QPointF point);

/// Says where a point lies, as in "Nodes › unit 2 › rack 3", in the view's corner.
void paintTrail(const Pen& pen, const DiagramBox& box, const std::vector<GridCell>& cells, const QRectF& view);

} // namespace scalewright
