#include "models/design/Cluster.h"

#include "models/design/Ids.h"

#include <fmt/format.h>

#include <array>

namespace scalewright {

Count Group::slotCount() const {
    constexpr Count saturated = Count{1} << 36;
    Count product = 1;
    for (const Dimension& dimension : dimensions) {
        product = std::min(saturated, product * dimension.size);
    }
    return product;
}

Count Cluster::nodeCount() const {
    Count nodes = 0;
    for (const Group& group : groups) {
        nodes += group.kind == GroupKind::Node ? group.count() : 0;
    }
    return nodes;
}

std::string_view partListOf(GroupKind kind) {
    constexpr std::array<std::string_view, 3> lists{"catalog.nodes", "catalog.switches", "catalog.storage"};
    return lists.at(static_cast<std::size_t>(kind));
}

PartFacts partOf(const Group& group, const Catalog& catalog) {
    const auto facts = [&](const auto& part, Count ports, BitsPerSecond speed) {
        const std::string path = fmt::format("{}.{}", partListOf(group.kind), part.id);
        return PartFacts{labelOf(part), path, ports, speed, part.power, part.price};
    };
    if (group.kind == GroupKind::Node) {
        const NodeType& node = *findById(catalog.nodes, group.part);
        return facts(node, node.nics, node.nicSpeed);
    }
    if (group.kind == GroupKind::Switch) {
        const SwitchType& type = *findById(catalog.switches, group.part);
        return facts(type, type.ports, type.portSpeed);
    }
    const StorageType& storage = *findById(catalog.storage, group.part);
    return facts(storage, storage.ports, storage.portSpeed);
}

} // namespace scalewright
