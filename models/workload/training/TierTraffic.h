#pragma once

#include "models/workload/training/TrainingStep.h"

#include <array>
#include <vector>

namespace scalewright {

inline constexpr std::array trafficActivities{Activity::TensorTraffic, Activity::ContextTraffic,
                                              Activity::ExpertTraffic, Activity::PipelineTraffic,
                                              Activity::DataTraffic};

/// The payload that all GPUs together send over one tier in a step.
struct TierBytes {
    /// Parallel to trafficActivities.
    std::array<Bytes, trafficActivities.size()> byKind{};

    Bytes total() const;
};

struct TierTraffic {
    /// What goes from one GPU to another of its scale-up domain.
    TierBytes scaleUp;
    /// For each of the fabric's cuts, the bytes that leave its domains, counted once however many links they then
    /// cross. The first is what passes the NICs.
    std::vector<TierBytes> cuts;
};

/// Gathers, scatters and reductions are counted as rings, whichever algorithm is fastest. `fabric` is the one that the
/// step was timed on.
TierTraffic trafficByTier(const TrainingDetail& training, const FabricModel& fabric);

} // namespace scalewright
