#pragma once

#include "models/design/cluster/Cluster.h"

namespace scalewright {

/// How many cables of the compute network must be unplugged to turn `drawn` into `grown`, which `resize` made from it
/// and which is no smaller. Nodes keep their places, and tier by tier each switch takes the free place that leaves most
/// of its cables alone. The work grows with the cables.
Count cablesToMove(const Cluster& drawn, const Cluster& grown);

} // namespace scalewright
