#include "models/design/RecordTypes.h"
#include "models/design/cluster/Cluster.h"
#include "models/design/cluster/MemberNames.h"
#include "models/schema/SchemaBuilder.h"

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

RecordType describeCluster() {
    static const RecordType group = describeGroup();
    static const RecordType bundle = describeBundle();
    return Describe<Cluster>("Cluster")
        .reference(&Cluster::transport, "transport", "Transport",
                   [](const Cluster&) { return std::string_view("catalog.transports"); },
                   "The compute network's protocol. It sets the latency of a hop and the share of line rate reached.")
        .choice(&Cluster::routing, "routing", "Routing", {{"adaptive", "Adaptive"}, {"static", "Static (ECMP)"}},
                "Adaptive routing fills every link. Static routing hashes each flow onto one shortest path, so flows collide.")
        .count(&Cluster::flowsPerConnection, "flows_per_connection", "Flows a connection", {1, 1024},
               "Queue pairs that one connection is split over. More of them spread more evenly.")
        .when([](const Cluster& cluster) { return cluster.routing == Routing::Static; })
        .flag(&Cluster::reducesInNetwork, "in_network_reduction", "In-network reduction",
              "Whether the switches sum an all_reduce, as with SHARP. Every switch must be able to.")
        .reference(&Cluster::rack, "rack", "Rack", [](const Cluster&) { return std::string_view("catalog.racks"); },
                   "Its height and its power limit set how many racks the parts need.").zeroMeans("not counted").more()
        .text(&Cluster::note, "note", "Note", "What this design shows, and what in it is assumed. It goes into the memo.",
              ValueKind::Paragraph).more()
        .choice(&Cluster::growth, "growth", "Growth", {{"drawing", "Repeat the drawing"}, {"fixed", "Never grow"}},
                "Whether the ladder goes on past the drawn size, by adding units and tiers like the drawn ones.")
        .number(&Cluster::growthOversubscription, "growth_oversubscription", "Grown taper", {1, 64},
                "Leaf ports down for each one up when the cluster grows. Used only if one unit of leaves is drawn.")
            .more().when([](const Cluster& cluster) { return cluster.growth == Growth::FollowDrawing; })
        .list(&Cluster::groups, "groups", group, 500)
        .list(&Cluster::bundles, "bundles", bundle, 2000)
        .done();
}
// clang-format on

} // namespace

const RecordType& clusterType() {
    static const RecordType type = describeCluster();
    return type;
}

} // namespace scalewright
