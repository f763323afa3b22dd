#pragma once

#include "models/calibration/sweeps/SweepFit.h"
#include "models/demand/sweep/SweepResult.h"

namespace scalewright {

/// The run times of a batch job at any size, from fits to a sweep.
class MeasuredBatch {
public:
    /// Requires a strong-scaling sweep of whole runs, with its sizes in GPUs.
    MeasuredBatch(const ScalingSweep& runs, const CalibrationConstants& constants);

    SweptSize at(Count gpus) const;

    /// The same as a rung, on which a step is the whole run. The fit's terms split it into compute and serial time.
    Rung rungOf(const SweptSize& size, const DecisionRules& rules) const;

    /// Ascending.
    std::vector<Count> measuredSizes() const;

    /// The fewest runs at any measured size.
    Count repeats() const { return std::ranges::min(m_typical.sizes(), {}, &SweepSize::repeats).repeats; }

    std::vector<DerivationLine> derivationOf(const SweptSize& size) const;

private:
    SweepFit m_typical;
    SweepFit m_slowest;
};

} // namespace scalewright
