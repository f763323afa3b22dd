#pragma once

#include "models/core/Problem.h"
#include "models/design/cluster/Cluster.h"

#include <span>
#include <vector>

namespace scalewright {

struct RackCount {
    Count ofNodes = 0;
    /// The racks of switches and storage.
    Count ofTheRest = 0;

    Count total() const { return ofNodes + ofTheRest; }
};

/// Fills racks of the cluster's type, group after group, until height or power runs out. Nodes have racks to
/// themselves, and a scale-up domain is never split. A switch or an appliance with no height plugs into the nodes'
/// racks while they have power to spare.
/// `addedPower` is, for each group, what one member draws on top of its rating. A group that fits no rack is left out,
/// and added to `problems`.
RackCount countRacks(const Cluster& cluster, const Catalog& catalog, const RackType& rack,
                     std::span<const Watts> addedPower, std::vector<Problem>& problems);

} // namespace scalewright
