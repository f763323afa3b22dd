#pragma once

#include "models/fabric/FabricModel.h"
#include "models/fabric/WiredCluster.h"

#include <cstdint>
#include <span>
#include <vector>

namespace scalewright {

/// The most cables of a compute network that flows are routed over.
inline constexpr Count mostSimulatedCables = 200'000;

using LinkIndex = std::uint32_t;

/// One direction of one working cable. The other direction has the index with its lowest bit flipped.
struct DirectedLink {
    /// The bundle of a node's own way into a direct network, which is no cable.
    static constexpr std::uint32_t insideNode = ~std::uint32_t();
    static constexpr std::uint8_t longest = 7;

    Vertex from = 0;
    Vertex to = 0;
    std::uint32_t bundle = 0;
    /// The place of its bundle among the network's stages, from the lowest.
    std::uint8_t stage = 0;
    /// What it adds to the length of a path. A link between a dragonfly's groups counts for more than any way round
    /// inside one, so that a shortest path takes only one.
    std::uint8_t length = 1;
    /// Whether it joins two routers, and is not a node's port.
    bool isInner = false;
    BytesPerSecond rate;
};

/// Where a node meets the network. A node of a direct network has one port, and is its own router.
struct NodePort {
    /// The link from the node.
    LinkIndex out = 0;
    Vertex router = 0;
    /// Two ports reach each other if they have the same plane.
    Vertex plane = 0;
};

/// The routers of one group of a dragonfly, or of a lone mesh, and the links among them.
struct MeshGroup {
    std::vector<Vertex> routers;
    std::vector<LinkIndex> links;
};

/// A dimension of a direct network: a step along it adds `stride` to a node's number.
struct GridDimension {
    Count stride = 1;
    Count size = 1;
};

/// The working cables of a compute network, one by one.
struct LinkGraph {
    Routing routing = Routing::Adaptive;
    Count flowsPerConnection = 1;
    bool isDirect = false;
    /// As in the WiredCluster.
    std::vector<Vertex> firstVertex;
    std::vector<DirectedLink> links;
    // These two are by vertex.
    std::vector<std::vector<LinkIndex>> innerLinksFrom;
    std::vector<std::vector<NodePort>> ports;
    /// The working nodes, in the order in which a packed job takes them.
    std::vector<Vertex> nodes;
    /// Empty unless the network is a dragonfly or a mesh.
    std::vector<MeshGroup> meshGroups;
    std::vector<LinkIndex> linksBetweenGroups;
    /// Empty unless one group of nodes forms a direct network.
    std::vector<GridDimension> grid;
    Vertex firstOfGrid = 0;
};

/// `fabric` is the cluster's, as an option uses it, and `bandwidth` is that option's what-if factor. The graph is empty
/// if the fabric has no network. Fails, naming the limit, if there are too many cables.
Result<LinkGraph> linkGraphOf(const Cluster& cluster, const Catalog& catalog, const FabricModel& fabric,
                              double bandwidth = 1);

/// Bytes on each link of a graph.
using LinkBytes = std::vector<double>;

/// The link that is busy for longest. A node's port wins a tie.
struct BusiestLink {
    LinkIndex link = 0;
    Seconds time;
};

BusiestLink busiestLink(const LinkGraph& graph, const LinkBytes& bytes);

} // namespace scalewright
