#pragma once

#include "models/design/workload/DailyProfile.h"

#include <string>
#include <vector>

// Several workloads on one cluster, hour by hour.

namespace scalewright {

struct ResourceUse {
    Count gpus = 0;
    Bytes memory;
    /// The mean rates over the hour: out through the nodes' NICs, and to and from the storage.
    BytesPerSecond fabric;
    BytesPerSecond storage;

    /// Adds so many of the other.
    void add(const ResourceUse& other, Count times = 1);
};

/// The peak of each resource, taken separately.
ResourceUse mostOf(const ByHour<ResourceUse>& hours);

struct TenantDay {
    std::string name;
    bool isService = false;
    /// The GPUs of one of its jobs or replicas, and how many of those it runs in each hour.
    Count unitGpus = 1;
    ByHour<Count> units{};
    ByHour<ResourceUse> hours;
    /// What one job takes, if its jobs can wait.
    std::optional<ResourceUse> waitingJob;
};

struct SharedDay {
    std::vector<TenantDay> tenants;
    ByHour<ResourceUse> hours;
    /// The peak of each resource, taken separately, and the first hour in which the most GPUs are used.
    ResourceUse peak;
    std::size_t busiestHour = 0;
    /// Jobs and replicas are taken to pack without gaps.
    Count nodes = 0;
    /// The share of the waiting jobs' GPU-hours that run later than they would have.
    double delayedShare = 0;
};

SharedDay sharedDay(std::vector<TenantDay> tenants, Count gpusPerNode);

/// The same work on the fewest nodes. A job that can wait runs in its own hour if there is room, and otherwise in the
/// next hour that has room, wrapping round midnight. It is taken to pause and resume at no cost.
SharedDay withQueueing(const SharedDay& asked, Count gpusPerNode);

/// What separate clusters would need: the sum of the tenants' own peaks.
ResourceUse sumOfPeaks(const SharedDay& shared);

} // namespace scalewright
