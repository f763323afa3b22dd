#include "models/fabric/flows/DragonflyRouter.h"

#include "models/fabric/flows/MeshSplit.h"

#include <algorithm>
#include <numeric>

namespace scalewright {
namespace {

class DetourPlanner {
public:
    DetourPlanner(const LinkGraph& graph, const RouterDemands& demands)
        : m_graph(graph), m_groups(graph.meshGroups.size()), m_bytes(demands.placed),
          m_enoughSeconds(busiestLink(graph, demands.placed).time.value), m_seats(graph.ports.size()),
          m_globalRates(m_groups), m_globalDemand(m_groups), m_leaving(graph.ports.size()),
          m_arriving(graph.ports.size()), m_globalLinksOf(m_groups) {
        for (std::size_t group = 0; group < m_groups; ++group) {
            const std::vector<Vertex>& routers = graph.meshGroups[group].routers;
            m_localDemand.emplace_back(routers.size());
            for (std::size_t place = 0; place < routers.size(); ++place) {
                m_seats[routers[place]] = {group, place};
            }
        }
        for (const LinkIndex index : graph.linksBetweenGroups) {
            const DirectedLink& link = graph.links[index];
            m_globalRates.at(m_seats[link.from].group, m_seats[link.to].group) += link.rate.value;
            m_globalLinksOf[m_seats[link.from].group].push_back(index);
        }
        for (Vertex to = 0; to < demands.to.size(); ++to) {
            for (const RouterDemand& demand : demands.to[to]) {
                add(demand.from, to, demand.bytes);
            }
        }
    }

    std::optional<LinkBytes> route(const std::stop_token& stop) {
        const std::optional<MeshSplit> global = splitOverMesh(m_globalRates, m_globalDemand, m_enoughSeconds);
        if (!global) {
            return std::nullopt;
        }
        for (const LinkIndex index : m_graph.linksBetweenGroups) {
            const DirectedLink& link = m_graph.links[index];
            m_bytes[index] = global->bytes.at(m_seats[link.from].group, m_seats[link.to].group) * shareOfPair(index);
            m_enoughSeconds = std::max(m_enoughSeconds, m_bytes[index] / link.rate.value);
        }
        for (std::size_t group = 0; group < m_groups && !stop.stop_requested(); ++group) {
            addWaysToGateways(group, *global);
            addTransit(group, *global);
            if (!routeWithin(group)) {
                return std::nullopt;
            }
        }
        return std::move(m_bytes);
    }

private:
    struct Seat {
        std::size_t group = 0;
        std::size_t place = 0;
    };

    void add(Vertex from, Vertex to, double bytes) {
        const Seat source = m_seats[from];
        const Seat target = m_seats[to];
        if (source.group == target.group) {
            m_localDemand[source.group].at(source.place, target.place) += bytes;
            return;
        }
        m_globalDemand.at(source.group, target.group) += bytes;
        m_leaving[from].resize(m_groups);
        m_leaving[from][target.group] += bytes;
        m_arriving[to].resize(m_groups);
        m_arriving[to][source.group] += bytes;
    }

    /// A cable's share of the rate between its two groups.
    double shareOfPair(LinkIndex index) const {
        const DirectedLink& link = m_graph.links[index];
        return link.rate.value / m_globalRates.at(m_seats[link.from].group, m_seats[link.to].group);
    }

    /// `byEnd` is a router's traffic by the group at its far end. This gives it by the group next to the router's own.
    template <class Share>
    std::vector<double> byNeighbour(const std::vector<double>& byEnd, Share share) const {
        std::vector<double> bytes(m_groups);
        for (std::size_t end = 0; end < byEnd.size(); ++end) {
            for (std::size_t neighbour = 0; neighbour < m_groups && byEnd[end] > 0; ++neighbour) {
                bytes[neighbour] += byEnd[end] * share(end, neighbour);
            }
        }
        return bytes;
    }

