#include "reports/content/topology/TransportContent.h"

#include "models/core/Ids.h"
#include "models/core/Text.h"
#include "models/demand/stepped/RunStepped.h"
#include "models/design/catalog/Protocols.h"

#include <algorithm>

namespace scalewright {
namespace {

void addSourced(Table& table, const char* label, const std::string& value, const Sources& sources,
                std::string_view key) {
    const auto own = sources.find(sources.contains(key) ? key : "");
    const Provenance provenance = own == sources.end() ? Provenance() : own->second;
    table.add({label, value, capitalised(nameOf(provenance.basis)), provenance.source}).cells[2].ink =
        provenance.basis == Basis::Assumed ? Ink::Warning : Ink::Text;
}

/// An input of the cluster that overrides its transport's.
Sources setByUser(const Cluster& cluster, std::string_view key) {
    const auto own = cluster.sources.find(key);
    return {{"", own != cluster.sources.end() ? own->second : Provenance{.source = "Set for this cluster"}}};
}

std::vector<const SwitchType*> computeSwitchesOf(const Cluster& cluster, const Catalog& catalog) {
    std::vector<const SwitchType*> types;
    for (const Bundle& bundle : cluster.bundles) {
        for (const Group* end : {findById(cluster.groups, bundle.from), findById(cluster.groups, bundle.to)}) {
            if (bundle.network == Network::Compute && end->kind == GroupKind::Switch) {
                types.push_back(findById(catalog.switches, end->part));
            }
        }
    }
    return types;
}

const char* routingName(Routing routing) {
    constexpr std::array names{"adaptive", "static (ECMP)", "sprayed"};
    return names.at(static_cast<std::size_t>(routing));
}

} // namespace

std::string routingText(const Cluster& cluster, const Catalog& catalog) {
    const RoutingRule rule = routingOf(cluster, catalog);
    return rule.routing == Routing::Static ? fmt::format("{}, with {} a connection", routingName(rule.routing),
                                                         counted(rule.flowsPerConnection, "flow"))
                                           : routingName(rule.routing);
}

Table networkComparison(const Design& design, const Assessment& assessment) {
    Table table{{{"Option"},
                 {"Transport"},
                 {"Routing"},
                 {"Oversubscription", true},
                 {"Step, packed", true},
                 {"Slower if scattered", true}}};
    for (std::size_t index = 0; index < design.options.size(); ++index) {
        const Option& option = design.options[index];
        const OptionAssessment& assessed = assessment.options[index];
        const SteppedResult* stepped = assessed.work.stepped();
        if (stepped == nullptr || !assessed.drawing || !assessed.drawing->fabric.metrics) {
            continue;
        }
        const auto timedIn = [&](NodeOrder order) {
            FabricModel fabric = stepped->fabric;
            return std::exchange(fabric.placement.nodes, order) == order
                       ? stepped->target()
                       : retimedOn(fabric, stepped->target(), jobOf(design, option, assessed.review.correction()),
                                   option);
        };
        const Rung packed = timedIn(NodeOrder::Packed);
        const double slower = timedIn(NodeOrder::Scattered).pace() / packed.pace() - 1;
        const double taper = assessed.drawing->fabric.metrics->oversubscription;
        table
            .add({assessed.name, labelOf(*findById(design.catalog.transports, option.cluster.transport)),
                  capitalised(routingName(stepped->fabric.routing)),
                  numberCell(taper, Unit::None, roundedText(taper, Unit::None) + ":1"),
                  quantityCell(packed.step.total()),
                  numberCell(slower, Unit::Share, fmt::format("{:.1f}%", 100 * slower))})
            .isStressed = index == assessment.featured();
    }
    return table;
}

Passages transportPassages(const Option& option, const Catalog& catalog) {
    const Cluster& cluster = option.cluster;
    const Transport& transport = *findById(catalog.transports, cluster.transport);
    const RoutingRule rule = routingOf(cluster, catalog);
    Table table{{{labelOf(transport)}, {"Value"}, {"Basis"}, {"Source"}}};
    addSourced(table, "Routing", capitalised(routingName(rule.routing)),
               cluster.routing == Routing::AsTransport ? transport.sources : setByUser(cluster, "routing"), "routing");
    if (rule.routing == Routing::Static) {
        addSourced(table, "Flows a connection", countText(rule.flowsPerConnection),
                   cluster.flowsPerConnection == 0 ? transport.sources : setByUser(cluster, "flows_per_connection"),
                   "flows_per_connection");
    }
    addSourced(table, "Latency of a hop", text(transport.hopLatency), transport.sources, "hop_latency");
    addSourced(table, "Share of line rate", percentText(transport.efficiency), transport.sources, "efficiency");
    if (const std::vector<const SwitchType*> switches = computeSwitchesOf(cluster, catalog); !switches.empty()) {
        const SwitchType& slowest = **std::ranges::max_element(switches, {}, &SwitchType::latency);
        addSourced(table, "Each further switch", text(slowest.latency), slowest.sources, "latency");
        const SwitchType& plainest = **std::ranges::min_element(switches, {}, &SwitchType::canReduce);
        const char* offered = plainest.canReduce ? "Supported, but off" : "Not supported";
        addSourced(table, "In-network reduction", cluster.reducesInNetwork ? "On" : offered, plainest.sources,
                   "can_reduce");
    }
    return {table,
            Prose{ProseRole::Caption, "The cost of flow collisions, oversubscription and other jobs is calculated from "
                                      "the cabling, and is not fitted to measurements. Congestion control is assumed "
                                      "to share links fairly and to waste nothing, which favours plain RoCE."}};
}

} // namespace scalewright
