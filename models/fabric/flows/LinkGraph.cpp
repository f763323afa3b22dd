#include "models/fabric/flows/LinkGraph.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/fabric/routing/Components.h"
#include "models/fabric/routing/Cuts.h"
#include "models/fabric/routing/Membership.h"
#include "models/fabric/routing/Stages.h"

#include <algorithm>
#include <map>

namespace scalewright {
namespace {

class GraphBuilder {
public:
    GraphBuilder(const Cluster& cluster, const WiredCluster& wired, const FabricModel& fabric, double bandwidth)
        : m_cluster(cluster), m_wired(wired), m_fabric(fabric), m_bandwidth(bandwidth),
          m_stages(stagesOf(cluster, wired).stages),
          m_graph{.routing = fabric.routing,
                  .flowsPerConnection = fabric.flowsPerConnection,
                  .isDirect = fabric.isDirect,
                  .firstVertex = wired.firstVertex,
                  .innerLinksFrom = std::vector<std::vector<LinkIndex>>(wired.vertices),
                  .ports = std::vector<std::vector<NodePort>>(wired.vertices),
                  .nodes =
                      findCuts(cluster, wired, findMembers(cluster, wired).working, Routing::Adaptive).packedOrder} {}

    LinkGraph build() {
        const std::size_t firstMesh = m_fabric.isDirect ? 0 : 1;
        const bool isMeshed = m_stages.size() > firstMesh && m_stages.size() <= firstMesh + 2 &&
                              std::ranges::all_of(std::span(m_stages).subspan(firstMesh),
                                                  [](const Stage& stage) { return stage.shape == CutShape::Mesh; });
        for (std::size_t stage = 0; stage < m_stages.size(); ++stage) {
            constexpr std::uint8_t betweenGroups = 4;
            const bool isGlobal = isMeshed && !m_fabric.isDirect && stage > firstMesh;
            for (const std::size_t bundle : m_stages[stage].bundles) {
                addBundle(bundle, static_cast<std::uint8_t>(stage), isGlobal ? betweenGroups : std::uint8_t{1});
            }
        }
        if (m_fabric.isDirect) {
            addOwnPorts();
            findGrid();
            stretchOverEmptySlots();
        } else {
            holdPortsToInjection();
        }
        findPlanes();
        if (isMeshed) {
            findMeshGroups(firstMesh);
        }
        return std::move(m_graph);
    }

private:
    LinkIndex addBothWays(DirectedLink link) {
        const auto index = static_cast<LinkIndex>(m_graph.links.size());
        m_graph.links.push_back(link);
        std::swap(link.from, link.to);
        m_graph.links.push_back(link);
        return index;
    }

    void addBundle(std::size_t index, std::uint8_t stage, std::uint8_t length) {
        const WiredBundle& bundle = m_wired.bundles[index];
        const auto isEnd = [&](std::size_t group) {
            return !m_fabric.isDirect && m_cluster.groups[group].kind == GroupKind::Node;
        };
        const bool isInner = !isEnd(bundle.fromGroup) && !isEnd(bundle.toGroup);
        for (const CableRun& run : bundle.runs) {
            const auto [from, to] = isEnd(bundle.toGroup) ? std::pair(run.to, run.from) : std::pair(run.from, run.to);
            for (std::uint32_t cable = 0; cable < run.cables && run.health > 0; ++cable) {
                const LinkIndex out = addBothWays({from, to, static_cast<std::uint32_t>(index), stage, length, isInner,
                                                   inBytes(bundle.speed) * run.health * m_bandwidth});
                if (isInner) {
                    m_graph.innerLinksFrom[from].push_back(out);
                    m_graph.innerLinksFrom[to].push_back(out + 1);
                } else {
                    m_graph.ports[from].push_back({out, to});
                }
            }
        }
    }

    void addOwnPorts() {
        for (const Vertex node : m_graph.nodes) {
            BytesPerSecond all;
            for (const LinkIndex link : m_graph.innerLinksFrom[node]) {
                all += m_graph.links[link].rate;
            }
            m_graph.ports[node].push_back({addBothWays({.from = node,
                                                        .to = node,
                                                        .bundle = DirectedLink::insideNode,
                                                        .rate = std::min(all, m_fabric.mostInjected)}),
                                           node});
        }
    }

    void holdPortsToInjection() {
        for (const std::vector<NodePort>& ports : m_graph.ports) {
            for (const NodePort& port : ports) {
                BytesPerSecond& rate = m_graph.links[port.out].rate;
                rate = std::min(rate, m_fabric.mostInjected / real(std::ssize(ports)));
                m_graph.links[port.out + 1].rate = rate;
            }
        }
    }

