#include "models/fabric/routing/UniformRouting.h"

#include "models/fabric/routing/Membership.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>

namespace scalewright {
namespace {

constexpr double mostArcVisits = 4e7;
constexpr Count mostRoutedRuns = 200'000;

struct Arc {
    Vertex to;
    std::uint32_t cables;
    /// The total to which its load is added.
    double* load;
};

using Arcs = std::vector<std::vector<Arc>>;

/// For each bundle and each of its runs, the load in each direction.
using DirectedLoads = std::vector<std::vector<std::array<double, 2>>>;

Arcs liveArcs(const Cluster& cluster, const WiredCluster& wired, DirectedLoads& loads) {
    Arcs arcs(wired.vertices);
    loads.resize(wired.bundles.size());
    for (std::size_t index = 0; index < wired.bundles.size(); ++index) {
        const std::vector<CableRun>& runs = wired.bundles[index].runs;
        loads[index].resize(runs.size());
        for (std::size_t run = 0; run < (carriesCompute(cluster, cluster.bundles[index]) ? runs.size() : 0); ++run) {
            if (runs[run].health > 0) {
                arcs[runs[run].from].push_back({runs[run].to, runs[run].cables, &loads[index][run].front()});
                arcs[runs[run].to].push_back({runs[run].from, runs[run].cables, &loads[index][run].back()});
            }
        }
    }
    return arcs;
}

/// For each vertex, how many nodes it stands for. Of nodes that are cabled alike, the first stands for them all.
std::vector<double> weighTwins(const Arcs& arcs, const std::vector<Vertex>& working, bool isDirect) {
    std::vector<double> weights(arcs.size());
    std::map<std::map<Vertex, std::uint32_t>, Vertex> firstWith;
    for (const Vertex node : working) {
        std::map<Vertex, std::uint32_t> cabling;
        for (const Arc& arc : arcs[node]) {
            cabling[arc.to] += arc.cables;
        }
        ++weights[isDirect ? node : firstWith.emplace(std::move(cabling), node).first->second];
    }
    return weights;
}

/// Routes from one source at a time, keeping its scratch space between them.
class SourceRouter {
public:
    SourceRouter(const Arcs& arcs, const std::vector<double>& weights, bool nodesForward, Routing routing)
        : m_arcs(arcs), m_weights(weights), m_nodesForward(nodesForward), m_isByPaths(routing == Routing::Adaptive),
          m_hops(arcs.size()), m_paths(arcs.size()), m_onward(arcs.size()) {}

    /// Adds the source's traffic to the loads, and its paths to the diameter and the sum of hops. Returns how many
    /// nodes it reaches.
    double route(Vertex source, RoutedTraffic& traffic) {
        search(source);
        double reached = 0;
        for (std::size_t left = m_order.size(); left > 0; --left) {
            const Vertex vertex = m_order[left - 1];
            m_onward[vertex] = m_weights[vertex] + (forwards(vertex) ? sendOn(vertex, m_weights[source]) : 0);
            reached += m_weights[vertex];
            // Nodes that are cabled alike share a switch.
            const Count hops = vertex == source ? 2 : m_hops[vertex];
            const double pairs = m_weights[source] * (m_weights[vertex] - (vertex == source ? 1 : 0));
            traffic.meanHops += pairs * real(hops);
            traffic.diameter = std::max(traffic.diameter, pairs > 0 ? hops : 0);
        }
        return reached;
    }

private:
    bool forwards(Vertex vertex) const { return m_nodesForward || m_weights[vertex] == 0 || m_hops[vertex] == 0; }

    double sharesOf(Vertex from, const Arc& arc) const { return (m_isByPaths ? m_paths[from] : 1) * arc.cables; }

    void search(Vertex source) {
        std::ranges::fill(m_hops, -1);
        m_order.assign(1, source);
        m_hops[source] = 0;
        m_paths[source] = 1;
        for (std::size_t next = 0; next < m_order.size(); ++next) {
            const Vertex vertex = m_order[next];
            if (!forwards(vertex)) {
                continue;
            }
            for (const Arc& arc : m_arcs[vertex]) {
                if (m_hops[arc.to] < 0) {
                    m_hops[arc.to] = m_hops[vertex] + 1;
                    m_paths[arc.to] = 0;
                    m_order.push_back(arc.to);
                }
                m_paths[arc.to] += m_hops[arc.to] == m_hops[vertex] + 1 ? sharesOf(vertex, arc) : 0;
            }
        }
    }

    /// What one sender passes through this vertex to those beyond it.
    double sendOn(Vertex vertex, double senders) {
        double passed = 0;
        for (const Arc& arc : m_arcs[vertex]) {
            if (m_hops[arc.to] == m_hops[vertex] + 1) {
                const double flow = m_onward[arc.to] * (sharesOf(vertex, arc) / m_paths[arc.to]);
                passed += flow;
                const bool touchesTwins = !m_nodesForward && m_weights[vertex] + m_weights[arc.to] > 0;
                *arc.load += touchesTwins ? 0 : flow * senders;
            }
        }
        return passed;
    }

    const Arcs& m_arcs;
    const std::vector<double>& m_weights;
    bool m_nodesForward;
    bool m_isByPaths;
    std::vector<int> m_hops;
    std::vector<double> m_paths;
    std::vector<double> m_onward;
    std::vector<Vertex> m_order;
};

} // namespace

std::optional<RoutedTraffic> routeUniformTraffic(const Cluster& cluster, const WiredCluster& wired,
                                                 const std::vector<Vertex>& working, Routing routing) {
    Count runs = 0;
    for (const WiredBundle& bundle : wired.bundles) {
        runs += std::ssize(bundle.runs);
    }
    if (runs > mostRoutedRuns || working.size() < 2) {
        return std::nullopt;
    }
    RoutedTraffic traffic;
    const bool isDirect = hasDirectLinks(cluster);
    DirectedLoads loads;
    Arcs arcs = liveArcs(cluster, wired, loads);
    const std::vector<double> weights = weighTwins(arcs, working, isDirect);
    double arcCount = 0;
    for (std::vector<Arc>& leaving : arcs) {
        std::erase_if(leaving, [&](const Arc& arc) {
            return weights[arc.to] == 0 && std::ranges::binary_search(working, arc.to);
        });
        arcCount += real(std::ssize(leaving));
    }
    const auto sources = std::ranges::count_if(weights, [](double weight) { return weight > 0; });
    if (2 * arcCount * real(sources) > mostArcVisits) {
        return std::nullopt;
    }

    const double nodes = real(std::ssize(working));
    SourceRouter router(arcs, weights, isDirect, routing);
    for (const Vertex source : working) {
        if (weights[source] > 0 && router.route(source, traffic) < nodes) {
            return std::nullopt;
        }
    }
    for (const auto& ofBundle : loads) {
        std::ranges::transform(ofBundle, std::back_inserter(traffic.loads.emplace_back()), std::ranges::max);
    }
    traffic.meanHops /= nodes * (nodes - 1);
    return traffic;
}

} // namespace scalewright
