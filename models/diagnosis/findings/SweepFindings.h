#pragma once

#include "models/diagnosis/findings/StoredResult.h"

namespace scalewright {

/// The largest job that stays inside one level of a cluster, in the sweep's own unit.
struct SweepBoundary {
    double size = 0;
    /// If not, it is that of a tier of switches.
    bool isOfNode = false;
};

/// "64 GPUs" or "8 nodes".
std::string sweepSizeText(const ScalingSweep& sweep, Count size);

/// Slowdowns, superlinear points, uneven repeats, and bends and stairs, which are put down to a boundary that they
/// cross. An impossible sweep has only that finding.
std::vector<Finding> sweepFindings(const ScalingSweep& sweep, std::span<const SweepBoundary> boundaries,
                                   const ReviewRules& rules);

/// Fills in the title, the test, the fit, the figures and the findings, from the measurement alone.
void describeSweep(StoredResult& result, const ReviewRules& rules, const CalibrationConstants& constants);

} // namespace scalewright
