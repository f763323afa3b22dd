#include "app/cli/Command.h"
#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/fabric/generate/FabricCounts.h"
#include "models/fabric/generate/SpecFields.h"
#include "models/project/BuiltIn.h"
#include "models/schema/ValueText.h"
#include "reports/content/topology/FabricContent.h"
#include "reports/content/topology/NetworkContent.h"
#include "reports/json/FabricJson.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <memory>

namespace scalewright {
namespace {

/// All that counting needs to know of the parts. Those left at 0 depend on the shape.
struct PortCounts {
    Count nicsPerNode = 0;
    Count portsPerNic = 1;
    Count switchRadix = 64;
    Count nodesPerDomain = 0;
};

struct PortFlag {
    const char* key;
    const char* help;
    double most;
    Count PortCounts::* member;
};

constexpr std::array portFlags{
    PortFlag{"nics-per-node", "Compute NICs (8; rack-scale 4; a torus two a dimension)", 1024,
             &PortCounts::nicsPerNode},
    PortFlag{"ports-per-nic", "Ports of each NIC (1)", 64, &PortCounts::portsPerNic},
    PortFlag{"switch-radix", "Ports of each switch (64)", 65536, &PortCounts::switchRadix},
    PortFlag{"nodes-per-domain", "Nodes of a scale-up domain (1; rack-scale 18)", 1024, &PortCounts::nodesPerDomain}};

struct FabricArguments {
    std::string topology{generators().front().name};
    /// By flag, as typed.
    std::map<std::string_view, std::string> typed;
};

/// Those of a DGX, of an NVL72 for rack-scale, and as many ports as a torus needs.
PortCounts usualPorts(const FabricSpec& spec) {
    if (spec.topology == Topology::Torus) {
        const Count dimensions = std::max(spec.torusDimensions, std::ssize(spec.torusShape));
        return {.nicsPerNode = 2 * (dimensions > 0 ? dimensions : 3), .nodesPerDomain = 1};
    }
    return spec.topology == Topology::RackScale ? PortCounts{.nicsPerNode = 4, .nodesPerDomain = 18}
                                                : PortCounts{.nicsPerNode = 8, .nodesPerDomain = 1};
}

/// The palette's node and switch, with these ports and a GPU for each NIC.
Catalog catalogWith(const PortCounts& ports, FabricSpec& spec) {
    const Library& library = builtInLibrary();
    const auto paletteId = [&](GroupKind kind) {
        return std::ranges::find(library.clusterPalette.groups, kind, &Group::kind)->part;
    };
    spec.nodeType = paletteId(GroupKind::Node);
    spec.switchType = paletteId(GroupKind::Switch);
    spec.transport = library.clusterPalette.transport;
    Catalog catalog = library.catalog;
    NodeType& node = *findById(catalog.nodes, spec.nodeType);
    node.name = "the node";
    node.gpus = spec.topology == Topology::Torus ? 1 : ports.nicsPerNode;
    node.nics = ports.nicsPerNode;
    node.scaleUpNodes = ports.nodesPerDomain;
    findById(catalog.nics, node.nic)->ports = ports.portsPerNic;
    findById(catalog.switches, spec.switchType)->ports = ports.switchRadix;
    return catalog;
}

Result<FabricSpec> specOf(const FabricArguments& arguments) {
    FabricSpec spec{.topology = *topologyNamed(arguments.topology)};
    for (const SpecField& field : specFields()) {
        const auto typed = arguments.typed.find(field.rule.key);
        if (typed == arguments.typed.end()) {
            continue;
        }
        if (const auto read = field.read(typed->second, spec); !read) {
            return fail("--{}: {}", field.rule.key, read.error().message);
        }
        // A script may give every shape the non-blocking default.
        const bool isDefault = typed->second == field.whenEmpty;
        if (!field.appliesTo(spec.topology) && !isDefault) {
            return fail("--{} does not apply to --topology {}", field.rule.key, arguments.topology);
        }
    }
    return spec.nodes > 0 ? Result<FabricSpec>(spec) : fail("--nodes is required (see --help)");
}

Result<PortCounts> portsOf(const FabricArguments& arguments, PortCounts ports) {
    for (const PortFlag& flag : portFlags) {
        if (const auto typed = arguments.typed.find(flag.key); typed != arguments.typed.end()) {
            const auto value =
                parseValue({.kind = ValueKind::WholeNumber, .min = 1, .max = flag.most}, typed->second, noCurrency);
            if (!value) {
                return fail("--{}: {}", flag.key, value.error().message);
            }
            ports.*flag.member = static_cast<Count>(std::get<double>(*value));
        }
    }
    return ports;
}

std::string fabricText(Topology topology, const SizedCluster& sized) {
    const FabricCounts counts = countFabric(sized.cluster, sized.compiled.cables);
    return fmt::format("{}: {}, {}, {}.\n\n{}\n{}", generatorOf(topology).title,
                       counted(sized.cluster.nodeCount(), "node"),
                       counted(counts.switchesFrom(0), "switch", "switches"), counted(counts.cables(), "cable"),
                       alignedText(groupCountTable(sized.cluster)),
                       alignedText(cableCountTable(sized.cluster, sized.compiled.cables)));
}

Result<Output> runFabric(const FabricArguments& arguments) {
    auto spec = specOf(arguments);
    const auto ports = spec.and_then([&](const FabricSpec& read) { return portsOf(arguments, usualPorts(read)); });
    if (!ports) {
        return passOn(ports);
    }
    const Catalog catalog = catalogWith(*ports, *spec);
    const auto cluster = generate(*spec, catalog);
    if (!cluster) {
        return passOn(cluster);
    }
    const ClusterSizes sizes(*cluster, catalog);
    const SizedCluster& sized = sizes.drawn();
    if (const Problem* error = firstError(sized.compiled.problems)) {
        return fail("{}", error->message);
    }
    return Output{fabricText(spec->topology, sized) +
                      (sizes.metrics() ? "\n" + alignedText(metricsTable(*sizes.metrics())) : ""),
                  fabricJson(arguments.topology, sizes)};
}

} // namespace

Run declareFabric(CLI::App& parser) {
    const auto arguments = std::make_shared<FabricArguments>();
    std::vector<std::string> names;
    for (const Generator& generator : generators()) {
        names.emplace_back(generator.name);
    }
    parser.add_option("--topology", arguments->topology, "The shape")
        ->check(CLI::IsMember(names))
        ->capture_default_str();
    const auto addFlag = [&](std::string_view key, const std::string& help, bool isNumber) {
        const auto keep = [arguments, key](const std::string& typed) { arguments->typed[key] = typed; };
        parser.add_option_function<std::string>(fmt::format("--{}", key), keep, help)
            ->type_name(isNumber ? "NUMBER" : "TEXT")
            ->take_last();
    };
    for (const SpecField& field : specFields()) {
        addFlag(field.rule.key,
                field.whenEmpty.empty() ? std::string(field.rule.help)
                                        : fmt::format("{} ({})", field.rule.help, field.whenEmpty),
                field.rule.isNumber());
    }
    for (const PortFlag& flag : portFlags) {
        addFlag(flag.key, flag.help, true);
    }
    return [arguments] { return runFabric(*arguments); };
}

} // namespace scalewright
