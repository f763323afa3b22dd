#include "models/fabric/flows/NodePlaces.h"

#include "models/core/RandomStream.h"

#include <algorithm>

namespace scalewright {

FreeDomains::FreeDomains(const LinkGraph& graph, const FabricModel& fabric, NodeOrder order, std::uint64_t seed)
    : m_gpusPerNode(fabric.gpusPerNode), m_gpusPerDomain(fabric.gpusPerNode * fabric.scaleUpNodes) {
    for (const Vertex node : graph.nodes) {
        if (m_domains.empty() || std::ssize(m_domains.back()) == fabric.scaleUpNodes) {
            m_domains.emplace_back();
        }
        m_domains.back().push_back(node);
    }
    if (order == NodeOrder::Scattered) {
        // std::shuffle differs between standard libraries.
        RandomStream random(seed, 0);
        for (std::size_t left = m_domains.size(); left > 1; --left) {
            std::swap(m_domains[left - 1], m_domains[random() % left]);
        }
    }
}

NodePlaces FreeDomains::take(Count ranks, Count copies) {
    NodePlaces places{.domainsEach = divideRoundingUp(ranks, m_gpusPerDomain)};
    places.domainRanks =
        m_gpusPerDomain > m_gpusPerNode ? divideRoundingUp(ranks, places.domainsEach) : m_gpusPerDomain;
    const auto nodes = static_cast<std::size_t>(divideRoundingUp(places.domainRanks, m_gpusPerNode));
    const Count fitting = std::min(copies, static_cast<Count>(m_domains.size() - m_taken) / places.domainsEach);
    for (Count domain = 0; domain < fitting * places.domainsEach; ++domain) {
        JobDomain& taken = places.domains.emplace_back(std::move(m_domains[m_taken++]));
        taken.resize(std::min(nodes, taken.size()));
    }
    return places;
}

NodePlaces FreeDomains::takeAmongOthers(Count ranks) {
    NodePlaces places = take(ranks, std::ssize(m_domains));
    for (; !places.domains.empty() && m_taken < m_domains.size(); ++m_taken) {
        JobDomain& other = places.bystanders.emplace_back(std::move(m_domains[m_taken]));
        other.resize(std::min(places.domains.front().size(), other.size()));
    }
    return places;
}

} // namespace scalewright
