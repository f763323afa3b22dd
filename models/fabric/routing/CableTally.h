#pragma once

#include "models/fabric/WiredCluster.h"

#include <algorithm>

namespace scalewright {

/// The working links between a domain and the rest, or between two domains.
struct CableTally {
    BytesPerSecond rated;
    BytesPerSecond actual;
    /// With those that are down.
    BytesPerSecond built;
    Count links = 0;
    Count slowLinks = 0;
    float leastHealth = 1;

    void add(const WiredBundle& bundle, const CableRun& run) {
        built += inBytes(bundle.speed) * run.cables;
        if (run.health > 0) {
            rated += inBytes(bundle.speed) * run.cables;
            actual += bundle.rateOf(run);
            links += run.cables;
            slowLinks += run.health < 1 ? run.cables : 0;
            leastHealth = std::min(leastHealth, run.health);
        }
    }

    BytesPerSecond usable(bool isSplitEvenly) const { return isSplitEvenly ? rated * leastHealth : actual; }
};

} // namespace scalewright
