#pragma once

#include "models/fabric/routing/Egress.h"

namespace scalewright {

// Where the faults of a shaped cut lie, in the terms in which a job's place is known.

/// For a direct network: makes each end, a vertex, its slot in the group that the stage joins.
std::vector<PairFault> betweenSlots(std::vector<PairFault> faults, const WiredCluster& wired, const Stage& stage);

/// For switches: makes each end, a vertex, the index among the working nodes of its domain's first.
std::vector<PairFault> betweenNodes(std::vector<PairFault> faults, const Domains& domains,
                                    const std::vector<Vertex>& working);

/// Makes those indices places in the packed order.
void placeFaults(Cut& cut, const std::vector<Vertex>& order);

/// A job takes the nodes from the first on, so the first few faults of each severity stand for the rest. If there are
/// more, every pair is taken to be as slow as the cut's egress says, and only those that are slower still count.
void keepFirstFaults(Cut& cut);

/// The slots of the first working node's group that do not work, up to the last that does.
std::vector<Count> slotsMissingFrom(const std::vector<Vertex>& working, const WiredCluster& wired);

} // namespace scalewright
