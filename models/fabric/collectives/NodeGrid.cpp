#include "models/fabric/collectives/NodeGrid.h"

#include "models/fabric/routing/ShapedCuts.h"

#include <cmath>

namespace scalewright {

std::optional<NodeGrid> nodeGridOf(const FabricModel& fabric) {
    if (!fabric.isDirect || fabric.cuts.size() < 2) {
        return std::nullopt;
    }
    const Count used = fabric.nodes + std::ssize(fabric.failedSlots);
    NodeGrid grid{.failedSlots = fabric.failedSlots, .isAdaptive = fabric.routing == Routing::Adaptive};
    Count slots = 1;
    for (const Cut& cut : std::span(fabric.cuts).subspan(1)) {
        if (cut.shape != CutShape::Ring && cut.shape != CutShape::Line) {
            return std::nullopt;
        }
        for (const PairFault& fault : cut.faults) {
            grid.faults.push_back(
                {grid.axes.size(), fault.to - fault.from == slots ? fault.from : fault.to, fault.left});
        }
        grid.axes.push_back({slots, cut.peers, isClosed(cut)});
        // A what-if factor must not change the last digits, or no result would be found remembered.
        grid.paces.push_back(std::round(nodeLinkRate(fabric.cuts[1]) / nodeLinkRate(cut) * 1e12) / 1e12);
        slots *= cut.peers;
    }
    const auto isOutside = [&](const GridFault& fault) {
        return fault.slot >= slots || grid.axes[fault.axis].nextTo(fault.slot, 1) < 0;
    };
    std::erase_if(grid.faults, isOutside);
    return used <= slots ? std::optional(std::move(grid)) : std::nullopt;
}

} // namespace scalewright
