#pragma once

#include "models/calibration/correct/CalibrationKey.h"
#include "models/calibration/serving/ServingCorrections.h"
#include "models/diagnosis/findings/StoredResult.h"

#include <map>

namespace scalewright {

class ReferenceSystem;

/// An imported serving result, as a run of one replica. It owns what the model needs.
struct MeasuredServing {
    /// Its index in the study.
    std::size_t result = 0;
    CalibrationKey calibrationKey;
    TransformerShape model;
    ServingPlan plan;
    ReplicaShape shape;
    EngineProfile engine;
    FabricModel fabric;
    RequestSize size;
    /// Zero means offline.
    double clients = 0;
    ServingMeans means;
    /// For one replica. Zero unless the load was open.
    double openRequestsPerSecond = 0;

    ServingSample sampleUnder(const Profile& profile) const {
        return {{model, plan, shape, engine, profile, fabric}, size, clients, means};
    }
};

/// Holds a serving result against the bench's service. Gives nothing, and a caveat, if it cannot be.
std::optional<MeasuredServing> judgeServing(StoredResult& result, std::size_t index, const ReferenceSystem& reference);

/// What the results of one model, engine and precision on one GPU make of the replica's times.
struct ServingCalibration {
    ServingCorrection correction;
    /// The typical log of modelled over measured that is left.
    double miss = 0;
    std::vector<MeasuredServing> runs;
};

class ServingFits {
public:
    ServingFits() = default;
    ServingFits(std::vector<MeasuredServing> runs, const Profile& profile);

    /// Null if no result is of this software and model.
    const ServingCalibration* find(const CalibrationKey& calibrationKey) const;

private:
    std::map<std::pair<std::string, std::string>, ServingCalibration> m_fits;
};

} // namespace scalewright
