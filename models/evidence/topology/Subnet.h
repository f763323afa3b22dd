#pragma once

#include "models/evidence/TopologyDescription.h"

#include <string>
#include <vector>

namespace scalewright {

enum class SubnetRole { Adapter, Switch, Router };

/// What InfiniBand calls a node: one adapter, switch chip or router.
struct SubnetNode {
    SubnetRole role = SubnetRole::Adapter;
    std::string guid;
    std::string description;
    Count ports = 0;
    /// The lowest that has a cable.
    Count firstPort = 0;
    /// Whether it has an entry of its own, and is not only the far end of a cable.
    bool isListed = false;
};

/// Gathers adapters into hosts by the first word of their descriptions, and leaves out SHARP's aggregation nodes,
/// which are inside switches. The cables' ends are positions in `nodes`.
FabricDescription describeSubnet(const std::vector<SubnetNode>& nodes, const std::vector<DeviceLink>& cables);

} // namespace scalewright
