#include "models/design/workload/Collective.h"

#include <algorithm>

namespace scalewright {

std::optional<Collective> collectiveNamed(std::string_view name) {
    const auto* found = std::ranges::find(collectiveNames, name);
    if (found == collectiveNames.end()) {
        return std::nullopt;
    }
    return static_cast<Collective>(found - collectiveNames.begin());
}

double busFactor(Collective collective, Count ranks) {
    const double remoteShare = real(ranks - 1) / real(ranks);
    switch (collective) {
    case Collective::AllReduce:
        return 2 * remoteShare;
    case Collective::Broadcast:
    case Collective::Reduce:
    case Collective::SendRecv:
    case Collective::Hypercube:
        return 1;
    default:
        return remoteShare;
    }
}

} // namespace scalewright
