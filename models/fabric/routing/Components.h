#pragma once

#include "models/fabric/WiredCluster.h"

#include <boost/pending/disjoint_sets.hpp>

#include <vector>

namespace scalewright {

/// Which members can reach each other over the bundles joined so far.
class Components {
public:
    explicit Components(Vertex vertices) : m_sets(vertices), m_vertices(vertices) {}

    void join(const CableRun& run) { m_sets.union_set(std::size_t{run.from}, std::size_t{run.to}); }

    void joinLive(const WiredBundle& bundle) {
        for (const CableRun& run : bundle.runs) {
            if (run.health > 0) {
                join(run);
            }
        }
    }

    /// For each vertex, the representative vertex of its component.
    std::vector<Vertex> roots() {
        std::vector<Vertex> found(m_vertices);
        for (Vertex vertex = 0; vertex < m_vertices; ++vertex) {
            found[vertex] = static_cast<Vertex>(m_sets.find_set(std::size_t{vertex}));
        }
        return found;
    }

private:
    boost::disjoint_sets_with_storage<> m_sets;
    Vertex m_vertices;
};

} // namespace scalewright
