#include "reports/content/Diagrams.h"

#include "models/design/QuantityText.h"

#include <fmt/ranges.h>

#include <array>
#include <cmath>

namespace scalewright {
namespace {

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
    return details;
}

std::vector<std::string> detailsOf(const Phase& phase) {
    if (phase.kind == PhaseKind::Compute) {
        std::string amount = phase.work.value > 0 || phase.memoryTraffic.value == 0
                                 ? text(phase.work)
                                 : text(phase.memoryTraffic) + " of traffic";
        if (phase.given == ComputeGiven::MeasuredTime) {
            amount = text(phase.measuredTime) + ", measured";
        }
        return {amount, phase.serialFraction > 0 ? percentText(phase.serialFraction) + " serial" : "no serial part"};
    }
    const std::string calls = phase.repeats > 1 ? countText(phase.repeats) + " calls of " : "";
    const std::string amount =
        calls + text(phase.size) + (phase.division == Division::SplitOverRanks ? ", split" : " a rank");
    if (phase.kind == PhaseKind::StorageRead) {
        return {"from storage", amount};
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
    // Each kind of phase takes the colour of the kind of group that it keeps busy.
    return inkOf(static_cast<GroupKind>(kind));
}

Diagram topologyDiagram(const Option& option, const Catalog& catalog, std::span<const Problem> problems) {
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
                                 faultAt(problems, fmt::format("{}.groups.{}", path, group.id))});
    }
    for (const Bundle& bundle : option.cluster.bundles) {
        const std::string label = fmt::format("{} × {} each{}", countText(bundle.links), text(bundle.speed),
                                              bundle.wiring == Wiring::Rails ? ", on rails" : "");
        const double width = std::min(6.0, 1.5 + std::log2(real(bundle.links)) / 2);
        diagram.links.push_back({bundle.id, bundle.from, bundle.to, label,
                                 bundle.network == Network::Storage ? Ink::Storage : Ink::Muted, width, false,
                                 faultAt(problems, fmt::format("{}.bundles.{}", path, bundle.id))});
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
