#pragma once

#include "models/fabric/routing/Cuts.h"

#include <optional>
#include <vector>

namespace scalewright {

struct RegularClos {
    Locality locality;
    /// The bundles, with their cables counted but not laid.
    std::vector<WiredBundle> bundles;
};

/// Gives the result that expanding the cluster would, in time that grows with its groups and not with their members.
/// Empty unless the cluster is a valid tree with no faults and one group of nodes, in which every switch of a block is
/// cabled alike to the tier below.
std::optional<RegularClos> analyseRegularClos(const Cluster& cluster, const Catalog& catalog);

} // namespace scalewright
