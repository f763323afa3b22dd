#pragma once

#include "models/core/Problem.h"
#include "models/facility/FloorLayout.h"

#include <span>

namespace scalewright {

/// Where a cluster is to stand.
struct Housing {
    /// Null if there is no hall. Racks are then limited only by their type.
    const Site* hall = nullptr;
    /// The hardware that stands there already, if any does.
    const FloorLayout* neighbours = nullptr;
};

/// Puts every member in a rack, within the rack's height and power and the row's cooling and floor load, and then makes
/// the cluster's moves. A scale-up domain is never split. Place.cpp gives the order.
/// `addedPower` is, for each group, the most that one member draws on top of its rating. A group that fits no rack of
/// the cluster's type is left out, and added to `problems`, whose paths are relative to the cluster.
FloorLayout place(const Cluster& cluster, const Catalog& catalog, const Housing& housing,
                  std::span<const Watts> addedPower, Count spareNodes, std::vector<Problem>& problems);

/// Gives each group's members another power, which must be no higher than the one that they were placed with.
void setAddedPower(FloorLayout& floor, const Cluster& cluster, const Catalog& catalog,
                   std::span<const Watts> addedPower);

} // namespace scalewright
