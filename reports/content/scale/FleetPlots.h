#pragma once

#include "models/demand/service/ServiceResult.h"
#include "reports/drawing/Plot.h"

// Each latency that has a target is drawn as a share of it, with its confidence interval.

namespace scalewright {

/// "First token".
std::string_view titleOf(Latency latency);

Plot latencyByReplicasPlot(const ServiceResult& serving);
Plot latencyByLoadPlot(const ServiceResult& serving);

/// "100 requests/s", or "64 clients": the service's peak times `load`.
std::string loadText(const Service& service, double load = 1);

} // namespace scalewright
