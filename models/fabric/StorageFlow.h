#pragma once

#include "models/fabric/Cabling.h"
#include "models/fabric/FabricModel.h"

namespace scalewright {

/// The maximum flow from the storage groups to the node groups, over the bundles of both networks.
StoragePath findStoragePath(const Cluster& cluster, const Catalog& catalog, const WiredCluster& wired);

} // namespace scalewright
