#include "models/fabric/generate/Generators.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/design/cluster/Layout.h"
#include "models/fabric/generate/Dragonfly.h"
#include "models/fabric/generate/FloorPlan.h"
#include "models/fabric/generate/StorageNetwork.h"
#include "models/fabric/generate/Torus.h"
#include "models/fabric/generate/Trees.h"

#include <algorithm>
#include <array>

namespace scalewright {
namespace {

// clang-format off
constexpr std::array generatorTable{
    Generator{Topology::RailOptimized, "rail-optimized", "Rail-optimized", "The same NIC of each node goes to the same leaf, and the rails meet in the spines.", drawRailOptimized},
    Generator{Topology::FatTree, "fat-tree", "Fat tree", "All of a node's NICs go to one leaf.", drawFatTree},
    Generator{Topology::RailOnly, "rail-only", "Rail-only", "Each rail is a network of its own. Traffic changes rail inside a node.", drawRailOnly},
    Generator{Topology::MultiPlane, "multi-plane", "Multi-plane", "A node's ports go in turn to separate planes, each of them rail-optimized.", drawMultiPlane},
    Generator{Topology::RackScale, "rack-scale", "Rack-scale domains", "Each scale-up domain, such as an NVL72 rack, has a leaf of its own on every rail.", drawRackScale},
    Generator{Topology::Dragonfly, "dragonfly", "Dragonfly", "The switches of a group are joined all to all, and so are the groups.", drawDragonfly},
    Generator{Topology::Torus, "torus", "Torus", "Nodes are cabled to their neighbours in rings, with no switches.", drawTorus}};
// clang-format on

Result<> checkParts(const FabricSpec& spec, const Catalog& catalog) {
    const auto missing = [](std::string_view kind, const std::string& id) {
        return fail("the catalog has no {} '{}'", kind, id);
    };
    const NodeType* node = findById(catalog.nodes, spec.nodeType);
    if (!node) {
        return missing("node type", spec.nodeType);
    }
    if (!findById(catalog.nics, node->nic)) {
        return missing("NIC", node->nic);
    }
    const bool hasSwitches = spec.topology != Topology::Torus || !spec.storageType.empty();
    if (hasSwitches && !findById(catalog.switches, spec.switchType)) {
        return missing("switch", spec.switchType);
    }
    if (!findById(catalog.transports, spec.transport)) {
        return missing("transport", spec.transport);
    }
    if (!spec.storageType.empty() && !findById(catalog.storage, spec.storageType)) {
        return missing("storage appliance", spec.storageType);
    }
    if (!spec.rack.empty() && !findById(catalog.racks, spec.rack)) {
        return missing("rack", spec.rack);
    }
    return {};
}

Result<> checkNumbers(const FabricSpec& spec, const NodeType& node) {
    const Count mostNodes = maxGpus / std::max<Count>(1, node.gpus);
    if (spec.nodes < 1 || spec.nodes > mostNodes) {
        return fail("a cluster has from 1 to {} of these nodes", countText(mostNodes));
    }
    if (node.nics < 1) {
        return fail("{} has no compute NIC to cable", labelOf(node));
    }
    if (spec.oversubscription < 1 || spec.spineOversubscription < 1) {
        return fail("oversubscription is 1 or more");
    }
    return {};
}

} // namespace

std::span<const Generator> generators() {
    return generatorTable;
}

const Generator& generatorOf(Topology topology) {
    return *std::ranges::find(generatorTable, topology, &Generator::topology);
}

std::optional<Topology> topologyNamed(std::string_view name) {
    const auto found = std::ranges::find(generators(), name, &Generator::name);
    return found == generators().end() ? std::nullopt : std::optional(found->topology);
}

Result<Cluster> generate(const FabricSpec& spec, const Catalog& catalog) {
    const auto valid =
        checkParts(spec, catalog).and_then([&] { return checkNumbers(spec, *findById(catalog.nodes, spec.nodeType)); });
    if (!valid) {
        return passOn(valid);
    }
    FabricSpec housed = spec;
    if (housed.rack.empty()) {
        housed.rack = rackSuiting(spec.nodeType, catalog);
    }
    auto cluster = generatorOf(spec.topology).draw(housed, catalog);
    if (!cluster) {
        return cluster;
    }
    cluster->transport = spec.transport;
    cluster->rack = housed.rack;
    cluster->growthOversubscription = spec.oversubscription;
    if (!spec.storageType.empty()) {
        return withStorageNetwork(std::move(*cluster), spec.storageType, catalog, spec.switchType);
    }
    layOut(*cluster);
    return cluster;
}

} // namespace scalewright