    template <class Joins>
    std::vector<Vertex> rootsOver(Joins joins) const {
        Components components(m_wired.vertices);
        for (const DirectedLink& link : m_graph.links) {
            if (link.isInner && joins(link)) {
                components.join({link.from, link.to, 1});
            }
        }
        return components.roots();
    }

    void findPlanes() {
        const std::vector<Vertex> roots = rootsOver([](const DirectedLink&) { return true; });
        for (std::vector<NodePort>& ports : m_graph.ports) {
            for (NodePort& port : ports) {
                port.plane = roots[port.router];
            }
        }
    }

    void findMeshGroups(std::size_t localStage) {
        const std::vector<Vertex> roots = rootsOver([&](const DirectedLink& link) { return link.stage == localStage; });
        std::map<Vertex, MeshGroup> groups;
        for (Vertex router = 0; router < m_wired.vertices; ++router) {
            if (m_graph.innerLinksFrom[router].empty()) {
                continue;
            }
            MeshGroup& group = groups[roots[router]];
            group.routers.push_back(router);
            for (const LinkIndex link : m_graph.innerLinksFrom[router]) {
                (m_graph.links[link].stage == localStage ? group.links : m_graph.linksBetweenGroups).push_back(link);
            }
        }
        for (auto& [root, group] : groups) {
            m_graph.meshGroups.push_back(std::move(group));
        }
    }

    void findGrid() {
        const auto isNodes = [](const Group& group) { return group.kind == GroupKind::Node; };
        if (std::ranges::count_if(m_cluster.groups, isNodes) != 1) {
            return;
        }
        const auto nodes = std::ranges::find_if(m_cluster.groups, isNodes);
        m_graph.firstOfGrid = m_wired.firstVertex[static_cast<std::size_t>(nodes - m_cluster.groups.begin())];
        Count stride = nodes->slotCount();
        for (const Dimension& dimension : nodes->dimensions) {
            stride /= dimension.size;
            m_graph.grid.push_back({stride, dimension.size});
        }
    }

    /// A ring's cable over empty slots counts as the links that it replaces, or its row would draw all the traffic.
    void stretchOverEmptySlots() {
        for (DirectedLink& link : m_graph.links) {
            const Count far = std::max(link.from, link.to) - m_graph.firstOfGrid;
            const Count apart = std::abs(Count{link.from} - Count{link.to});
            const auto along =
                std::ranges::find_if(m_graph.grid, [&](const GridDimension& each) { return each.stride <= apart; });
            if (link.isInner && along != m_graph.grid.end() && apart > along->stride &&
                m_cluster.bundles[link.bundle].wiring == Wiring::Ring) {
                link.length = static_cast<std::uint8_t>(
                    std::min<Count>(DirectedLink::longest, along->size - far / along->stride % along->size));
            }
        }
    }

    const Cluster& m_cluster;
    const WiredCluster& m_wired;
    const FabricModel& m_fabric;
    double m_bandwidth;
    std::vector<Stage> m_stages;
    LinkGraph m_graph;
};

} // namespace

Result<LinkGraph> linkGraphOf(const Cluster& cluster, const Catalog& catalog, const FabricModel& fabric,
                              double bandwidth) {
    if (fabric.cuts.empty()) {
        return LinkGraph();
    }
    const auto tooMany =
        fail("The network has more than {} cables, the most that can be simulated.", countText(mostSimulatedCables));
    if (fabric.nodes > mostSimulatedCables) {
        return tooMany;
    }
    const auto wired = wire(cluster, catalog);
    if (!wired) {
        return tooMany;
    }
    Count cables = 0;
    for (std::size_t index = 0; index < wired->bundles.size(); ++index) {
        cables += carriesCompute(cluster, cluster.bundles[index]) ? wired->bundles[index].cables : 0;
    }
    return cables > mostSimulatedCables ? tooMany
                                        : Result<LinkGraph>(GraphBuilder(cluster, *wired, fabric, bandwidth).build());
}

BusiestLink busiestLink(const LinkGraph& graph, const LinkBytes& bytes) {
    constexpr double tie = 1 + 1e-6;
    BusiestLink busiest;
    Seconds toBeat;
    for (LinkIndex index = 0; index < graph.links.size(); ++index) {
        const Seconds time = Bytes(bytes[index]) / graph.links[index].rate;
        if (const Seconds ranked = graph.links[index].isInner ? time / tie : time; ranked > toBeat) {
            toBeat = ranked;
            busiest = {index, time};
        }
    }
    return busiest;
}

} // namespace scalewright
