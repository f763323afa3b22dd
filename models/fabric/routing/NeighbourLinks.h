#pragma once

#include "models/fabric/routing/Egress.h"

namespace scalewright {

/// The links between two neighbouring domains of a shaped stage.
struct NeighbourLinks {
    BytesPerSecond rate;
    Count links = 0;
    /// As it would be without faults.
    BytesPerSecond soundRate;
    /// That between two neighbouring members, without faults.
    BytesPerSecond memberRate;
    /// In no order. Their ends are vertices: the members if it is `byMember`, or else the domains' roots.
    std::vector<PairFault> faults;
};

/// Static routing goes at the pace of the slowest pair; adaptive routing evens them out.
NeighbourLinks neighbourLinks(const Domains& domains, const Stage& stage, Routing routing, bool byMember);

} // namespace scalewright
