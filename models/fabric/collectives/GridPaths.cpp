#include "models/fabric/collectives/GridPaths.h"

#include "models/fabric/collectives/GridDetours.h"
#include "models/fabric/collectives/PackedGrid.h"
#include "models/fabric/collectives/ScatteredGrid.h"
#include "models/fabric/routing/ShapedCuts.h"

namespace scalewright {
namespace {

void countPacked(SpreadGroup& spread, const NodeGrid& grid) {
    const Count nodeRanks = std::max<Count>(1, spread.ranksOn(1));
    const Count stride = std::max<Count>(1, (spread.group.stride + nodeRanks / 2) / nodeRanks);
    const RankGroup nodes{spread.jobNodes, std::max<Count>(2, divideRoundingUp(spread.span, nodeRanks * stride)),
                          stride};
    const auto add = [&](TrafficPattern pattern, double bytes, CutLoads& loads) {
        const std::vector<double> times = slowestOfAxes(grid, nodes, pattern);
        for (std::size_t axis = 0; axis < times.size(); ++axis) {
            if (times[axis] > noGridLoad) {
                loads.add(axis + 1, times[axis] * bytes, nodeLinkRate(spread.fabric.cuts[1]));
            }
        }
    };
    add(spread.wanted == PathRates::OnlyShift ? TrafficPattern::Shift : TrafficPattern::Ring,
        spread.ringsAmong(nodeRanks), spread.ring);
    if (spread.wanted == PathRates::All) {
        add(TrafficPattern::AllToAll, real(nodeRanks * spread.membersAmong(nodeRanks)) / real(spread.group.size),
            spread.allToAll);
    }
}

/// Closed forms for a packed job on a grid of switches or one with meshes. They take groups to line up with its rows.
void estimatePacked(SpreadGroup& spread, std::span<const ShapedCrossing> dimensions) {
    const Routing routing = spread.fabric.routing;
    const bool isDirect = spread.fabric.isDirect;
    const auto rateOfRings = [&](const ShapedCrossing& way) {
        return way.run.egress / (real(way.run.nodesEach) * spread.ringsAmong(spread.unitRanks) * way.distance);
    };
    // In a direct network, rings along different dimensions run side by side.
    BytesPerSecond sideBySide;
    for (const ShapedCrossing& way : dimensions) {
        sideBySide += way.crossings > 0 ? rateOfRings(way) * ringLinks(way.cut, way.active) : BytesPerSecond();
    }
    for (const ShapedCrossing& way : dimensions) {
        if (way.crossings <= 0) {
            continue;
        }
        const double toAll = way.crossings * uniformLinkLoad(way.cut, way.active, routing);
        if (isDirect) {
            spread.ring.add(way.index, 1, spread.wanted == PathRates::OnlyShift ? rateOfRings(way) : sideBySide);
        } else {
            const double each = way.keepsItsPlace ? toAll : shiftLinkLoad(way.cut, way.active, way.distance, routing);
            spread.ring.add(way.index, way.run, {real(way.domains), spread.flowsOfRing()},
                            {spread.ringsAmong(way.ranks) * each});
        }
        spread.allToAll.add(way.index, way.run, {2 * real(way.domains), isDirect ? 0 : spread.flowsOfAllToAll()},
                            {real(way.ranks) * toAll});
    }
}

} // namespace

void crossGrid(SpreadGroup& spread, std::span<const ShapedCrossing> dimensions) {
    if (spread.isScattered) {
        for (const ShapedCrossing& way : dimensions) {
            crossGridAtRandom(spread, way, ringSends(spread), spread.ring);
            if (spread.wanted == PathRates::All) {
                crossGridAtRandom(spread, way, allToAllSends(spread), spread.allToAll);
            }
        }
    } else if (const std::optional<NodeGrid> grid = nodeGridOf(spread.fabric)) {
        countPacked(spread, *grid);
    } else {
        estimatePacked(spread, dimensions);
    }
}

} // namespace scalewright
