#pragma once

#include "models/design/workload/Workload.h"
#include "models/fabric/FabricModel.h"
#include "models/workload/Job.h"

#include <optional>
#include <vector>

namespace scalewright {

/// What holds one phase back, were it to run alone.
struct PhaseWait {
    enum class On { Gpus, Latency, ScaleUp, Network, Storage, Nothing };

    On on = On::Gpus;
    /// For the network, and for a transformer's traffic: the bundles of the busiest cut, or of all a direct network's
    /// that are as busy. None if it is a node's own limit.
    std::vector<std::size_t> bundles;
};

/// How busy a workload keeps the links, each as the share of a step in which the busiest link of its kind runs at full
/// rate.
struct LinkLoads {
    /// The job that they are of.
    Count ranks = 0;
    Seconds step;
    /// Parallel to the cluster's bundles.
    std::vector<double> bundles;
    double scaleUp = 0;
    /// The busiest bundle; of equals, the one nearest the nodes. Empty if none carries anything.
    std::optional<std::size_t> bottleneck;
    /// Parallel to the workload's phases.
    std::vector<PhaseWait> waits;
};

/// The workload must have passed checkWorkload.
LinkLoads loadLinks(const Job& job, const FabricModel& fabric, Count ranks);

} // namespace scalewright
