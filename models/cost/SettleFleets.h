#pragma once

#include "models/cost/OptionFigures.h"

namespace scalewright {

/// Whether a fleet's load or slowdown has been moved, and is yet to be applied.
bool hasUnsettledFleet(const OptionFigures& figures);

/// Applies each fleet's load and slowdown: a fleet that the program sizes takes the size that was simulated for
/// that load, or one between two such. One of a set size misses its targets once it is too small.
OptionFigures settledFleets(OptionFigures figures);

/// The settled figures with hardware for that factor on their one fleet's load, as when its growth or the horizon has
/// moved. Empty if they have that hardware already, or if it does not follow the fleet.
std::optional<OptionFigures> holdingLoad(const OptionFigures& figures, double load);

} // namespace scalewright
