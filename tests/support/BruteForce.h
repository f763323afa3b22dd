#pragma once

#include "models/design/cluster/Cluster.h"

#include <functional>
#include <vector>

namespace scalewright::testing {

/// A small cluster's compute network as matrices, analysed pair by pair. It shares only the cabling with the product.
class BruteForce {
public:
    BruteForce(const Cluster& cluster, const Catalog& catalog);

    Count diameter() const;
    double meanHops() const;

    /// The time of the busiest link when node `from` sends node `to` that many bytes, evenly over all shortest paths.
    double busiestLinkSeconds(const std::function<double(Count from, Count to)>& bytes) const;

    /// The maximum flow, in bytes a second, from the first half of the nodes to the rest.
    double flowBetweenHalves() const;

    /// The least rate across any split of a direct network's nodes into halves.
    double leastBisection() const;

private:
    using Matrix = std::vector<std::vector<double>>;

    void findPaths();

    /// The nodes are the first vertices.
    std::size_t m_nodes = 0;
    bool m_nodesForward = false;
    Matrix m_cables;
    Matrix m_rates;
    Matrix m_hops;
    Matrix m_paths;
};

} // namespace scalewright::testing
