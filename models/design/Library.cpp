#include "models/design/Library.h"

#include "models/design/Ids.h"

namespace scalewright {
namespace {

template <class Part>
void adopt(std::vector<Part>& own, const std::vector<Part>& source, const std::string& id) {
    if (const Part* part = findById(source, id); part && !findById(own, id)) {
        own.push_back(*part);
    }
}

template <class Part>
void adoptAll(std::vector<Part>& own, const std::vector<Part>& source) {
    for (const Part& part : source) {
        adopt(own, source, part.id);
    }
}

} // namespace

void adoptParts(Design& design, const Catalog& source) {
    Catalog& own = design.catalog;
    for (const Option& option : design.options) {
        adopt(own.transports, source.transports, option.cluster.transport);
        adopt(own.racks, source.racks, option.cluster.rack);
        for (const Group& group : option.cluster.groups) {
            switch (group.kind) {
            case GroupKind::Node:
                adopt(own.nodes, source.nodes, group.part);
                break;
            case GroupKind::Switch:
                adopt(own.switches, source.switches, group.part);
                break;
            case GroupKind::Storage:
                adopt(own.storage, source.storage, group.part);
                break;
            }
        }
    }
    for (const NodeType& node : own.nodes) {
        adopt(own.accelerators, source.accelerators, node.accelerator);
        adopt(own.nics, source.nics, node.nic);
    }
    if (own.links.empty()) {
        own.links = source.links;
    }
}

Catalog offeredParts(const Design& design, const Catalog& source) {
    Catalog offered = design.catalog;
    adoptAll(offered.accelerators, source.accelerators);
    adoptAll(offered.nics, source.nics);
    adoptAll(offered.racks, source.racks);
    adoptAll(offered.nodes, source.nodes);
    adoptAll(offered.switches, source.switches);
    adoptAll(offered.storage, source.storage);
    adoptAll(offered.links, source.links);
    adoptAll(offered.transports, source.transports);
    return offered;
}

Design blankDesign(const Library& library) {
    Design design = library.defaults;
    design.name = "Untitled";
    Workload& workload = design.workloads.emplace_back(library.workloadPalette);
    workload.id = "workload";
    workload.phases.clear();
    design.options.push_back({.id = "option",
                              .name = "Option",
                              .workload = workload.id,
                              .cluster = {.transport = library.clusterPalette.transport}});
    adoptParts(design, library.catalog);
    return design;
}

} // namespace scalewright
