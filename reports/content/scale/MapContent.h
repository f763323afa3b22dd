#pragma once

#include "models/decision/whatif/BoundaryMap.h"
#include "reports/content/Table.h"
#include "reports/drawing/HeatMap.h"

namespace scalewright {

// `design` is the one that the map was drawn for.

HeatMap mapPicture(const Design& design, const BoundaryMap& map);

/// The cell of the design itself. Empty if the map has none at its values.
std::optional<HeatIndex> ownCellOf(const BoundaryMap& map);

/// "2,048 GPUs, NIC speed 200 Gb/s: NIC bandwidth is the bottleneck. A step takes 8.1 s, at 71% efficiency."
std::string cellText(const Design& design, const BoundaryMap& map, HeatIndex cell);

/// How to read the map, for a caption.
std::string mapNote(const Design& design, const BoundaryMap& map);

/// One row for each cell of a finished map.
Table mapTable(const Design& design, const BoundaryMap& map);

} // namespace scalewright
