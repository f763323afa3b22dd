#include "models/fabric/routing/MaxFlow.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/push_relabel_max_flow.hpp>

#include <cmath>
#include <vector>

namespace scalewright {
namespace {

/// Push-relabel needs exact arithmetic, so rates are whole kilobytes a second.
constexpr BytesPerSecond flowUnit{1e3};

using FlowTraits = boost::adjacency_list_traits<boost::vecS, boost::vecS, boost::directedS>;
using FlowEdge = boost::property<boost::edge_capacity_t, Count,
                                 boost::property<boost::edge_residual_capacity_t, Count,
                                                 boost::property<boost::edge_reverse_t, FlowTraits::edge_descriptor>>>;

} // namespace

struct MaxFlow::Graph {
    boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, FlowEdge> arcs;
    /// Each link's two directions.
    std::vector<FlowTraits::edge_descriptor> directions;
};

MaxFlow::MaxFlow(std::size_t vertices) : m_graph(std::make_unique<Graph>()) {
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
        boost::add_vertex(m_graph->arcs);
    }
}

MaxFlow::~MaxFlow() = default;

std::size_t MaxFlow::addLink(std::size_t a, std::size_t b, BytesPerSecond rate) {
    constexpr double mostUnits = 1e15;
    const Count units = std::llround(std::min(rate / flowUnit, mostUnits));
    for (const auto& [from, to] : {std::pair{a, b}, std::pair{b, a}}) {
        const auto forward = boost::add_edge(from, to, FlowEdge(a == b ? 0 : units), m_graph->arcs).first;
        const auto backward = boost::add_edge(to, from, FlowEdge(0), m_graph->arcs).first;
        boost::put(boost::edge_reverse, m_graph->arcs, forward, backward);
        boost::put(boost::edge_reverse, m_graph->arcs, backward, forward);
        m_graph->directions.push_back(forward);
    }
    return m_graph->directions.size() / 2 - 1;
}

BytesPerSecond MaxFlow::solve(std::size_t source, std::size_t sink) {
    return flowUnit * real(boost::push_relabel_max_flow(m_graph->arcs, source, sink));
}

BytesPerSecond MaxFlow::flowOn(std::size_t link) const {
    const auto left = [&](std::size_t direction) {
        return boost::get(boost::edge_residual_capacity, m_graph->arcs, m_graph->directions[direction]);
    };
    return flowUnit * real(std::abs(left(2 * link) - left(2 * link + 1)));
}

} // namespace scalewright
