#pragma once

#include "models/core/Result.h"
#include "models/design/cluster/Cluster.h"

#include <cstdint>
#include <vector>

namespace scalewright {

/// A member of a group, numbered across the whole cluster.
using Vertex = std::uint32_t;

/// Parallel cables between two members.
struct CableRun {
    Vertex from;
    Vertex to;
    std::uint32_t cables;
    /// The share of their speed that the cables carry. It is below 1 if they are degraded, and 0 if they or either end
    /// is down.
    float health = 1;

    bool operator==(const CableRun&) const = default;
};

/// Fails, saying why, if the bundle's wiring cannot be laid between its groups.
Result<> checkFit(const Bundle& bundle, const Group& from, const Group& to);

/// For spread, rails and blocks: how many `to` members each `from` member may pick among. Fails if they do not fit.
Result<Count> endsInReach(const Bundle& bundle, const Group& from, const Group& to);

/// Lays the cables of a bundle that fits its groups, in the order that they are numbered. The groups' members are
/// numbered from `firstFrom` and `firstTo`. A cable that would end in an empty slot is not laid.
std::vector<CableRun> layCables(const Bundle& bundle, const Group& from, const Group& to, Vertex firstFrom = 0,
                                Vertex firstTo = 0);

/// An upper bound on the number of runs that layCables would give, found without laying them.
double mostRunsOf(const Bundle& bundle, const Group& from, const Group& to);

} // namespace scalewright
