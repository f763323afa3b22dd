#pragma once

#include "models/fabric/collectives/NodeGrid.h"

namespace scalewright {

/// What adaptive routing does: traffic that has a choice moves to idler links, beside its own or across its ring.
void evenOut(const NodeGrid& grid, GridTraffic& traffic);

/// Sends what broken links would carry round them. Gives each link the load that would take as long on a sound one.
/// `isAllToAll` says that the transfers go every way.
std::vector<double> loadsWithFaults(const NodeGrid& grid, const GridTraffic& traffic, bool isAllToAll);

/// A sum of differences that should be zero is less than this.
inline constexpr double noGridLoad = 1e-6;

} // namespace scalewright
