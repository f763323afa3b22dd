#include "models/fabric/flows/PathRouter.h"

#include "models/fabric/flows/HashFlows.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace scalewright {

PathRouter::PathRouter(const LinkGraph& graph, std::uint64_t seed)
    : m_graph(graph), m_random(seed, 1), m_firstHop{0}, m_waypoints(graph.innerLinksFrom.size()) {
    for (const std::vector<LinkIndex>& links : graph.innerLinksFrom) {
        for (const LinkIndex index : links) {
            const DirectedLink& link = graph.links[index];
            m_hops.push_back({index, link.to, link.length, link.stage});
        }
        m_firstHop.push_back(m_hops.size());
    }
}

std::span<const PathRouter::Hop> PathRouter::hopsFrom(Vertex router) const {
    return std::span(m_hops).subspan(m_firstHop[router], m_firstHop[router + 1] - m_firstHop[router]);
}

LinkBytes PathRouter::route(const RouterDemands& demands, std::span<const double> weights,
                            const std::stop_token& stop) {
    LinkBytes bytes = demands.placed;
    for (Vertex destination = 0; destination < demands.to.size() && !stop.stop_requested(); ++destination) {
        const std::vector<RouterDemand>& arriving = demands.to[destination];
        if (arriving.empty()) {
            continue;
        }
        for (const RouterDemand& demand : arriving) {
            m_waypoints[demand.from].bytes = demand.bytes;
            m_waypoints[demand.from].flows =
                std::max(1.0, std::round(demand.connections * real(m_graph.flowsPerConnection)));
        }
        findDistances(destination, arriving.size(), weights);
        for (const Vertex router : m_settled | std::views::drop(1) | std::views::reverse) {
            if (m_waypoints[router].flows > 0) {
                forward(router, weights, bytes);
            }
        }
        for (std::vector<Vertex>& reached : m_byDistance) {
            for (const Vertex router : reached) {
                m_waypoints[router] = {};
            }
            reached.clear();
        }
    }
    return bytes;
}

/// Dial's algorithm, which ends once every source is settled.
void PathRouter::findDistances(Vertex destination, std::size_t sources, std::span<const double> weights) {
    constexpr std::size_t longestLink = DirectedLink::longest + 1;
    m_settled.clear();
    m_waypoints[destination] = {.distance = 0, .reach = 1};
    m_byDistance.resize(std::max<std::size_t>(m_byDistance.size(), 1));
    m_byDistance[0].push_back(destination);
    for (std::size_t distance = 0; sources > 0 && distance < m_waypoints.size() * longestLink; ++distance) {
        m_byDistance.resize(std::max(m_byDistance.size(), distance + longestLink));
        const std::vector<Vertex>& reached = m_byDistance[distance];
        const auto isSource = [&](Vertex router) {
            return m_waypoints[router].distance == distance && m_waypoints[router].flows > 0;
        };
        sources -= static_cast<std::size_t>(std::ranges::count_if(reached, isSource));
        for (const Vertex router : reached) {
            // At the last distance, nothing passes through a router that is no source.
            if (sources > 0 ? m_waypoints[router].distance == distance : isSource(router)) {
                settle(router, weights);
            }
        }
    }
}

void PathRouter::settle(Vertex router, std::span<const double> weights) {
    constexpr double leastReach = 1e-250;
    Waypoint& own = m_waypoints[router];
    const std::span<const Hop> hops = hopsFrom(router);
    for (const Hop& hop : hops) {
        Waypoint& other = m_waypoints[hop.to];
        if (own.distance + hop.length < other.distance) {
            other.distance = own.distance + hop.length;
            m_byDistance[other.distance].push_back(hop.to);
        } else if (!weights.empty() && other.distance + hop.length == own.distance) {
            own.reach += weights[hop.link] * other.reach;
        }
    }
    own.reach = std::clamp(own.reach, leastReach, 1 / leastReach);
    m_visits += std::ssize(hops);
    m_settled.push_back(router);
}

void PathRouter::forward(Vertex router, std::span<const double> weights, LinkBytes& bytes) {
    const Waypoint own = m_waypoints[router];
    const bool isAdaptive = m_graph.routing == Routing::Adaptive;
    m_nearer.clear();
    for (const Hop& hop : hopsFrom(router)) {
        // A router's hops are in the order of their stages.
        const bool isOfLaterDimension =
            m_graph.isDirect && !isAdaptive && !m_nearer.empty() && hop.stage != m_nearer.front().stage;
        if (m_waypoints[hop.to].distance + hop.length == own.distance && !isOfLaterDimension) {
            m_nearer.push_back(hop);
        }
    }
    m_parts.assign(m_nearer.size(), 1);
    if (isAdaptive) {
        std::ranges::transform(m_nearer, m_parts.begin(),
                               [&](const Hop& hop) { return weights[hop.link] * m_waypoints[hop.to].reach; });
    } else if (m_graph.routing == Routing::Static && !m_graph.isDirect && m_nearer.size() > 1) {
        hashFlows(std::round(own.flows), m_parts, m_random);
    }
    const double whole = std::reduce(m_parts.begin(), m_parts.end());
    const double bytesEach = own.bytes / whole;
    const double flowsEach = own.flows / whole;
    for (std::size_t index = 0; index < m_nearer.size(); ++index) {
        const Hop& hop = m_nearer[index];
        bytes[hop.link] += bytesEach * m_parts[index];
        m_waypoints[hop.to].bytes += bytesEach * m_parts[index];
        m_waypoints[hop.to].flows += flowsEach * m_parts[index];
    }
}

} // namespace scalewright
