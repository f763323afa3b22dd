#pragma once

#include "models/decision/risk/Scenario.h"

namespace scalewright {

/// What an option would do with more, or less, of something.
struct ResourceChanges {
    /// The largest saving first. A resource that changes nothing is left out, and so are GPUs that are rented.
    std::vector<DoubledResource> doublings;
    std::optional<HalfCapacity> half;
};

/// Requires an option that can run. A service has none, since its size follows its load; nor has a shared cluster.
ResourceChanges changeResources(const Scenario& scenario, std::size_t option);

} // namespace scalewright
