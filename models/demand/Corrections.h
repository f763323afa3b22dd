#pragma once

#include "models/core/Result.h"
#include "models/design/Correction.h"
#include "models/evidence/Results.h"
#include "models/workload/serving/replica/ReplicaModel.h"

#include <optional>

namespace scalewright {

/// What serving benchmarks of the same model, engine and GPU make of a replica's times.
struct MeasuredReplica {
    ServingCorrection correction;
    /// The typical log of modelled over measured time that is left.
    double miss = 0;
    Count runs = 0;
};

/// The imported run times that stand in for a workload's phases.
struct MeasuredSweep {
    ScalingSweep runs;
    /// Whether they were measured on other nodes, or another network, than the deployment has.
    bool isOfOtherParts = false;
};

/// All that the imported results say about one deployment: one workload on one option. It is passed beside the design.
struct Corrections {
    Correction step;
    /// Empty if no benchmark is of this service.
    std::optional<MeasuredReplica> replica;
    /// Read only if a sweep times the workload. An error message is a sentence.
    Result<MeasuredSweep> sweep;
};

} // namespace scalewright
