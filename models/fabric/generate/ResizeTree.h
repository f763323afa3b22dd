#pragma once

#include "models/core/Result.h"
#include "models/design/cluster/Cluster.h"

namespace scalewright {

/// The compute network of a drawn tree at another size: the same units, pods, planes and tapers, a top tier as wide as
/// is needed, and a further tier when ports run out. Fails if the switch groups do not form one chain.
Result<Cluster> resizeTree(const Cluster& drawn, const Catalog& catalog, Count nodes);

} // namespace scalewright
