#include "models/fabric/flows/MinimalRoutes.h"

#include "models/fabric/flows/HashFlows.h"

#include <algorithm>
#include <numeric>

namespace scalewright {
namespace {

class GroupCrosser {
public:
    GroupCrosser(const LinkGraph& graph, const RouterDemands& demands, std::uint64_t seed)
        : m_graph(graph), m_random(seed, 2), m_groups(graph.meshGroups.size()), m_groupOf(graph.ports.size()),
          m_placeOf(graph.ports.size()), m_cables(m_groups * m_groups),
          m_left{demands.placed, std::vector<std::vector<RouterDemand>>(demands.to.size())} {
        for (std::size_t group = 0; group < m_groups; ++group) {
            const std::vector<Vertex>& routers = graph.meshGroups[group].routers;
            for (std::size_t place = 0; place < routers.size(); ++place) {
                m_groupOf[routers[place]] = group;
                m_placeOf[routers[place]] = place;
            }
        }
        for (const LinkIndex link : graph.linksBetweenGroups) {
            cablesBetween(m_groupOf[graph.links[link].from], m_groupOf[graph.links[link].to]).push_back(link);
        }
    }

    void send(const RouterDemand& demand, Vertex to) {
        const std::size_t own = m_groupOf[demand.from];
        const std::size_t target = m_groupOf[to];
        if (own == target || !cablesBetween(own, target).empty()) {
            sendDirectly(demand, to);
            return;
        }
        std::vector<LinkIndex> detours;
        for (std::size_t via = 0; via < m_groups; ++via) {
            if (!cablesBetween(via, target).empty()) {
                std::ranges::copy(cablesBetween(own, via), std::back_inserter(detours));
            }
        }
        if (detours.empty()) {
            m_farDemands.emplace_back(demand, to);
        }
        for (const RouterDemand& onward : cross(demand, detours)) {
            sendDirectly(onward, to);
        }
    }

    RouterDemands finish() {
        for (std::vector<RouterDemand>& arriving : m_left.to) {
            std::erase_if(arriving, [](const RouterDemand& demand) { return demand.bytes == 0; });
        }
        for (const auto& [demand, to] : m_farDemands) {
            m_left.to[to].push_back(demand);
        }
        return std::move(m_left);
    }

private:
    std::vector<LinkIndex>& cablesBetween(std::size_t from, std::size_t to) { return m_cables[from * m_groups + to]; }

    void sendDirectly(const RouterDemand& demand, Vertex to) {
        if (m_groupOf[demand.from] == m_groupOf[to]) {
            sendWithinGroup(demand, to);
            return;
        }
        for (const RouterDemand& onward : cross(demand, cablesBetween(m_groupOf[demand.from], m_groupOf[to]))) {
            sendWithinGroup(onward, to);
        }
    }

    void sendWithinGroup(const RouterDemand& demand, Vertex to) {
        if (demand.from != to) {
            m_left.to[to].resize(m_graph.meshGroups[m_groupOf[to]].routers.size());
            RouterDemand& sum = m_left.to[to][m_placeOf[demand.from]];
            sum = {sum.bytes + demand.bytes, sum.connections + demand.connections, demand.from};
        }
    }

    /// Returns what comes out of the cables' far ends.
    std::vector<RouterDemand> cross(const RouterDemand& demand, std::span<const LinkIndex> cables) {
        std::vector<double> parts(cables.size(), 1);
        if (m_graph.routing == Routing::Static && cables.size() > 1) {
            hashFlows(std::max(1.0, std::round(demand.connections * real(m_graph.flowsPerConnection))), parts,
                      m_random);
        }
        const double whole = std::reduce(parts.begin(), parts.end());
        std::vector<RouterDemand> onward;
        onward.reserve(cables.size());
        for (std::size_t index = 0; index < cables.size(); ++index) {
            if (const double share = parts[index] / whole; share > 0) {
                const DirectedLink& cable = m_graph.links[cables[index]];
                RouterDemand part{demand.bytes * share, static_cast<float>(demand.connections * share), demand.from};
                sendWithinGroup(part, cable.from);
                m_left.placed[cables[index]] += part.bytes;
                part.from = cable.to;
                onward.push_back(part);
            }
        }
        return onward;
    }

    const LinkGraph& m_graph;
    RandomStream m_random;
    std::size_t m_groups;
    // These two are by vertex.
    std::vector<std::size_t> m_groupOf;
    std::vector<std::size_t> m_placeOf;
    std::vector<std::vector<LinkIndex>> m_cables;
    RouterDemands m_left;
    /// Those that one other group cannot carry. They are left to the shortest paths.
    std::vector<std::pair<RouterDemand, Vertex>> m_farDemands;
};

} // namespace

RouterDemands crossBetweenGroups(const LinkGraph& graph, const RouterDemands& demands, std::uint64_t seed) {
    GroupCrosser crosser(graph, demands, seed);
    for (Vertex to = 0; to < demands.to.size(); ++to) {
        for (const RouterDemand& demand : demands.to[to]) {
            crosser.send(demand, to);
        }
    }
    return crosser.finish();
}

} // namespace scalewright
