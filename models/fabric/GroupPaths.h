#pragma once

#include "models/fabric/FabricModel.h"

namespace scalewright {

/// The ranks of one collective: `size` of them, `stride` apart, in a job of `jobRanks` that is packed onto the first
/// nodes. The whole job is split into such groups, and they all run at once.
struct RankGroup {
    Count jobRanks = 1;
    Count size = 1;
    Count stride = 1;
};

/// The links that hold a transfer back.
enum class Bottleneck { ScaleUp, Nics, Uplinks };

struct NetworkRate {
    /// At line rate. Infinite if nothing leaves a node.
    BytesPerSecond rate;
    Bottleneck bottleneck = Bottleneck::Nics;
};

/// What the network offers one group.
struct GroupPaths {
    Count nodes = 1;
    Count ranksPerNode = 1;
    /// What one ring gets at its narrowest cut.
    NetworkRate ring;
    /// The size of an alltoall over the time that its busiest cut needs.
    NetworkRate allToAll;
    /// Between neighbours of a ring, and between the two farthest members.
    Seconds meanHop;
    Seconds longestHop;
};

/// Takes time in proportion to the cuts' runs, not to the ranks, and does not allocate.
GroupPaths pathsOf(const FabricModel& fabric, const RankGroup& group);

} // namespace scalewright
