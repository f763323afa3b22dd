#pragma once

#include "models/core/Result.h"
#include "models/design/cluster/Cluster.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scalewright {

enum class Topology { RailOptimized, FatTree, RailOnly, MultiPlane, RackScale, Dragonfly, Torus };

/// The input of a generator. Each topology ignores the fields of the others, and chooses a value for those that are
/// left at 0.
struct FabricSpec {
    Topology topology = Topology::RailOptimized;
    std::string nodeType;
    /// A torus needs one only for its storage network.
    std::string switchType;
    std::string transport;
    Count nodes = 0;
    /// The ratio of a leaf's downlinks to its uplinks. In a dragonfly, the ratio of a group's node links to its global
    /// links.
    double oversubscription = 1;

    /// The ratio of a spine's downlinks to its uplinks, if there are core switches.
    double spineOversubscription = 1;
    /// Tiers of switches in a tree; at 0, as few as hold the nodes.
    Count tiers = 0;
    /// The planes of a multi-plane fabric. At 0, there is one for each port of a NIC, and at least two.
    Count planes = 0;

    /// For a dragonfly. At 0 a group is balanced: half as many switches as each has ports, and a quarter of the ports
    /// for nodes (Kim et al., "Technology-Driven, Highly-Scalable Dragonfly Topology", 2008).
    Count switchesPerGroup = 0;
    Count nodesPerGroup = 0;
    /// Cables between each pair of groups; at 0, as the oversubscription asks and the ports allow.
    Count globalLinks = 0;

    /// The dimensions of a torus. At 0 there are three, or as many as the ports allow.
    Count torusDimensions = 0;
    /// The length of each dimension; if empty, near to a cube.
    std::vector<Count> torusShape;

    /// The appliance of a separate storage network; if empty, there is none.
    std::string storageType;
    /// The id of the rack type. If it is empty, one that suits the nodes is chosen.
    std::string rack;
};

struct Generator {
    Topology topology;
    /// The name on the command line.
    std::string_view name;
    std::string_view title;
    std::string_view description;
    /// Draws the compute network, for a spec whose parts are in the catalog and whose numbers are in bounds.
    Result<Cluster> (*draw)(const FabricSpec& spec, const Catalog& catalog);
};

std::span<const Generator> generators();
const Generator& generatorOf(Topology topology);
std::optional<Topology> topologyNamed(std::string_view name);

/// A drawing that uses no more ports than its parts have. Fails, saying why, if there is none. The work grows with the
/// groups, and not with the nodes.
Result<Cluster> generate(const FabricSpec& spec, const Catalog& catalog);

} // namespace scalewright
