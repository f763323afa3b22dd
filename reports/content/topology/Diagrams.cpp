#include "reports/content/topology/Diagrams.h"

#include "models/core/QuantityText.h"

#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <limits>
#include <numeric>

namespace scalewright {
namespace {

constexpr double leastLoadShown = 0.0005;

std::optional<Severity> faultAt(std::span<const Problem> problems, const std::string& path) {
    std::optional<Severity> worst;
    for (const Problem& problem : problems) {
        if (problem.path == path) {
            worst = std::max(worst.value_or(problem.severity), problem.severity);
        }
    }
    return worst;
}

std::string shapeOf(const Group& group) {
    std::vector<std::string> names;
    std::vector<std::string> sizes;
    for (const Dimension& dimension : group.dimensions) {
        names.push_back(dimension.id);
        sizes.push_back(countText(dimension.size));
    }
    const std::string empty = group.emptySlots > 0 ? fmt::format(", {} empty", countText(group.emptySlots)) : "";
    return fmt::format("{} = {}{}", fmt::join(names, " × "), fmt::join(sizes, " × "), empty);
}

std::vector<std::string> detailsOf(const Group& group, const Catalog& catalog) {
    std::vector<std::string> details{partOf(group, catalog).name};
    if (group.kind == GroupKind::Node) {
        details.front() += ", " + counted(group.count() * findById(catalog.nodes, group.part)->gpus, "GPU");
    }
    if (group.dimensions.size() > 1 || group.emptySlots > 0) {
        details.push_back(shapeOf(group));
    }
    if (const Count down = countCovered(group.failed, group.count()); down > 0) {
        details.push_back(countText(down) + " down");
    }
    return details;
}

NodeInside insideOf(const NodeType& node, const Catalog& catalog) {
    const Accelerator& gpu = *findById(catalog.accelerators, node.accelerator);
    const std::string domain =
        node.scaleUpNodes > 1 ? fmt::format(", in a domain of {}", node.gpus * node.scaleUpNodes) : "";
    return {node.gpus, node.nics, node.interconnect,
            fmt::format("{}: {} each{}", labelOf(gpu), text(gpu.scaleUpRate), domain),
            fmt::format("{} × {}", node.nics, labelOf(*findById(catalog.nics, node.nic)))};
}

MemberGrid membersOf(const Group& group, const Cluster& cluster, const Catalog& catalog) {
    constexpr std::array<std::string_view, 3> memberWords{"node", "switch", "appliance"};
    MemberGrid grid{.members = group.count(), .failed = group.failed, .names = group.memberNames};
    Count span = group.slotCount();
    for (const Dimension& dimension : group.dimensions) {
        if (const Count inner = span / dimension.size; inner > 1 && inner < span) {
            grid.levels.push_back({dimension.id, span = inner});
        }
    }
    if (group.kind == GroupKind::Node) {
        const NodeType& node = *findById(catalog.nodes, group.part);
        const RackType* rack = findById(catalog.racks, cluster.rack);
        const Count perRack = node.scaleUpNodes > 1 || rack == nullptr ? node.scaleUpNodes
                                                                       : membersPerRack(partOf(group, catalog), *rack);
        if (perRack > 1 && perRack < span) {
            grid.levels.push_back({"rack", perRack});
        }
        grid.inside = insideOf(node, catalog);
    }
    grid.levels.push_back({std::string(memberWords.at(static_cast<std::size_t>(group.kind))), 1});
    return grid;
}

std::string labelOfBundle(const Bundle& bundle) {
    const std::string links = fmt::format("{} × {}", countText(bundle.links), text(bundle.speed));
    std::string label = links + (bundle.wiring == Wiring::Rails ? " each, on rails" : " each");
    if (runsAlongDimension(bundle.wiring)) {
        constexpr std::array<std::string_view, 3> shapes{"ring", "line", "all to all"};
        label = fmt::format("{}: {}, {}", bundle.along,
                            shapes.at(static_cast<std::size_t>(bundle.wiring) - static_cast<std::size_t>(Wiring::Ring)),
                            links);
    } else if (bundle.wiring == Wiring::Listed) {
        const Count cables = std::transform_reduce(bundle.listed.begin(), bundle.listed.end(), Count{0}, std::plus(),
                                                   [](const ListedCable& cable) { return cable.cables; });
        label = fmt::format("{} × {}", countText(cables), text(bundle.speed));
    }
    const Count degraded = countCovered(bundle.degraded, std::numeric_limits<Count>::max());
    return degraded > 0 ? fmt::format("{}, {} degraded", label, countText(degraded)) : label;
}

void showLoad(DiagramLink& link, double load) {
    constexpr double busy = 0.25;
    constexpr double veryBusy = 0.6;
    if (load >= leastLoadShown) {
        link.label += fmt::format(" · {} busy",
                                  load < 0.1 ? fmt::format("{:.1f}%", 100 * load) : fmt::format("{:.0f}%", 100 * load));
        link.ink = load < veryBusy ? Ink::Warning : Ink::Error;
        link.ink = load < busy ? Ink::Accent : link.ink;
    }
}

std::vector<std::string> computeDetails(const Phase& phase) {
    std::string amount = phase.work.value > 0 || phase.memoryTraffic.value == 0
                             ? text(phase.work) + (phase.arithmetic == Arithmetic::Fp64 ? " in FP64" : "")
                             : text(phase.memoryTraffic) + " of traffic";
    if (phase.given == ComputeGiven::MeasuredTime) {
        amount = text(phase.measuredTime) + ", measured";
    }
    return {amount, phase.serialFraction > 0 ? percentText(phase.serialFraction) + " serial" : "no serial part"};
}

std::vector<std::string> haloDetails(const Phase& phase) {
    const HaloGrid& grid = phase.grid;
    std::vector<std::string> sides;
    for (const Count cells : {grid.cellsX, grid.cellsY, grid.cellsZ}) {
        if (cells > 1) {
            sides.push_back(countText(cells));
        }
    }
    const std::string calls = phase.repeats > 1 ? countText(phase.repeats) + " calls, " : "";
    return {sides.empty() ? "1 cell" : fmt::format("{} cells", fmt::join(sides, " × ")),
            fmt::format("{}{} deep, {} a cell", calls, countText(grid.depth), text(grid.cellSize))};
}

std::vector<std::string> transformerDetails(const Phase& phase) {
    const TransformerShape& model = phase.model;
    const std::string experts = model.experts > 0 ? ", " + counted(model.experts, "expert") : "";
    return {model.name.empty() ? counted(model.layers, "layer") : model.name,
            fmt::format("{} parameters{}", roundedText(parameterCount(model), Unit::None), experts),
            fmt::format("batch of {} × {}", countText(phase.globalBatch), counted(phase.sequenceLength, "token"))};
}

std::vector<std::string> detailsOf(const Phase& phase) {
    if (phase.kind == PhaseKind::Compute) {
        return computeDetails(phase);
    }
    if (phase.kind == PhaseKind::Halo) {
        return haloDetails(phase);
    }
    if (phase.kind == PhaseKind::Transformer) {
        return transformerDetails(phase);
    }
    const std::string calls = phase.repeats > 1 ? countText(phase.repeats) + " calls of " : "";
    const std::string amount =
        calls + text(phase.size) + (phase.division == Division::SplitOverRanks ? ", split" : " a rank");
    if (phase.kind != PhaseKind::Collective) {
        return {phase.kind == PhaseKind::StorageRead ? "from storage" : "to storage", amount};
    }
    constexpr std::array<std::string_view, 6> among{"all ranks",   "in each node", "across nodes",
                                                    "tensor axis", "data axis",    "pipeline axis"};
    return {fmt::format("{}, {}", nameOf(phase.collective), among.at(static_cast<std::size_t>(phase.among))), amount};
}

} // namespace

Ink inkOf(GroupKind kind) {
    constexpr std::array inks{Ink::Compute, Ink::Bandwidth, Ink::Storage};
    return inks.at(static_cast<std::size_t>(kind));
}

Ink inkOf(PhaseKind kind) {
    // In the order of PhaseKind: the colour of the kind of group that each keeps busy.
    constexpr std::array inks{Ink::Compute, Ink::Bandwidth, Ink::Storage, Ink::Storage, Ink::Bandwidth, Ink::Compute};
    return inks.at(static_cast<std::size_t>(kind));
}

Diagram topologyDiagram(const Option& option, const Catalog& catalog, std::span<const Problem> problems,
                        const LinkLoads* loads) {
    const std::string path = pathOf(option) + ".cluster";
    Diagram diagram;
    for (const Group& group : option.cluster.groups) {
        diagram.boxes.push_back({group.id,
                                 labelOf(group),
                                 countText(group.count()),
                                 detailsOf(group, catalog),
                                 inkOf(group.kind),
                                 {group.position.x, group.position.y},
                                 group.count() > 1,
                                 faultAt(problems, fmt::format("{}.groups.{}", path, group.id)),
                                 membersOf(group, option.cluster, catalog)});
        if (DiagramBox& box = diagram.boxes.back(); !group.failed.empty() && !box.fault) {
            box.fault = Severity::Warning;
        }
    }
    for (const Bundle& bundle : option.cluster.bundles) {

        const double width = std::min(6.0, 1.5 + std::log2(real(bundle.links)) / 2);
        diagram.links.push_back({bundle.id, bundle.from, bundle.to, labelOfBundle(bundle),
                                 bundle.network == Network::Storage ? Ink::Storage : Ink::Muted, width, false,
                                 faultAt(problems, fmt::format("{}.bundles.{}", path, bundle.id))});
        if (loads) {
            showLoad(diagram.links.back(), loads->bundles[diagram.links.size() - 1]);
        }
    }
    if (loads && loads->bottleneck && loads->bundles[*loads->bottleneck] >= leastLoadShown) {
        diagram.links[*loads->bottleneck].tag = "Bottleneck";
    }
    return diagram;
}

Diagram workloadDiagram(const Workload& workload, std::span<const Problem> problems) {
    Diagram diagram;
    for (const Phase& phase : workload.phases) {
        diagram.boxes.push_back({.id = phase.id,
                                 .title = labelOf(phase),
                                 .details = detailsOf(phase),
                                 .ink = inkOf(phase.kind),
                                 .centre = {phase.position.x, phase.position.y},
                                 .fault = faultAt(problems, fmt::format("{}.phases.{}", pathOf(workload), phase.id))});
    }
    for (const Edge& edge : workload.edges) {
        diagram.links.push_back({.id = edge.id, .from = edge.from, .to = edge.to, .hasArrow = true});
    }
    return diagram;
}

} // namespace scalewright
