#pragma once

#include "models/diagnosis/findings/StoredResult.h"

namespace scalewright {

/// The largest job that stays inside one level of a cluster, in the sweep's own unit.
struct SweepBoundary {
    double size = 0;
    /// Whether the level is a node. If not, it is a tier of switches.
    bool isOfNode = false;
};

/// "64 GPUs" or "8 nodes".
std::string sweepSizeText(bool countsNodes, Count size);

/// Finds slowdowns, superlinear points, uneven repeats, and sudden falls of efficiency: a bend where the job leaves one
/// node, and a stair elsewhere. A sweep whose times are impossible gets only that finding.
std::vector<Finding> sweepFindings(const ScalingSweep& sweep, std::span<const SweepBoundary> boundaries,
                                   const ReviewRules& rules, const CalibrationConstants& constants);

/// Fills in the title, the test, the fit, the figures and the findings, from the measurement alone.
void describeSweep(StoredResult& result, const ReviewRules& rules, const CalibrationConstants& constants);

} // namespace scalewright
