#include "models/design/Cluster.h"
#include "models/design/SchemaBuilder.h"

namespace scalewright {
namespace {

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
               "Cables that leave each member of the first group.")
        .quantity(&Bundle::speed, "speed", "Link speed", {1e6, 1e15}, "The line rate of one link, in one direction.")
        .choice(&Bundle::wiring, "wiring", "Wiring",
                {{"spread", "Spread evenly"}, {"rails", "Rails"}, {"blocks", "Blocks"}},
                "Spread deals links round all the far ends. With rails, neighbours share a set of ends and link r goes "
                "to end r. With blocks, neighbours share one end.")
        .names(&Bundle::match, "match", "Within each",
               "Dimensions that both groups have, such as \"pod, unit\". Links stay inside each one.")
        .choice(&Bundle::network, "network", "Network", {{"compute", "Compute"}, {"storage", "Storage"}},
                "Collectives use only the compute network. Storage reads use either.")
        .quantity(&Bundle::length, "length", "Cable length", {0.1, 1e6},
                  "With the speed, this picks the cheapest cable and optics that will do.")
        .done();
}

RecordType describeCluster() {
    static const RecordType group = describeGroup();
    static const RecordType bundle = describeBundle();
    return Describe<Cluster>("Cluster")
        .reference(&Cluster::transport, "transport", "Transport",
                   [](const Cluster&) { return std::string_view("catalog.transports"); },
                   "The compute network's protocol. It sets the latency of a hop and the share of line rate reached.")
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
