#pragma once

#include "models/fabric/collectives/SpreadGroup.h"

namespace scalewright {

/// How a group crosses a shaped cut.
struct ShapedCrossing {
    std::size_t index = 0;
    const Cut& cut;
    /// Its largest domains, the job's ranks in one, and how many of them the job lies in.
    const DomainRun& run;
    Count ranks = 1;
    Count domains = 1;
    /// Those of one ring, line or mesh that take part.
    Count active = 2;
    /// How often a path to a random member changes domain here, and how often that is to end among its peers.
    double crossings = 0;
    double sideways = 0;
    /// The domains from one member to the next.
    double distance = 1;
    /// Whether each member has the same place in its own ring, line or mesh.
    bool keepsItsPlace = false;

    /// The rate between two neighbours that have no fault.
    BytesPerSecond soundRate() const { return run.egress / cut.usableShare; }
};

/// Adds the loads and the distances of the shaped cuts, from `first` to the last.
void crossShapedCuts(SpreadGroup& spread, std::size_t first);

} // namespace scalewright
