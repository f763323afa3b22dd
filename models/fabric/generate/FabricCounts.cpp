#include "models/fabric/generate/FabricCounts.h"

#include "models/core/Ids.h"
#include "models/design/cluster/Layout.h"

#include <algorithm>

namespace scalewright {

Count FabricCounts::switchesFrom(std::size_t tier) const {
    Count switches = 0;
    for (; tier < switchesByTier.size(); ++tier) {
        switches += switchesByTier[tier];
    }
    return switches;
}

FabricCounts countFabric(const Cluster& cluster, std::span<const Count> cables) {
    FabricCounts counts;
    const std::vector<int> tiers = tiersOf(cluster, true);
    for (std::size_t index = 0; index < cluster.groups.size(); ++index) {
        if (cluster.groups[index].kind == GroupKind::Switch && tiers[index] > 0) {
            const auto height = static_cast<std::size_t>(tiers[index]);
            counts.switchesByTier.resize(std::max(counts.switchesByTier.size(), height));
            counts.switchesByTier[height - 1] += cluster.groups[index].count();
        }
    }
    const auto isSwitch = [&](const std::string& id) {
        return findById(cluster.groups, id)->kind == GroupKind::Switch;
    };
    for (std::size_t index = 0; index < cluster.bundles.size(); ++index) {
        const Bundle& bundle = cluster.bundles[index];
        if (bundle.network != Network::Compute) {
            continue;
        }
        if (isSwitch(bundle.from) != isSwitch(bundle.to)) {
            counts.nodeCables += cables[index];
        } else {
            (isSwitch(bundle.from) ? counts.switchCables : counts.directCables) += cables[index];
        }
    }
    return counts;
}

} // namespace scalewright
