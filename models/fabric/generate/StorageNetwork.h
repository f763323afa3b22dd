#pragma once

#include "models/core/Result.h"
#include "models/design/cluster/Cluster.h"

#include <string>

namespace scalewright {

/// Adds a starting point for storage to a generated cluster: appliances, one link from each node, and a tree of
/// switches that joins them all. With no `switchType` they are like the leaves, and with no number of `appliances`
/// there is one for every 64 nodes. Fails if the nodes have no storage NIC, or the switches too few ports.
Result<Cluster> withStorageNetwork(Cluster cluster, const std::string& storageType, const Catalog& catalog,
                                   const std::string& switchType = {}, Count appliances = 0);

/// What a drawing's `appliances` become when its `drawnNodes` become `nodes`. They keep their proportion, unless they
/// are as many as the generator gives: that number was rounded up, and so states no proportion.
Count appliancesFor(Count nodes, Count appliances, Count drawnNodes);

/// Adds to `grown`, which is the compute network of `drawn` at another size, the storage of `drawn`, by appliancesFor.
/// Appliances and nodes that share a group of storage switches get a new tree; any other storage is repeated.
Result<Cluster> withStorageLike(Cluster grown, const Cluster& drawn, const Catalog& catalog);

/// The cluster without its appliances, and without the switches that serve only them.
Cluster withoutStorage(Cluster cluster);

} // namespace scalewright
