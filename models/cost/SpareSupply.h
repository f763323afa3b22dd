#pragma once

#include "models/fabric/FabricModel.h"

#include <algorithm>

namespace scalewright {

/// Where an option's spare nodes come from.
struct SpareSupply {
    /// The drawn, working nodes that the job leaves free.
    Count drawn = 0;
    Count bought = 0;
};

inline SpareSupply supplyOfSpares(Count wanted, const FabricModel& fabric, Count ranks) {
    const Count drawn = std::clamp<Count>(fabric.nodes - fabric.nodesFor(ranks), 0, wanted);
    return {drawn, wanted - drawn};
}

} // namespace scalewright
