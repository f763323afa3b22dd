#pragma once

#include "models/design/cluster/Cluster.h"
#include "reports/content/Table.h"

#include <span>

namespace scalewright {

/// Each group, with its count and how it is numbered.
Table groupCountTable(const Cluster& cluster);

/// Each bundle, with the `cables` that `compile` counts for it.
Table cableCountTable(const Cluster& cluster, std::span<const Count> cables);

} // namespace scalewright
