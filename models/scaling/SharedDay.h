#pragma once

#include "models/design/workload/DailyProfile.h"

#include <string>
#include <vector>

// Several workloads on one cluster, hour by hour.

namespace scalewright {

struct ResourceUse {
    Count gpus = 0;
    Bytes memory;
    /// Means over the hour: out through the nodes' NICs, and to and from the storage.
    BytesPerSecond fabric;
    BytesPerSecond storage;

    /// Adds so many of the other.
    void add(const ResourceUse& other, Count times = 1);
};

/// Of each resource by itself.
ResourceUse mostOf(const ByHour<ResourceUse>& hours);

struct TenantDay {
    std::string name;
    bool isService = false;
    /// One of its jobs or replicas takes this many GPUs, and it runs so many of them.
    Count unitGpus = 1;
    ByHour<Count> units{};
    ByHour<ResourceUse> hours;
    /// What one job takes, if its jobs can wait.
    std::optional<ResourceUse> waitingJob;
};

struct SharedDay {
    std::vector<TenantDay> tenants;
    ByHour<ResourceUse> hours;
    /// Of each resource by itself; and the first hour with the most GPUs.
    ResourceUse peak;
    std::size_t busiestHour = 0;
    /// Jobs and replicas are taken to pack without gaps.
    Count nodes = 0;
    /// The share of the waiting jobs' GPU-hours that run later than they would have.
    double delayedShare = 0;
};

SharedDay sharedDay(std::vector<TenantDay> tenants, Count gpusPerNode);

/// The same work on the fewest nodes. A job that can wait runs in its own hour if there is room, and else in the next
/// that has some, round the clock. It is taken to stop and go on at no cost.
SharedDay withQueueing(const SharedDay& asked, Count gpusPerNode);

/// What separate clusters would need: the sum of the tenants' own peaks.
ResourceUse sumOfPeaks(const SharedDay& shared);

} // namespace scalewright
