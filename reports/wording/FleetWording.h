#pragma once

#include "models/demand/service/ServiceResult.h"

namespace scalewright {

/// "40 replicas of 2 GPUs".
std::string fleetText(const FleetSize& size);
/// "p99".
std::string percentileText(double share);
/// "with a node down"; empty if none is.
std::string nodesDownText(Count nodesDown);
/// "A million tokens", or "A million requests".
std::string millionLabel(const Service& service);
/// "100 requests/s", or "64 clients": the service's peak times `load`.
std::string loadText(const Service& service, double load = 1);
/// "First token".
std::string_view titleOf(Latency latency);
/// "14:00".
std::string hourText(std::size_t hourOfDay);

} // namespace scalewright
