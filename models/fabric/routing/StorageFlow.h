#pragma once

#include "models/fabric/FabricModel.h"
#include "models/fabric/WiredCluster.h"

#include <span>

namespace scalewright {

/// The maximum flows between the storage groups and the node groups, over the bundles of both networks.
StoragePath findStoragePath(const Cluster& cluster, const Catalog& catalog, std::span<const WiredBundle> bundles);

} // namespace scalewright
