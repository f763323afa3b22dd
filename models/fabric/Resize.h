#pragma once

#include "models/design/Cluster.h"
#include "models/design/Result.h"

namespace scalewright {

/// The drawn cluster at another size, as a real graph: the same unit of nodes and leaves, the same taper, and a further
/// tier when ports run out. Storage and its network are repeated in proportion.
/// Fails, saying why, if the drawing is not one group of nodes under a single chain of switch groups.
Result<Cluster> resize(const Cluster& cluster, const Catalog& catalog, Count nodes);

} // namespace scalewright
