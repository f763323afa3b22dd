#pragma once

#include "models/fabric/flows/RouterDemands.h"

namespace scalewright {

/// Minimal routing in a dragonfly: puts what goes to another group on the cables between the two, hashed or evenly, and
/// leaves the demands within groups. As in SST's Merlin, a cable's distance plays no part in the choice. Two groups
/// that have no cable go through those that have one to both.
RouterDemands crossBetweenGroups(const LinkGraph& graph, const RouterDemands& demands, std::uint64_t seed);

} // namespace scalewright
