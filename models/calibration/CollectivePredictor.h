#pragma once

#include "models/calibration/Score.h"
#include "models/calibration/runs/CaseFabrics.h"
#include "models/calibration/runs/CollectiveCases.h"
#include "models/fabric/collectives/CollectiveTime.h"

#include <span>
#include <vector>

namespace scalewright {

struct CollectivePrediction {
    CollectiveTime time;
    TimeRange range;
    bool isExtrapolated = false;
};

/// Times each case on its own drawn system.
class CollectivePredictor {
public:
    /// Fails, naming the line, if a case cannot be read, names an unknown part or cannot be built.
    static Result<CollectivePredictor> make(const TextTable& table, const Library& library);

    std::span<const CollectiveCase> cases() const { return m_cases; }
    const Design& design() const { return m_fabrics.design(); }

    /// One prediction for each case. `constants` is design(), or a copy with other constants.
    std::vector<CollectivePrediction> predict(const Design& constants) const;

    /// Like predict(), with the links corrected by the cases that have a measurement.
    std::vector<CollectivePrediction> predictCalibrated() const;

private:
    CollectivePredictor(std::vector<CollectiveCase> cases, const Library& library)
        : m_cases(std::move(cases)), m_fabrics(library) {}

    std::vector<CollectiveCase> m_cases;
    CaseFabrics m_fabrics;
    /// For each case, its system's index.
    std::vector<std::size_t> m_systemOf;
};

/// Scores the cases of at least this size that have a measurement.
Score scoreOf(std::span<const CollectiveCase> cases, std::span<const CollectivePrediction> predictions,
              Bytes from = {});

/// From this size up, bandwidth rather than latency sets the time of a published run.
inline constexpr Bytes largeMessage = 256 * mebibyte;

} // namespace scalewright
