#pragma once

#include "models/diagnosis/findings/StoredResult.h"

namespace scalewright {

/// Whether the run's settings ruled out an algorithm or a protocol that NCCL could have chosen.
bool hasForcedAlgorithm(const CollectiveRun& run);

// Each describe function fills in the title, the test, the figures and the findings, from the measurement alone.

void describeCollective(StoredResult& result, const ReviewRules& rules);
void describeTransfer(StoredResult& result, const ReviewRules& rules);

} // namespace scalewright
