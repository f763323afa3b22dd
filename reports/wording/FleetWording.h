#pragma once

#include "models/demand/service/ServiceResult.h"

namespace scalewright {

/// "40 replicas of 2 GPUs", or "6 prefill replicas of 4 GPUs and 2 decode replicas of 32".
std::string fleetText(const Pools& pools, const ReplicaCounts& replicas);
std::string fleetText(const FleetSize& size);
/// "40 replicas", or "6 prefill and 2 decode replicas".
std::string replicasText(const ReplicaCounts& replicas);
/// "TP 8 × PP 2", or "EP 32".
std::string shapeText(ReplicaShape shape);
/// "TP 8", or "prefill at EP 4, decode at EP 32".
std::string poolsText(const Pools& pools);
/// "Prefill".
std::string_view titleOf(PoolRole role);
/// "p99".
std::string percentileText(double share);
/// "with a node down"; empty if none is.
std::string nodesDownText(Count nodesDown);
/// "A million tokens", or "A million requests".
std::string millionLabel(const Service& service);
/// "100 requests/s", or "64 clients": the service's peak times `load`.
std::string loadText(const Service& service, double load = 1);
/// " at the start" if the service's load grows, and otherwise empty.
std::string_view atTheStartText(const ServiceResult& serving);
/// "The load grows to 124 requests/s, which takes 88 GPUs." Empty if it does not grow.
std::string grownFleetSentence(const ServiceResult& serving);
/// The load that acceptance tests: "60 requests/s", or "the final load of 124 requests/s".
std::string testedLoadText(const ServiceResult& serving);
/// "TTFT".
std::string_view titleOf(Latency latency);
/// "14:00".
std::string hourText(std::size_t hourOfDay);

} // namespace scalewright
