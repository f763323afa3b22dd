#pragma once

#include "models/demand/Need.h"
#include "models/design/workload/DailyProfile.h"
#include "models/fabric/ClusterSizes.h"

#include <cmath>
#include <memory>

namespace scalewright {

/// What work takes of a cluster at one moment.
struct ResourceUse {
    double gpus = 0;
    Bytes memory;
    /// Mean rates: out through the nodes' NICs, and to and from the storage.
    BytesPerSecond fabric;
    BytesPerSecond storage;

    /// Adds so many of the other.
    void add(const ResourceUse& other, double times) {
        gpus += other.gpus * times;
        memory += other.memory * times;
        fabric += other.fabric * times;
        storage += other.storage * times;
    }

    /// Keeps the larger of each resource, taken separately.
    void raiseTo(const ResourceUse& other) {
        gpus = std::max(gpus, other.gpus);
        memory = std::max(memory, other.memory);
        fabric = std::max(fabric, other.fabric);
        storage = std::max(storage, other.storage);
    }
};

/// What one entry of the demand asks of one option: the need of a unit of it, and how it shares a cluster.
struct EntryNeed {
    /// It has no GPUs if the entry cannot run.
    Need need{.stepShare = 0};
    /// The fewest GPUs on which a job runs, if it may take fewer than its size. Zero if it may not.
    Count leastGpus = 0;
    /// The spares that a job holds on top of its own GPUs.
    Count standbyGpus = 0;
    /// For a service, its GPUs in each hour of the day. For a job, its workload's daily profile.
    ByHour<double> byHour{};
    /// Whether its jobs may be moved to another hour of the day.
    bool canWait = false;
    ResourceUse perGpu{1};
    /// A stream that keeps L GPUs busy needs L + headroom × √L to start its jobs within its longest wait.
    double headroom = 0;
    /// Set for a service whose prefill pool has nodes of another type. Its GPUs are among those of the need.
    std::shared_ptr<const SizedCluster> prefillCluster;
    /// The measured factor on the read rate of the whole storage.
    double storageFactor = 1;

    bool runs() const { return need.gpus > 0; }
    /// Its own, or those of the fleet that it grows to, if the hardware holds that.
    Count grownGpus() const {
        const bool grows = need.fleet && need.fleet->heldLoad > 1;
        return grows ? std::max<Count>(need.gpus, std::llround(need.fleet->gpusAt(need.fleet->heldLoad))) : need.gpus;
    }
    /// Those of them that are of the drawn type.
    Count drawnGpus() const { return grownGpus() - (prefillCluster ? prefillCluster->compiled.fabric->gpus() : 0); }
    Count heldGpus() const { return need.gpus + standbyGpus; }
};

} // namespace scalewright
