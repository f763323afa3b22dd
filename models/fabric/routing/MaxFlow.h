#pragma once

#include "models/core/Units.h"

#include <memory>

namespace scalewright {

/// A maximum flow between two of some numbered vertices.
class MaxFlow {
public:
    explicit MaxFlow(std::size_t vertices);
    ~MaxFlow();
    MaxFlow(const MaxFlow&) = delete;
    MaxFlow& operator=(const MaxFlow&) = delete;

    /// A link that carries its rate in either direction. Links are numbered from 0 as they are added.
    std::size_t addLink(std::size_t a, std::size_t b, BytesPerSecond rate);

    BytesPerSecond solve(std::size_t source, std::size_t sink);

    /// The flow on a link, in whichever direction it goes. Call solve() first.
    BytesPerSecond flowOn(std::size_t link) const;

private:
    struct Graph;
    std::unique_ptr<Graph> m_graph;
};

} // namespace scalewright
