#pragma once

#include "models/fabric/import/DeviceGraph.h"

namespace scalewright {

/// Like devices, which become one group.
struct DeviceClass {
    GroupKind kind = GroupKind::Node;
    std::string id;
    std::string name;
    /// In neighbourOrder, but for a short block, which comes last.
    std::vector<DeviceIndex> members;
    /// For nodes in blocks that are scale-up domains, the size of each; otherwise zero.
    Count domainNodes = 0;
};

/// Compute nodes first, the best connected leading; then switches by tier; then, as storage, the devices that do not
/// compute. With `byCables`, nodes that have fewer or slower cables than their like are set apart.
std::vector<DeviceClass> classifyDevices(const DeviceGraph& graph, bool byCables, bool blocksAreDomains);

} // namespace scalewright
