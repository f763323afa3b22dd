#pragma once

#include "models/fabric/import/DeviceGraph.h"

namespace scalewright {

/// Devices that are alike, which become one group.
struct DeviceClass {
    GroupKind kind = GroupKind::Node;
    std::string id;
    std::string name;
    /// Ordered by neighbourOrder, except that a short block comes last.
    std::vector<DeviceIndex> members;
    /// For nodes in blocks that are scale-up domains, the size of each; otherwise zero.
    Count domainNodes = 0;
};

/// Returns the compute nodes first, starting with the best connected; then the switches by tier; then, as storage, the
/// devices that do not compute. With `byCables`, nodes that have fewer or slower cables than similar nodes get a class
/// of their own.
std::vector<DeviceClass> classifyDevices(const DeviceGraph& graph, bool byCables, bool blocksAreDomains);

} // namespace scalewright
