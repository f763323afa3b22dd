#pragma once

#include "models/decision/Assessment.h"

namespace scalewright {

/// Models a measured run on a design's cluster. Where the run does not say what it was, the curve is of an all_reduce
/// or of the whole drawn cluster, and the two are not scored against each other.
RunComparison compare(const CollectiveRun& run, ClusterSizes& sizes, const Option& option, const Profile& profile);

} // namespace scalewright
