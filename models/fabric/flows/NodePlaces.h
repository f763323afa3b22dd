#pragma once

#include "models/fabric/flows/LinkGraph.h"

namespace scalewright {

/// The nodes of one job in one scale-up domain. They send through all their ports as one.
using JobDomain = std::vector<Vertex>;

/// The nodes of a job, or of several copies of it that keep in step.
struct NodePlaces {
    /// The ranks in each domain. Only the last of a copy may have fewer.
    Count domainRanks = 1;
    Count domainsEach = 1;
    /// One copy after another, each in the order of its ranks.
    std::vector<JobDomain> domains;
    /// Too few for another copy. Each sends the others what the job's first domain sends its own.
    std::vector<JobDomain> bystanders;

    Count copies() const { return std::ssize(domains) / domainsEach; }
};

/// Hands out a cluster's scale-up domains to one job after another: in their packed order, or at random.
class FreeDomains {
public:
    FreeDomains(const LinkGraph& graph, const FabricModel& fabric, NodeOrder order, std::uint64_t seed = 0);

    /// Places as many of the copies as there is room for. A job spreads evenly over the domains that it needs.
    NodePlaces take(Count ranks, Count copies = 1);
    /// Places one job among others as busy, which fill all that is free.
    NodePlaces takeAmongOthers(Count ranks);

private:
    std::vector<JobDomain> m_domains;
    std::size_t m_taken = 0;
    Count m_gpusPerNode;
    Count m_gpusPerDomain;
};

} // namespace scalewright
