#pragma once

#include "models/fabric/flows/Transfers.h"

namespace scalewright {

/// What enters the network at one router for another.
struct RouterDemand {
    double bytes = 0;
    float connections = 0;
    Vertex from = 0;
};

/// Transfers as the network sees them.
struct RouterDemands {
    /// The bytes that already have their links: at first, those on the nodes' ports.
    LinkBytes placed;
    /// By the vertex that they go to. Each list names a router once.
    std::vector<std::vector<RouterDemand>> to;
};

/// Stripes each transfer evenly over the working ports of its two domains. Fails if those share no plane.
Result<RouterDemands> stripeOverPorts(const LinkGraph& graph, const NodePlaces& places, const Transfers& transfers);

} // namespace scalewright
