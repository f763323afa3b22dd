#pragma once

#include "models/diagnosis/findings/StoredResult.h"

namespace scalewright {

struct RatePoint {
    Bytes size;
    BytesPerSecond rate;
};

/// Dips, flat stretches and a collapse, among the sizes from 1 MiB. The points may be in any order, and those of one
/// size count as their median.
std::vector<Finding> shapeFindings(std::vector<RatePoint> points, const ReviewRules& rules);

/// Those of its shape, and whether it is corrupt or incomplete.
std::vector<Finding> findingsOf(const CollectiveRun& run, const ReviewRules& rules);

/// Such as "with NCCL_ALGO=Ring", if its settings took an algorithm or a protocol from it. Otherwise empty.
std::string forcedText(const CollectiveRun& run);

// Each fills in the title, the test, the figures and the findings, from the measurement alone.

void describeCollective(StoredResult& result, const ReviewRules& rules);
void describeTransfer(StoredResult& result, const ReviewRules& rules);

} // namespace scalewright
