#pragma once

#include "models/core/RecentResults.h"
#include "models/cost/BillOfMaterials.h"
#include "models/design/Design.h"

#include <tuple>

namespace scalewright {

/// Keeps recent counts of parts, so that an edit to the work places no racks again. Not thread-safe.
class PartsCache {
public:
    /// As countParts, with no neighbours. `hall` may be null.
    BillOfMaterials count(const SizedCluster& sized, const Catalog& catalog, Count spareNodes, const Site* hall) {
        const std::optional<Site> site = hall ? std::optional(*hall) : std::nullopt;
        const auto inputs = std::tie(spareNodes, sized.cluster, site, catalog);
        const BillOfMaterials* known = m_recent.find(inputs);
        return known ? *known : m_recent.keep(inputs, countParts(sized, catalog, spareNodes, {hall}));
    }

private:
    /// A floor of 131,072 GPUs takes a few megabytes.
    static constexpr std::size_t mostKept = 12;

    RecentResults<std::tuple<Count, Cluster, std::optional<Site>, Catalog>, BillOfMaterials, mostKept> m_recent;
};

} // namespace scalewright
