#include "reports/content/topology/FabricContent.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

namespace scalewright {

Table groupCountTable(const Cluster& cluster) {
    Table table{{{"Group"}, {"Count", true}, {"Numbered by"}}};
    for (const Group& group : cluster.groups) {
        std::vector<std::string> dimensions;
        std::ranges::transform(group.dimensions, std::back_inserter(dimensions), [](const Dimension& dimension) {
            return fmt::format("{} {}", dimension.id, countText(dimension.size));
        });
        table.add({labelOf(group), countCell(group.count()),
                   fmt::format("{}{}", fmt::join(dimensions, " × "),
                               group.emptySlots > 0 ? fmt::format(", {} empty", countText(group.emptySlots)) : "")});
    }
    return table;
}

Table cableCountTable(const Cluster& cluster, std::span<const Count> cables) {
    Table table{{{"Links"}, {"Cables", true}}};
    for (std::size_t index = 0; index < cluster.bundles.size(); ++index) {
        const Bundle& bundle = cluster.bundles[index];
        const std::string& from = labelOf(*findById(cluster.groups, bundle.from));
        table.add({runsAlongDimension(bundle.wiring)
                       ? fmt::format("{}, along {}", from, bundle.along)
                       : fmt::format("{} to {}", from, labelOf(*findById(cluster.groups, bundle.to))),
                   countCell(cables[index])});
    }
    return table;
}

} // namespace scalewright
