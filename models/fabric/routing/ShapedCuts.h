#pragma once

#include "models/fabric/FabricModel.h"

namespace scalewright {

// Closed forms for a level whose domains form a ring, a line or a mesh. `active` neighbouring domains, at least two,
// take part.

/// A ring of two has one link, as a line has.
inline bool isClosed(const Cut& cut) {
    return cut.shape == CutShape::Ring && cut.peers > 2;
}

/// The switches of one domain of a mesh. A node's ports go to several, which then form one domain of the lowest mesh.
Count switchesOfDomain(const FabricModel& fabric, std::size_t cut, const DomainRun& run);

/// The bandwidth, in links, with which a domain of a mesh can send to `targets` others. Adaptive routing adds detours
/// through a third domain (Valiant; UGAL): at full rate through an idle one, and at half rate through a busy one, whose
/// own detours need the same links.
double meshLinks(const Cut& cut, Count active, Count targets, Routing routing);

/// The load of the busiest link between two neighbours, when each domain sends one unit in all, evenly to the others.
double uniformLinkLoad(const Cut& cut, Count active, Routing routing);

/// The load of the busiest link when each domain sends one unit to the domain `distance` further on.
double shiftLinkLoad(const Cut& cut, Count active, double distance, Routing routing);

/// Under that even traffic, the load of the link that has `behind` of the domains on one side, over the busiest's.
double shareOfBusiest(const Cut& cut, Count active, Count behind);

/// How many links of one whole ring, line or mesh, each direction counted, are about as busy as the busiest.
double busiestLinksOfRow(const Cut& cut);

/// Of two transfers that cross the busiest link, the chance that both would come from the same domain.
double ownRowShare(const Cut& cut);

/// How many of its own links a node can drive at once in rings that cover the level.
double ringLinks(const Cut& cut, Count active);

/// The mean and the greatest number of links crossed between two different domains.
double meanDistance(const Cut& cut, Count active);
Count longestDistance(const Cut& cut, Count active);

/// How often a path to a random place beyond this level changes domain within it. Where only some domains have a link
/// that leads there, it may do so on the way out and on the way in. Routing uses all those links, and not only the
/// nearest, as a shortest path does.
double transitCrossings(const Cut& cut);
double shortestTransitCrossings(const Cut& cut);

/// The links between neighbours that a split into two halves must cut, in one ring, line or mesh.
double linksAcrossMiddle(const Cut& cut);

} // namespace scalewright
