#pragma once

#include "models/fabric/routing/Cuts.h"

#include <optional>
#include <vector>

namespace scalewright {

struct RegularClos {
    Locality locality;
    /// With their cables counted, and none laid.
    std::vector<WiredBundle> bundles;
};

/// What expanding the cluster would find, in time that grows with its groups and not with their members. Empty unless
/// it is a sound, faultless tree of one group of nodes, in which every switch of a block is cabled alike to the tier
/// below.
std::optional<RegularClos> analyseRegularClos(const Cluster& cluster, const Catalog& catalog);

} // namespace scalewright
