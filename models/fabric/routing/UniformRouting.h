#pragma once

#include "models/fabric/WiredCluster.h"

#include <optional>
#include <vector>

namespace scalewright {

/// The link loads and path lengths when every working node sends one unit to every other, over shortest paths.
/// Adaptive routing splits it evenly over all of those, and any other over each switch's next links.
struct RoutedTraffic {
    /// For each bundle and each of its runs, the units that cross it in the busier direction. Runs between a node and a
    /// switch are not counted.
    std::vector<std::vector<double>> loads;
    /// The longest of the shortest paths between two nodes, in links.
    Count diameter = 0;
    double meanHops = 0;
};

/// Brandes's accumulation (Journal of Mathematical Sociology 25, 2001), once for each set of nodes that are cabled
/// alike. Empty if that would take more than about a tenth of a second, or if two nodes have no path through switches
/// alone.
std::optional<RoutedTraffic> routeUniformTraffic(const Cluster& cluster, const WiredCluster& wired,
                                                 const std::vector<Vertex>& working,
                                                 Routing routing = Routing::Adaptive);

} // namespace scalewright
