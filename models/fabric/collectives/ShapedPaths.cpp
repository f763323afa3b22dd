#include "models/fabric/collectives/ShapedPaths.h"

#include "models/fabric/collectives/DragonflyPaths.h"
#include "models/fabric/collectives/GridPaths.h"
#include "models/fabric/routing/ShapedCuts.h"

namespace scalewright {
namespace {

ShapedCrossing crossingOf(const SpreadGroup& spread, std::size_t index) {
    const FabricModel& fabric = spread.fabric;
    const Cut& cut = fabric.cuts[index];
    const DomainRun& run = *std::ranges::max_element(cut.runs, {}, &DomainRun::nodesEach);
    const Count ranks = std::max<Count>(1, spread.ranksOn(run.nodesEach));
    // Scattered neighbours are no nearer than any two nodes.
    const RankGroup group = spread.isScattered ? RankGroup{.size = spread.ranksOn(fabric.nodes)} : spread.group;
    const auto shareAmong = [&](Count neighbours) {
        return real(std::clamp<Count>(neighbours / group.stride, 1, group.size)) / real(group.size);
    };
    const bool keepsItsPlace = group.stride >= ranks * cut.peers;
    const double sideways = shareAmong(ranks * cut.peers) - shareAmong(ranks);
    const double transit = keepsItsPlace && cut.gatewayShare >= 1 ? 0 : transitCrossings(cut);
    return {.index = index,
            .cut = cut,
            .run = run,
            .ranks = ranks,
            .domains = divideRoundingUp(spread.isScattered ? fabric.nodes : spread.jobNodes, run.nodesEach),
            .active = std::clamp<Count>(divideRoundingUp(group.size * group.stride, ranks), 2, cut.peers),
            .crossings = sideways + (1 - shareAmong(ranks * cut.peers)) * transit,
            .sideways = sideways,
            .distance = std::max(1.0, real(group.stride) / real(ranks)),
            .keepsItsPlace = keepsItsPlace};
}

void addDistances(const SpreadGroup& spread, const ShapedCrossing& way) {
    const bool passesTwice = way.sideways < way.crossings && way.cut.gatewayShare < 1;
    spread.paths.longestDetour += real(longestDistance(way.cut, way.active)) * (passesTwice ? 2 : 1);
    if (spread.isScattered || way.keepsItsPlace) {
        spread.paths.meanDetour += way.crossings * meanDistance(way.cut, way.active);
    } else if (!spread.fabric.isDirect) {
        spread.paths.meanDetour +=
            std::min(1.0, real(std::max(spread.unitRanks, spread.group.stride)) / real(way.ranks));
    }
}

} // namespace

[[gnu::noinline]] void crossShapedCuts(SpreadGroup& spread, std::size_t first) {
    boost::container::static_vector<ShapedCrossing, maxCuts> ways;
    for (std::size_t index = first; index < spread.fabric.cuts.size(); ++index) {
        if (const ShapedCrossing& way = ways.emplace_back(crossingOf(spread, index)); way.crossings > 0) {
            addDistances(spread, way);
            if (!spread.fabric.isDirect) {
                spread.paths.summed.limit(index, way.run.egress / spread.ringsAmong(way.ranks));
            }
        }
    }
    const std::span<const ShapedCrossing> all(ways.data(), ways.size());
    const auto isMesh = [](const ShapedCrossing& way) { return way.cut.shape == CutShape::Mesh; };
    if (!spread.fabric.isDirect && std::ranges::all_of(all, isMesh)) {
        crossDragonfly(spread, all);
    } else {
        crossGrid(spread, all);
    }
}

} // namespace scalewright
