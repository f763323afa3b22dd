#include "models/fabric/routing/Stages.h"

#include "models/core/Ids.h"
#include "models/design/cluster/Layout.h"
#include "models/fabric/routing/Membership.h"

#include <algorithm>
#include <map>

namespace scalewright {
namespace {

CutShape shapeOf(Wiring wiring) {
    if (wiring == Wiring::Mesh) {
        return CutShape::Mesh;
    }
    return wiring == Wiring::Ring ? CutShape::Ring : CutShape::Line;
}

} // namespace

Staging stagesOf(const Cluster& cluster, const WiredCluster& wired) {
    const std::vector<int> tiers = tiersOf(cluster, true);
    const auto heightOf = [&](std::size_t index) {
        return tiers[wired.bundles[index].fromGroup] + tiers[wired.bundles[index].toGroup];
    };
    std::vector<std::size_t> used;
    for (std::size_t index = 0; index < wired.bundles.size(); ++index) {
        if (carriesCompute(cluster, cluster.bundles[index]) && heightOf(index) >= 0 &&
            wired.bundles[index].cables > 0) {
            used.push_back(index);
        }
    }
    std::ranges::stable_sort(used, {}, heightOf);

    // Formulas hold for rings, lines and meshes on one group at the top.
    const auto isLateral = [&](std::size_t index) { return heightOf(index) % 2 == 0; };
    Staging staging{.isIrregular = std::ranges::any_of(used, [&](std::size_t index) {
                        return isLateral(index) &&
                               (!runsAlongDimension(cluster.bundles[index].wiring) || !isLateral(used.back()) ||
                                wired.bundles[index].fromGroup != wired.bundles[used.back()].fromGroup);
                    })};

    std::map<std::pair<int, std::ptrdiff_t>, Stage> ordered;
    for (const std::size_t index : used) {
        const Bundle& bundle = cluster.bundles[index];
        const std::vector<Dimension>& dimensions = cluster.groups[wired.bundles[index].fromGroup].dimensions;
        const bool isShaped = isLateral(index) && !staging.isIrregular;
        Stage& stage =
            ordered[{heightOf(index), isShaped ? &dimensions.back() - findById(dimensions, bundle.along) : 0}];
        stage.switchesCrossed = heightOf(index);
        stage.shape = isShaped ? shapeOf(bundle.wiring) : CutShape::Switched;
        stage.bundles.push_back(index);
    }
    for (auto& [order, stage] : ordered) {
        if (staging.stages.size() + 1 < maxCuts) {
            staging.stages.push_back(std::move(stage));
        } else {
            std::ranges::copy(stage.bundles, std::back_inserter(staging.stages.back().bundles));
        }
    }
    return staging;
}

} // namespace scalewright
