#pragma once

#include "models/fabric/routing/Stages.h"
#include "models/fabric/routing/UniformRouting.h"

#include <span>
#include <vector>

namespace scalewright {

/// The domains of one level of an expanded cluster.
struct Domains {
    const WiredCluster& wired;
    /// For each vertex, the representative vertex (root) of its domain.
    std::vector<Vertex> roots;
    /// For each root, the number of working nodes in its domain.
    std::vector<Count> nodes;
};

/// How a domain's traffic is shared among the links that leave it.
struct EgressSharing {
    /// Whether every link gets the same share, so that a degraded one holds the rest back.
    bool isEven = false;
    /// For each vertex, a vertex that stands for its pool. Traffic cannot move from one pool to another, so the pool
    /// that has lost most holds the rest back.
    std::vector<Vertex> pools;
    /// If it is set, the domain gets no more than its busiest link allows.
    const RoutedTraffic* routed = nullptr;
    /// That traffic crosses from rail to rail. If the job's does not, it tells nothing of a domain of several switches.
    bool keepsToRails = false;
    /// Whether the domains are those under the lowest switches, and whether the links lead below the highest.
    bool isOfLeaves = false;
    bool hasTierAbove = false;
};

/// For each root, the egress of its domain over these stages.
std::vector<DomainRun> switchedEgress(const Domains& domains, std::span<const Stage> stages,
                                      const EgressSharing& sharing);

} // namespace scalewright
