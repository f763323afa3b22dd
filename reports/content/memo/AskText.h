#pragma once

#include "models/decision/Assessment.h"
#include "reports/content/memo/Tile.h"

namespace scalewright {

// What the board is asked to approve. It is the funding of the verdict's choice, and nothing if no option passes.

/// The user's own words, or else the ask and its reserve.
std::string askText(const Design& design, const Assessment& assessment);

/// Why the ask is over the budget, and what lies behind a large reserve. Each sentence starts with a space.
std::string askRemarks(const Design& design, const Assessment& assessment);

/// A sentence on the parts that add up to the ask.
std::string askBreakdownText(const Design& design, const Assessment& assessment);

/// Those parts, the ask and the reserve. A part that is zero is left out.
std::vector<Tile> fundingFigures(const Design& design, const Assessment& assessment);

/// The ask, the reserve, the capital and the time of the main work. If no option passes, the total spend of the nearest
/// stands for the first two. Empty if no option can run.
std::vector<Tile> askFigures(const Design& design, const Assessment& assessment);

} // namespace scalewright
