#include "models/calibration/CasePredictor.h"

#include "models/design/Ids.h"
#include "models/evidence/input/Fields.h"
#include "models/fabric/Compile.h"
#include "models/fabric/generate/Generators.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace scalewright {
namespace {

/// The item with this name, whatever its case and punctuation.
template <class List, class Name>
auto itemNamed(const List& list, Name nameOfItem, std::string_view column, std::string_view name)
    -> Result<decltype(&list.front())> {
    std::vector<std::string_view> names;
    for (const auto& item : list) {
        if (folded(names.emplace_back(std::invoke(nameOfItem, item))) == folded(name)) {
            return &item;
        }
    }
    return fail("{}: '{}' is not one of {}", column, excerpt(name), fmt::join(names, ", "));
}

/// The catalog's usual node for the GPU, cut down to what takes part.
Result<NodeType> nodeFor(const CaseSystem& system, const std::string& id, Catalog& catalog) {
    const auto gpu = itemNamed(catalog.accelerators, &Accelerator::id, "accelerator", system.accelerator);
    if (!gpu) {
        return passOn(gpu);
    }
    const auto usual = std::ranges::find(catalog.nodes, (*gpu)->id, &NodeType::accelerator);
    NodeType node = usual == catalog.nodes.end()
                        ? NodeType{.accelerator = (*gpu)->id, .gpus = system.gpusPerNode, .mtbf = year}
                        : *usual;
    // A domain no larger than a whole node is that node, of which the run may use a part.
    node.scaleUpNodes = system.scaleUpDomain > node.gpus
                            ? std::max<Count>(1, system.scaleUpDomain / std::max(node.gpus, system.gpusPerNode))
                            : 1;
    if (const Count meshed = std::min(node.gpus, system.scaleUpDomain);
        node.interconnect == Interconnect::Mesh && meshed > system.gpusPerNode && system.gpusPerNode > 1) {
        Accelerator withFewerPeers = **gpu;
        withFewerPeers.id = node.accelerator = id;
        withFewerPeers.scaleUpRate = withFewerPeers.scaleUpRate * real(system.gpusPerNode - 1) / real(meshed - 1);
        catalog.accelerators.push_back(std::move(withFewerPeers));
    }
    node.id = node.nic = id;
    node.gpus = system.gpusPerNode;
    node.nics = std::max<Count>(1, system.nicsPerNode);
    node.injectionLimit = {};
    return node;
}

Result<Cluster> clusterFor(const CaseSystem& system, const std::string& id, Design& design, const Library& library) {
    Catalog& catalog = design.catalog;
    const auto node = nodeFor(system, id, catalog);
    if (!node) {
        return passOn(node);
    }
    catalog.nodes.push_back(*node);
    catalog.nics.push_back({.id = id, .portSpeed = system.nicSpeed});
    if (system.nicsPerNode == 0) {
        return Cluster{.transport = library.clusterPalette.transport,
                       .groups = {{"nodes", "Nodes", GroupKind::Node, id, {{"node", system.nodes}}}}};
    }
    const Group& usualSwitches = *std::ranges::find(library.clusterPalette.groups, GroupKind::Switch, &Group::kind);
    catalog.switches.push_back({.id = id,
                                .ports = system.switchRadix,
                                .portSpeed = system.nicSpeed,
                                .latency = findById(library.catalog.switches, usualSwitches.part)->latency,
                                .canReduce = true});
    const auto transport = itemNamed(catalog.transports, &Transport::id, "fabric", system.transport);
    const auto shape = itemNamed(generators(), &Generator::name, "topology", system.topology);
    if (!transport || !shape) {
        return transport ? passOn(shape) : passOn(transport);
    }
    auto cluster =
        generate({(*shape)->topology, id, id, (*transport)->id, system.nodes, system.oversubscription}, catalog);
    if (cluster) {
        cluster->routing = system.routing;
        cluster->reducesInNetwork = system.reducesInNetwork;
    }
    return cluster;
}

Result<> addOptionFor(const CaseSystem& system, Design& design, const Library& library) {
    const std::string id = fmt::format("case-{}", design.options.size());
    auto cluster = clusterFor(system, id, design, library);
    if (!cluster) {
        return passOn(cluster);
    }
    if (const CompiledCluster compiled = compile(*cluster, design.catalog); firstError(compiled.problems)) {
        return fail("{}", firstError(compiled.problems)->message);
    }
    design.options.push_back({.id = id, .cluster = std::move(*cluster), .placement = {.nodes = system.placement}});
    return {};
}

} // namespace

Result<CasePredictor> CasePredictor::make(std::vector<CollectiveCase> cases, const Library& library) {
    CasePredictor predictor;
    predictor.m_design = library.defaults;
    predictor.m_design.catalog = library.catalog;
    std::vector<CaseSystem> systems;
    for (const CollectiveCase& run : cases) {
        predictor.m_optionOf.push_back(std::ranges::find(systems, run.system) - systems.begin());
        if (predictor.m_optionOf.back() == systems.size()) {
            systems.push_back(run.system);
            if (const auto added = addOptionFor(run.system, predictor.m_design, library); !added) {
                return fail("line {}: {}", run.line, added.error().message);
            }
        }
    }
    predictor.m_cases = std::move(cases);
    return predictor;
}

std::vector<CasePrediction> CasePredictor::predict() const {
    std::vector<FabricModel> fabrics;
    fabrics.reserve(m_design.options.size());
    for (const Option& option : m_design.options) {
        fabrics.push_back(adjusted(*compile(option.cluster, m_design.catalog).fabric, option.whatIf, option.placement));
    }
    std::vector<CasePrediction> predictions;
    for (std::size_t index = 0; index < m_cases.size(); ++index) {
        const CollectiveCase& run = m_cases[index];
        const CollectiveModel model(fabrics[m_optionOf[index]], m_design.profile, run.collective,
                                    {run.ranks, run.ranks});
        predictions.push_back({model.time(run.size), model.range(run.size), model.isExtrapolated()});
    }
    return predictions;
}

double quantileOf(std::vector<double> values, double share) {
    std::ranges::sort(values);
    const double place = share * real(std::ssize(values) - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], place - std::floor(place));
}

Score scoreOf(std::span<const CollectiveCase> cases, std::span<const CasePrediction> predictions, Bytes from) {
    std::vector<double> errors;
    double covered = 0;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        if (const auto& measured = cases[index].measured; measured && cases[index].size >= from) {
            errors.push_back(std::abs(predictions[index].time.total() / *measured - 1));
            covered += predictions[index].range.low <= *measured && *measured <= predictions[index].range.high ? 1 : 0;
        }
    }
    if (errors.empty()) {
        return {};
    }
    const Count rows = std::ssize(errors);
    return {rows, quantileOf(errors, 0.5), std::reduce(errors.begin(), errors.end()) / real(rows),
            quantileOf(errors, 0.9), covered / real(rows)};
}

} // namespace scalewright
