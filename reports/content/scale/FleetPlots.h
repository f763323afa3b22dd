#pragma once

#include "models/demand/service/ServiceResult.h"
#include "reports/drawing/Plot.h"

namespace scalewright {

// Each latency that has a target is drawn as a share of that target, with its confidence interval.

Plot latencyByReplicasPlot(const ServiceResult& serving);
Plot latencyByLoadPlot(const ServiceResult& serving);

} // namespace scalewright
