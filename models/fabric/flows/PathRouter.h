#pragma once

#include "models/core/RandomStream.h"
#include "models/fabric/flows/RouterDemands.h"

#include <stop_token>

namespace scalewright {

/// Sends demands along shortest paths, one destination at a time. At each router the graph's routing chooses among the
/// links that lead nearer:
/// - adaptive routing gives each whole path a share in proportion to the product of its links' weights;
/// - static routing hashes each flow onto one link, and sprayed routing deals the bytes out evenly;
/// - in a direct network those two take only the lowest dimension that is left, and use its links evenly.
class PathRouter {
public:
    /// The seed decides the hashes.
    PathRouter(const LinkGraph& graph, std::uint64_t seed);

    /// `weights` are by link, from 0 to 1, and only adaptive routing reads them. Incomplete if it is stopped.
    LinkBytes route(const RouterDemands& demands, std::span<const double> weights, const std::stop_token& stop);

    /// The links that it has looked at so far.
    Count visits() const { return m_visits; }

private:
    /// What is known of one router, for the present destination.
    struct Waypoint {
        static constexpr std::uint32_t unreached = 1U << 30U;

        std::uint32_t distance = unreached;
        /// The sum, over its shortest paths, of the product of their weights.
        double reach = 0;
        double bytes = 0;
        double flows = 0;
    };

    struct Hop {
        LinkIndex link = 0;
        Vertex to = 0;
        std::uint8_t length = 1;
        std::uint8_t stage = 0;
    };

    std::span<const Hop> hopsFrom(Vertex router) const;
    void findDistances(Vertex destination, std::size_t sources, std::span<const double> weights);
    void settle(Vertex router, std::span<const double> weights);
    void forward(Vertex router, std::span<const double> weights, LinkBytes& bytes);

    const LinkGraph& m_graph;
    RandomStream m_random;
    Count m_visits = 0;
    std::vector<std::size_t> m_firstHop;
    std::vector<Hop> m_hops;
    std::vector<Waypoint> m_waypoints;
    /// The routers that were reached, by their distance; and those that were settled, the nearest first.
    std::vector<std::vector<Vertex>> m_byDistance;
    std::vector<Vertex> m_settled;
    /// The hops from one router that lead nearer, and the part of its traffic that each takes.
    std::vector<Hop> m_nearer;
    std::vector<double> m_parts;
};

} // namespace scalewright
