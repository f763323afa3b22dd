#pragma once

#include "models/design/inputs/Parameters.h"

// The inputs that a presenter moves.

namespace scalewright {

/// The paths of the numbers that a slider can move: the limits, running costs, prices, terms and what-if factors, and
/// the workloads' own figures.
std::vector<std::string> pinnablePaths(const Design& design);

/// The design's pins that can still be moved.
std::vector<std::string> pinnedPaths(const Design& design);

/// A slider runs from minus this to plus this, and starts at zero.
inline constexpr int pinNotches = 32;

/// From a quarter to four times the input's value, within its bounds. A time that is zero goes up to a year.
double pinValueAt(const ParameterView& view, int notch);

} // namespace scalewright
