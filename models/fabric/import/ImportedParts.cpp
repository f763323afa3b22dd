#include "models/fabric/import/ImportedParts.h"

#include "models/design/Ids.h"
#include "models/design/QuantityText.h"

#include <algorithm>

namespace scalewright {
namespace {

constexpr std::string_view standInSource = "One switch of an imported file stands for";

// Bounds of the parameter table.
constexpr double tallestPart = 1000;
constexpr BytesPerSecond slowestRead{1e5};

template <class Part>
std::string addedPart(std::vector<Part>& parts, Part part) {
    const std::string stem = part.id.substr(0, 80);
    for (const Part& known : parts) {
        part.id = known.id;
        if (part == known) {
            return known.id;
        }
    }
    part.id = unusedId(parts, stem);
    parts.push_back(part);
    return part.id;
}

void markSource(Sources& sources, std::initializer_list<const char*> keys, Basis basis, const std::string& source) {
    for (const char* key : keys) {
        sources[key] = {basis, source};
    }
}

} // namespace

std::string fitNodeType(Catalog& catalog, const std::string& base, const NodeNeeds& needs) {
    NodeType node = *findById(catalog.nodes, base);
    std::string changes;
    if (const Count nics = divideRoundingUp(needs.computePorts, findById(catalog.nics, node.nic)->ports);
        nics > node.nics) {
        node.nics = nics;
        changes += ", " + counted(nics, "NIC");
        markSource(node.sources, {"nics"}, Basis::Assumed, "As many as the imported links need");
    }
    if (needs.storagePorts > node.storageNics) {
        node.storageNics = needs.storagePorts;
        changes += ", " + counted(node.storageNics, "storage NIC");
        markSource(node.sources, {"storage_nics"}, Basis::Assumed, "As many as the imported links need");
    }
    if (needs.domainNodes > 0 && needs.domainNodes != node.scaleUpNodes) {
        node.scaleUpNodes = needs.domainNodes;
        changes += fmt::format(", {} a domain", countText(node.scaleUpNodes));
        markSource(node.sources, {"scale_up_nodes"}, Basis::Assumed,
                   "An imported block is taken for a scale-up domain");
    }
    if (changes.empty()) {
        return base;
    }
    node.name = labelOf(node) + changes;
    node.id += "-imported";
    return addedPart(catalog.nodes, std::move(node));
}

std::string describedNodeType(Catalog& catalog, const std::string& base, const NodeDescription& node, Count nics) {
    NodeType type = *findById(catalog.nodes, base);
    if (node.gpus != type.gpus) {
        const double scale = real(node.gpus) / real(type.gpus);
        type.price = type.price * scale;
        type.power = type.power * scale;
        markSource(type.sources, {"price", "power"}, Basis::Assumed,
                   fmt::format("That of {}, in proportion to the GPUs", labelOf(type)));
    }
    type.gpus = node.gpus;
    type.nics = nics;
    type.interconnect = node.interconnect;
    type.scaleUpNodes = node.interconnect == Interconnect::Switch ? type.scaleUpNodes : 1;
    markSource(type.sources, {"gpus"}, Basis::Measured, "nvidia-smi topo -m");
    markSource(type.sources, {"nics"}, Basis::Assumed, "nvidia-smi topo -m does not say which NICs carry collectives");
    type.name = fmt::format("{} × {}, {}", node.gpus, labelOf(*findById(catalog.accelerators, type.accelerator)),
                            counted(nics, "NIC"));
    type.id = "imported-node";
    return addedPart(catalog.nodes, std::move(type));
}

std::string fitSwitchType(Catalog& catalog, const std::string& base, std::span<const Count> cables) {
    SwitchType type = *findById(catalog.switches, base);
    const Count most = divideRoundingUp(std::ranges::max(cables), type.ports);
    if (most <= 1) {
        return base;
    }
    double mean = 0;
    for (const Count each : cables) {
        mean += real(std::max<Count>(1, divideRoundingUp(each, type.ports))) / real(std::ssize(cables));
    }
    markSource(type.sources, {"ports", "price", "power", "rack_units"}, Basis::Assumed,
               fmt::format("{} {:.4g} of {}, on average", standInSource, mean, labelOf(type)));
    type.ports = std::ranges::max(cables);
    type.price = type.price * mean;
    type.power = type.power * mean;
    type.rackUnits = std::min(tallestPart, type.rackUnits * mean);
    type.name = fmt::format("{:.4g} of {}, as one", mean, labelOf(type));
    type.id += fmt::format("-x{}", most);
    return addedPart(catalog.switches, std::move(type));
}

bool standsForSeveral(const SwitchType& type) {
    const auto ports = type.sources.find("ports");
    return ports != type.sources.end() && ports->second.source.starts_with(standInSource);
}

std::string bystanderType(Catalog& catalog, Count ports, BitsPerSecond speed) {
    StorageType type{.id = "other-device",
                     .name = "Not a compute node",
                     .readRate = slowestRead,
                     .ports = std::max<Count>(1, ports),
                     .portSpeed = speed,
                     .rackUnits = 0};
    markSource(type.sources, {""}, Basis::Assumed, "The imported file gives only its cables");
    return addedPart(catalog.storage, std::move(type));
}

} // namespace scalewright
