#pragma once

#include "models/demand/Need.h"
#include "models/scaling/SharedDay.h"

namespace scalewright {

/// An option's cluster with all its tenants.
struct SharingResult {
    /// With each job in its own hour, and with the jobs that can wait held back.
    SharedDay asked;
    SharedDay queued;
    bool queues = false;
    Count gpusPerNode = 1;
    /// What the cluster has. Its fabric is the line rate of all its nodes.
    ResourceUse capacity;

    /// The day that the option is judged by.
    const SharedDay& judged() const { return queues ? queued : asked; }
};

/// The need of an option's own workload, with the concurrent peak of all that share its cluster.
Need withTenants(Need need, const SharingResult& sharing);

} // namespace scalewright