    /// From each router to the cables that its traffic leaves by, and to it from those that its traffic comes in by.
    void addWaysToGateways(std::size_t group, const MeshSplit& global) {
        for (const Vertex router : m_graph.meshGroups[group].routers) {
            const std::vector<double> out = byNeighbour(m_leaving[router], [&](std::size_t end, std::size_t next) {
                return global.shareVia(group, end, next);
            });
            const std::vector<double> in = byNeighbour(m_arriving[router], [&](std::size_t end, std::size_t last) {
                return last == group ? 0 : global.shareVia(end, group, last == end ? group : last);
            });
            for (const LinkIndex index : m_globalLinksOf[group]) {
                const std::size_t gateway = m_seats[m_graph.links[index].from].place;
                const std::size_t neighbour = m_seats[m_graph.links[index].to].group;
                m_localDemand[group].at(m_seats[router].place, gateway) += out[neighbour] * shareOfPair(index);
                m_localDemand[group].at(gateway, m_seats[router].place) += in[neighbour] * shareOfPair(index);
            }
        }
    }

    /// What detours through the group. Where it leaves is taken not to depend on where it came in.
    void addTransit(std::size_t group, const MeshSplit& global) {
        std::vector<double> cameFrom(m_groups);
        std::vector<double> goesTo(m_groups);
        for (std::size_t from = 0; from < m_groups; ++from) {
            for (std::size_t to = 0; to < m_groups && from != group; ++to) {
                const double demand = to == group ? 0 : m_globalDemand.at(from, to);
                const double bytes = demand > 0 ? demand * global.shareVia(from, to, group) : 0;
                cameFrom[from] += bytes;
                goesTo[to] += bytes;
            }
        }
        PairTable& local = m_localDemand[group];
        std::vector<double> in(local.places());
        std::vector<double> out(local.places());
        for (const LinkIndex index : m_globalLinksOf[group]) {
            const DirectedLink& link = m_graph.links[index];
            in[m_seats[link.from].place] += cameFrom[m_seats[link.to].group] * shareOfPair(index);
            out[m_seats[link.from].place] += goesTo[m_seats[link.to].group] * shareOfPair(index);
        }
        const double all = std::reduce(in.begin(), in.end());
        for (std::size_t from = 0; from < local.places() && all > 0; ++from) {
            for (std::size_t to = 0; to < local.places(); ++to) {
                local.at(from, to) += in[from] * out[to] / all;
            }
        }
    }

    bool routeWithin(std::size_t group) {
        const MeshGroup& mesh = m_graph.meshGroups[group];
        PairTable rates(mesh.routers.size());
        for (const LinkIndex index : mesh.links) {
            const DirectedLink& link = m_graph.links[index];
            rates.at(m_seats[link.from].place, m_seats[link.to].place) += link.rate.value;
        }
        const std::optional<MeshSplit> local = splitOverMesh(rates, m_localDemand[group], m_enoughSeconds);
        if (!local) {
            return false;
        }
        for (const LinkIndex index : mesh.links) {
            const DirectedLink& link = m_graph.links[index];
            const std::size_t from = m_seats[link.from].place;
            const std::size_t to = m_seats[link.to].place;
            m_bytes[index] = local->bytes.at(from, to) * link.rate.value / rates.at(from, to);
        }
        return true;
    }

    const LinkGraph& m_graph;
    std::size_t m_groups;
    LinkBytes m_bytes;
    double m_enoughSeconds;
    /// By vertex.
    std::vector<Seat> m_seats;
    PairTable m_globalRates;
    PairTable m_globalDemand;
    /// For each router, what it sends to each other group, and what it gets from each. Empty if that is nothing.
    std::vector<std::vector<double>> m_leaving;
    std::vector<std::vector<double>> m_arriving;
    // These two are by group.
    std::vector<std::vector<LinkIndex>> m_globalLinksOf;
    std::vector<PairTable> m_localDemand;
};

} // namespace

std::optional<LinkBytes> routeWithDetours(const LinkGraph& graph, const RouterDemands& demands,
                                          const std::stop_token& stop) {
    // The work grows with the cube of a mesh's size.
    constexpr std::size_t mostPlaces = 520;
    const auto isTooLarge = [](const MeshGroup& group) { return group.routers.size() > mostPlaces; };
    if (graph.meshGroups.empty() || graph.meshGroups.size() > mostPlaces ||
        std::ranges::any_of(graph.meshGroups, isTooLarge)) {
        return std::nullopt;
    }
    return DetourPlanner(graph, demands).route(stop);
}

} // namespace scalewright
