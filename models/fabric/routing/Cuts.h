#pragma once

#include "models/fabric/FabricModel.h"
#include "models/fabric/WiredCluster.h"

#include <vector>

namespace scalewright {

/// The levels of locality of a compute network whose working nodes can all reach each other.
struct Locality {
    Count nodes = 0;
    std::vector<Cut> cuts;
    /// The number of separate networks that the switches form if no node passes traffic on.
    Count planes = 1;
    bool isDirect = false;
    /// As in a FabricModel.
    std::vector<Count> failedSlots;
};

/// Appends domains to the runs, or lengthens the last run if its domains are the same.
void appendDomains(std::vector<DomainRun>& runs, DomainRun next);

struct ExpandedLocality {
    Locality locality;
    /// The working nodes in the order that a packed job takes them: every domain is one stretch.
    std::vector<Vertex> packedOrder;
};

/// Adds the compute network's bundles from the lowest tier up. Before each stage is added, the nodes that can already
/// reach each other form a domain, and the cables not yet added that leave it are its egress. Where routing cannot be
/// taken to fill those evenly, traffic is routed to see how much of the egress it can use.
ExpandedLocality findCuts(const Cluster& cluster, const WiredCluster& wired, const std::vector<Vertex>& working,
                          Routing routing);

} // namespace scalewright
