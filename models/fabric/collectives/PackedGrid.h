#pragma once

#include "models/fabric/collectives/NodeGrid.h"
#include "models/fabric/flows/Transfers.h"

namespace scalewright {

/// For each axis, the time of its slowest link when a job takes the working nodes in the order of their slots, and each
/// sends one byte to each that it sends to. `nodes` counts in nodes. Groups seldom line up with a grid's rows, so their
/// loads are counted link by link, and the result is remembered.
std::vector<double> slowestOfAxes(const NodeGrid& grid, const RankGroup& nodes, TrafficPattern pattern);

/// The same for any transfers between the working nodes, which are numbered in that order. It is not remembered.
std::vector<double> slowestOfAxes(const NodeGrid& grid, std::span<const Transfer> transfers);

} // namespace scalewright
