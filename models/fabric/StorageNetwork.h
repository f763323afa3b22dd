#pragma once

#include "models/design/Cluster.h"
#include "models/design/Result.h"

namespace scalewright {

/// Adds a starting point for storage to a generated cluster: switches like its leaves, each with one appliance and one
/// link from each of as many nodes as its ports allow. Fails if the nodes have no storage NIC, or no port is left.
Result<Cluster> withStorageNetwork(Cluster cluster, const std::string& storageType, const Catalog& catalog);

} // namespace scalewright
