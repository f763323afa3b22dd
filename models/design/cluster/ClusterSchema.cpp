#include "models/core/Ids.h"
#include "models/design/RecordTypes.h"
#include "models/design/cluster/Cluster.h"
#include "models/design/cluster/ClusterRule.h"
#include "models/design/cluster/MemberNames.h"
#include "models/schema/SchemaBuilder.h"
#include "models/schema/ValueText.h"

#include <fmt/format.h>

namespace scalewright {
namespace {

bool isLaidByRule(const Bundle& bundle) {
    return bundle.wiring != Wiring::Listed;
}

std::optional<std::string> readMemberName(std::string_view word) {
    return isMemberName(word) ? std::optional(std::string(word)) : std::nullopt;
}

std::string memberNameText(const std::string& name) {
    return name;
}

std::optional<RackMove> readRackMove(std::string_view word) {
    RackMove move;
    const auto readPlace = [](std::string_view place, std::string& row, Count& position) {
        const std::size_t dot = std::min(place.rfind('.'), place.size());
        const auto number = readIndexRange(place.substr(std::min(dot + 1, place.size())));
        row = place.substr(0, dot);
        position = number && number->first == number->last ? number->first - 1 : -1;
        return isValidId(row) && position >= 0;
    };
    const std::size_t arrow = word.find('>');
    return arrow != std::string_view::npos && readPlace(word.substr(0, arrow), move.fromRow, move.fromPosition) &&
                   readPlace(word.substr(arrow + 1), move.toRow, move.toPosition)
               ? std::optional(move)
               : std::nullopt;
}

std::string rackMoveText(const RackMove& move) {
    return fmt::format("{}.{}>{}.{}", move.fromRow, move.fromPosition + 1, move.toRow, move.toPosition + 1);
}

template <auto Input>
Value ruleInput(const Cluster& cluster) {
    const auto value = withChanges(ruleOf(cluster), cluster.asked).*Input;
    if constexpr (std::is_same_v<decltype(value), const std::string>) {
        return value == noStorage ? std::string() : value;
    } else if constexpr (std::is_same_v<decltype(value), const BitsPerSecond>) {
        return value.value;
    } else {
        return static_cast<double>(value);
    }
}

template <auto Input>
void askFor(Cluster& cluster, const Value& value) {
    auto& input = cluster.asked.*Input;
    using Type = std::remove_reference_t<decltype(input)>;
    if constexpr (std::is_same_v<Type, std::string>) {
        const auto& id = std::get<std::string>(value);
        input = id.empty() || id == "none" ? noStorage : id;
    } else {
        input = Type(std::get<double>(value));
    }
}

template <auto Input>
bool isDrawn(const Cluster& cluster) {
    return withChanges(ruleOf(cluster), cluster.asked).*Input != RuleChanges().*Input;
}

// clang-format off
RecordType describeDimension() {
    return Describe<Dimension>("Dimension")
        .count(&Dimension::size, "size", "Size", {1, real(maxGpus)},
               "How many there are along this dimension. The group's count is the product of its dimensions.")
        .done();
}

RecordType describeGroup() {
    static const RecordType dimension = describeDimension();
    return Describe<Group>("Group")
        .choice(&Group::kind, "kind", "Kind", {{"node", "Nodes"}, {"switch", "Switches"}, {"storage", "Storage"}},
                "What the members are.").hidden()
        .reference(&Group::part, "part", "Part", [](const Group& group) { return partListOf(group.kind); },
                   "The catalog entry that every member is.")
        .words(&Group::failed, "failed", "Failed members' numbers", readIndexRange, indexRangeText, "3 or 7-9",
               "Members that are down, numbered from 0, such as \"3, 7-9\". They are still paid for.")
        .words(&Group::memberNames, "member_names", "Member names", readMemberName, memberNameText,
               R"(gpu01.hall1, with no space and none of , ; [ ] # = " \ / *)",
               "What each member is called in exported files and in the acceptance commands.").hidden()
        .words(&Group::memberRacks, "member_racks", "Members' racks", readMemberName, memberNameText, "a05, or - if it is not known",
               "The rack that each member stands in. Members with the same word are placed together.").hidden()
        .count(&Group::emptySlots, "empty_slots", "Empty slots", {0, 1e10},
               "Slots at the end that hold nothing, for a count that does not fill the dimensions.")
        .position()
        .list(&Group::dimensions, "dimensions", dimension, 8)
        .done();
}

RecordType describeBundle() {
    return Describe<Bundle>("Link bundle")
        .text(&Bundle::from, "from", "From", "The id of the group that the links are counted from.").hidden()
        .text(&Bundle::to, "to", "To", "The id of the group at the other end.").hidden()
        .count(&Bundle::links, "links", "Links from each", {1, 65536},
               "Cables that leave each member of the first group. Along a dimension, cables between each pair that is joined.")
        .when(isLaidByRule)
        .quantity(&Bundle::speed, "speed", "Link speed", {1e6, 1e15}, "The line rate of one link, in one direction.")
        .choice(&Bundle::wiring, "wiring", "Wiring",
                {{"spread", "Spread evenly"}, {"rails", "Rails"}, {"blocks", "Blocks"}, {"ring", "Ring"},
                 {"line", "Open line"}, {"mesh", "All to all"}, {"listed", "As listed"}},
                "Spread deals links round all the far ends. With rails, neighbours share a set of ends and link r goes "
                "to end r. With blocks, neighbours share one end. A ring, a line and all to all join a group to itself.")
        .text(&Bundle::along, "along", "Along", "The dimension whose members are joined.")
        .when([](const Bundle& bundle) { return runsAlongDimension(bundle.wiring); })
        .names(&Bundle::match, "match", "Within each",
               "Dimensions that both groups have, such as \"pod, unit\". Links stay inside each one.")
        .when([](const Bundle& bundle) { return bundle.wiring <= Wiring::Blocks || bundle.wiring == Wiring::Mesh; })
        .words(&Bundle::listed, "cables", "Cables", readListedCable, listedCableText, "12-3, or 12-3x2 for two cables",
               "Each cable as the numbers of its two ends, from 0.").more()
        .when([](const Bundle& bundle) { return !isLaidByRule(bundle); })
        .choice(&Bundle::network, "network", "Network", {{"compute", "Compute"}, {"storage", "Storage"}},
                "Collectives use only the compute network. Storage reads use either.")
        .quantity(&Bundle::length, "length", "Cable length", {0.1, 1e6},
                  "With the speed, this picks the cheapest cable and optics that will do.")
        .words(&Bundle::degraded, "degraded", "Degraded cables' numbers", readIndexRange, indexRangeText, "3 or 7-9",
               "Cables that run below their speed, numbered from 0 as in the exported cable list.")
        .share(&Bundle::degradedTo, "degraded_to", "Degraded to", {0, 1}, "The share of its speed that a degraded cable keeps. At 0 it is down.")
        .when([](const Bundle& bundle) { return !bundle.degraded.empty(); })
        .done();
}

const RecordType& groupType() {
    static const RecordType type = describeGroup();
    return type;
}

const RecordType& bundleType() {
    static const RecordType type = describeBundle();
    return type;
}

RecordType describeChanges() {
    constexpr std::string_view help = "As it was set for the cluster.";
    constexpr std::string_view unchanged = "as in the pattern";
    return Describe<RuleChanges>("Changes to the pattern")
        .text(&RuleChanges::nodeType, "node_type", "Node type", help)
        .count(&RuleChanges::nodes, "nodes", "Nodes", {1, real(maxGpus)}, help).zeroMeans(unchanged)
        .count(&RuleChanges::nics, "nics", "NIC ports per node", {1, 1024}, help).zeroMeans(unchanged)
        .quantity(&RuleChanges::nicSpeed, "nic_speed", "NIC speed", {1e6, 1e15}, help).zeroMeans(unchanged)
        .text(&RuleChanges::switchType, "switch_type", "Switch", help)
        .number(&RuleChanges::oversubscription, "oversubscription", "Oversubscription", {1, 64}, help).zeroMeans(unchanged)
        .text(&RuleChanges::storageType, "storage", "Storage", help)
        .count(&RuleChanges::appliances, "appliances", "Storage appliances", {1, real(maxGpus)}, help).zeroMeans(unchanged)
        .done();
}

RecordType describePattern() {
    static const RecordType changes = describeChanges();
    return Describe<Pattern>("Pattern")
        .record(&Pattern::changes, "changes", changes)
        .list(&Pattern::groups, "groups", groupType(), 500)
        .list(&Pattern::bundles, "bundles", bundleType(), 2000)
        .done();
}

RecordType describeCluster() {
    using Rule = RuleChanges;
    using enum ValueKind;
    constexpr std::string_view none = "none";
    return Describe<Cluster>("Cluster")
        .computed({"node_type", "Node type", "Changing this, or any of the inputs below it, rewires the drawing.", Reference},
                  ruleInput<&Rule::nodeType>, askFor<&Rule::nodeType>)
            .picksFrom([](const Cluster&) { return std::string_view("catalog.nodes"); }).zeroMeans(none).when(isDrawn<&Rule::nodeType>)
        .computed({"nodes", "Nodes", "All the nodes. Switches, cables, storage and purchases follow.", WholeNumber, Unit::None, 1, real(maxGpus)},
                  ruleInput<&Rule::nodes>, askFor<&Rule::nodes>).zeroMeans(none).when(isDrawn<&Rule::nodes>)
        .computed({"nics", "NIC ports per node", "The links from each node into the compute network.", WholeNumber, Unit::None, 1, 1024},
                  ruleInput<&Rule::nics>, askFor<&Rule::nics>).zeroMeans(none).when(isDrawn<&Rule::nics>)
        .computed({"nic_speed", "NIC speed", "The speed of each link of the compute network. Faster NICs and switches are taken from the catalog if it needs them.",
                   Number, Unit::LinkSpeed, 1e6, 1e15},
                  ruleInput<&Rule::nicSpeed>, askFor<&Rule::nicSpeed>).zeroMeans(none).when(isDrawn<&Rule::nicSpeed>)
        .computed({"switch_type", "Switch", "The switches of the compute network. The transport follows from them.", Reference},
                  ruleInput<&Rule::switchType>, askFor<&Rule::switchType>)
            .picksFrom([](const Cluster&) { return std::string_view("catalog.switches"); }).zeroMeans(none).when(isDrawn<&Rule::switchType>)
        .computed({"oversubscription", "Oversubscription", "A leaf's bandwidth down for each unit up; in a dragonfly, a group's to nodes for each unit to other groups. "
                   "It is shown as whole cables give it.", Number, Unit::None, 1, 64},
                  ruleInput<&Rule::oversubscription>, askFor<&Rule::oversubscription>).zeroMeans(none).when(isDrawn<&Rule::oversubscription>)
        .computed({"storage", "Storage", "The appliances, which have a network of their own.", Reference},
                  ruleInput<&Rule::storageType>, askFor<&Rule::storageType>)
            .picksFrom([](const Cluster&) { return std::string_view("catalog.storage"); }).zeroMeans(none).when(isDrawn<&Rule::nodes>)
        .computed({"appliances", "Storage appliances", "Until you set it, it follows the number of nodes.", WholeNumber, Unit::None, 1, real(maxGpus)},
                  ruleInput<&Rule::appliances>, askFor<&Rule::appliances>).zeroMeans(none).when(isDrawn<&Rule::appliances>)
        .reference(&Cluster::transport, "transport", "Transport",
                   [](const Cluster&) { return std::string_view("catalog.transports"); },
                   "It follows from the switches and NICs. It sets the routing, the latency of a hop and the share of line rate reached.")
        .choice(&Cluster::routing, "routing", "Routing",
                {{"adaptive", "Adaptive"}, {"static", "Static (ECMP)"}, {"sprayed", "Sprayed"}, {"transport", "As the transport"}},
                "Adaptive routing goes round load and faults. Static routing hashes each flow onto one shortest path, so flows collide. "
                "Sprayed packets share all shortest paths evenly.").more()
        .count(&Cluster::flowsPerConnection, "flows_per_connection", "Flows per connection", {0, 1024},
               "Under static routing, the queue pairs that one connection is split over. More of them spread more evenly.")
            .zeroMeans("as the transport").more()
        .flag(&Cluster::reducesInNetwork, "in_network_reduction", "In-network reduction",
              "Whether the switches do an all_reduce's reduction, as with SHARP. Every switch must support it.")
        .reference(&Cluster::rack, "rack", "Rack", [](const Cluster&) { return std::string_view("catalog.racks"); },
                   "Its height and its power limit set how many racks the parts need.").zeroMeans("not counted").more()
        .text(&Cluster::note, "note", "Note", "What this design shows, and what in it is assumed. It goes into the memo.",
              ValueKind::Paragraph).more()
        .choice(&Cluster::growth, "growth", "Growth", {{"drawing", "Repeat the drawing"}, {"fixed", "Never grow"}},
                "Whether the scaling curve goes on past the drawn size, by adding units and tiers like the drawn ones.")
        .number(&Cluster::growthOversubscription, "growth_oversubscription", "Oversubscription when grown", {1, 64},
                "Leaf ports down for each one up when the cluster grows. Used only if one unit of leaves is drawn.")
            .hidden().when([](const Cluster& cluster) { return cluster.growth == Growth::FollowDrawing; })
        .words(&Cluster::moves, "moves", "Moved racks", readRackMove, rackMoveText, "a.3>c.1, from row a's third position to row c's first",
               "Rack positions of the hall that trade what stands on them, after the automatic placement.").hidden()
        .list(&Cluster::groups, "groups", groupType(), 500)
        .list(&Cluster::bundles, "bundles", bundleType(), 2000)
        .record(&Cluster::pattern, "pattern", patternType(), [](const Cluster& cluster) { return !cluster.pattern.groups.empty(); })
        .done();
}
// clang-format on

} // namespace

const RecordType& patternType() {
    static const RecordType type = describePattern();
    return type;
}

const RecordType& clusterType() {
    static const RecordType type = describeCluster();
    return type;
}

} // namespace scalewright
