#include "tests/support/BruteForce.h"

#include "models/fabric/WiredCluster.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace scalewright::testing {
namespace {

constexpr double noPath = std::numeric_limits<double>::infinity();

/// Pushes up to `amount` along some path to a vertex in [firstSink, endSink), and returns what it pushed.
double pushFlow(std::vector<std::vector<double>>& left, std::vector<bool>& seen, std::size_t at, std::size_t firstSink,
                std::size_t endSink, double amount) {
    if (at >= firstSink && at < endSink) {
        return amount;
    }
    seen[at] = true;
    for (std::size_t next = 0; next < left.size(); ++next) {
        const double pushed = seen[next] || left[at][next] < 1
                                  ? 0
                                  : pushFlow(left, seen, next, firstSink, endSink, std::min(amount, left[at][next]));
        if (pushed > 0) {
            left[at][next] -= pushed;
            left[next][at] += pushed;
            return pushed;
        }
    }
    return 0;
}

} // namespace

BruteForce::BruteForce(const Cluster& cluster, const Catalog& catalog) : m_nodes(cluster.nodeCount()) {
    const WiredCluster wired = wire(cluster, catalog).value();
    m_cables = m_rates = Matrix(wired.vertices, std::vector<double>(wired.vertices));
    for (const WiredBundle& bundle : wired.bundles) {
        for (const CableRun& run : bundle.runs) {
            m_nodesForward |= run.from < m_nodes && run.to < m_nodes;
            m_cables[run.to][run.from] = m_cables[run.from][run.to] += run.health > 0 ? run.cables : 0;
            m_rates[run.to][run.from] = m_rates[run.from][run.to] += bundle.speed.value / 8 * run.cables * run.health;
        }
    }
    findPaths();
}

/// Floyd and Warshall's recurrence, counting the shortest paths as well.
void BruteForce::findPaths() {
    const std::size_t vertices = m_cables.size();
    m_hops = m_paths = m_cables;
    for (std::vector<double>& row : m_hops) {
        std::ranges::transform(row, row.begin(), [](double cables) { return cables > 0 ? 1 : noPath; });
    }
    for (std::size_t via = m_nodesForward ? 0 : m_nodes; via < vertices; ++via) {
        for (std::size_t from = 0; from < vertices; ++from) {
            for (std::size_t to = 0; to < vertices && from != via; ++to) {
                const double hops = m_hops[from][via] + m_hops[via][to];
                if (to != via && to != from && hops <= m_hops[from][to]) {
                    m_paths[from][to] =
                        (hops == m_hops[from][to] ? m_paths[from][to] : 0) + m_paths[from][via] * m_paths[via][to];
                    m_hops[from][to] = hops;
                }
            }
        }
    }
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
        m_hops[vertex][vertex] = 0;
        m_paths[vertex][vertex] = 1;
    }
}

Count BruteForce::diameter() const {
    double most = 0;
    for (std::size_t pair = 0; pair < m_nodes * m_nodes; ++pair) {
        most = std::max(most, m_hops[pair / m_nodes][pair % m_nodes]);
    }
    return static_cast<Count>(most);
}

double BruteForce::meanHops() const {
    double sum = 0;
    for (std::size_t pair = 0; pair < m_nodes * m_nodes; ++pair) {
        sum += m_hops[pair / m_nodes][pair % m_nodes];
    }
    return sum / static_cast<double>(m_nodes * (m_nodes - 1));
}

double BruteForce::busiestLinkSeconds(const std::function<double(Count, Count)>& bytes) const {
    const auto forwards = [&](std::size_t vertex) { return m_nodesForward || vertex >= m_nodes; };
    double seconds = 0;
    for (std::size_t link = 0; link < m_cables.size() * m_cables.size(); ++link) {
        const std::size_t a = link / m_cables.size();
        const std::size_t b = link % m_cables.size();
        double load = 0;
        for (std::size_t pair = 0; pair < m_nodes * m_nodes && m_cables[a][b] > 0; ++pair) {
            const std::size_t from = pair / m_nodes;
            const std::size_t to = pair % m_nodes;
            if ((a == from || forwards(a)) && (b == to || forwards(b)) &&
                m_hops[from][a] + 1 + m_hops[b][to] == m_hops[from][to]) {
                load += bytes(static_cast<Count>(from), static_cast<Count>(to)) * m_paths[from][a] * m_cables[a][b] *
                        m_paths[b][to] / m_paths[from][to];
            }
        }
        seconds = std::max(seconds, load > 0 ? load / m_rates[a][b] : 0);
    }
    return seconds;
}

double BruteForce::flowBetweenHalves() const {
    Matrix left = m_rates;
    double flow = 0;
    for (std::size_t source = 0; source < m_nodes / 2;) {
        std::vector<bool> seen(left.size());
        const double pushed = pushFlow(left, seen, source, m_nodes / 2, m_nodes, noPath);
        flow += pushed;
        source += pushed > 0 ? 0 : 1;
    }
    return flow;
}

double BruteForce::leastBisection() const {
    double least = noPath;
    for (std::size_t side = 0; side < std::size_t{1} << m_nodes; ++side) {
        if (static_cast<std::size_t>(std::popcount(side)) != m_nodes / 2) {
            continue;
        }
        double across = 0;
        for (std::size_t pair = 0; pair < m_nodes * m_nodes; ++pair) {
            const std::size_t from = pair / m_nodes;
            const std::size_t to = pair % m_nodes;
            across += (side >> from & 1U) > (side >> to & 1U) ? m_rates[from][to] : 0;
        }
        least = std::min(least, across);
    }
    return least;
}

} // namespace scalewright::testing
