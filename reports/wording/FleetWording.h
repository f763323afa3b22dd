#pragma once

#include "models/workload/serving/FleetOutlook.h"

namespace scalewright {

/// "40 replicas of 2 GPUs".
std::string fleetText(const FleetSize& size);
/// "p99".
std::string percentileText(double share);
/// "with a node down"; empty if none is.
std::string nodesDownText(Count nodesDown);
/// "14:00".
std::string hourText(std::size_t hourOfDay);

} // namespace scalewright
