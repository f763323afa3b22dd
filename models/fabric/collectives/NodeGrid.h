#pragma once

#include "models/fabric/FabricModel.h"
#include "models/fabric/collectives/GridLoads.h"

#include <optional>

namespace scalewright {

/// A slow or broken link of a grid, by the slot at its lower end.
struct GridFault {
    std::size_t axis = 0;
    Count slot = 0;
    /// The share of its rate that is left.
    double left = 0;

    bool operator==(const GridFault&) const = default;
};

/// A torus, or a grid of lines. Its axes are the fabric's cuts after the first.
struct NodeGrid {
    /// From the innermost out, each with the time that a link takes over that of the innermost's.
    std::vector<GridAxis> axes;
    std::vector<double> paces;
    std::vector<GridFault> faults;
    /// Ascending.
    std::vector<Count> failedSlots;
    bool isAdaptive = false;

    GridLinks links() const { return {axes}; }
    bool operator==(const NodeGrid&) const = default;
};

/// Empty unless the fabric is such a grid. Where whole rows or slabs have failed, its cuts no longer give the lengths.
std::optional<NodeGrid> nodeGridOf(const FabricModel& fabric);

/// That of a sound link between two nodes, along a shaped cut of a direct network.
inline BytesPerSecond nodeLinkRate(const Cut& cut) {
    return cut.runs.front().egress / cut.usableShare * cut.nodeShare;
}

} // namespace scalewright
