#pragma once

#include "models/fabric/FabricMetrics.h"

#include <nlohmann/json.hpp>

namespace scalewright {

inline nlohmann::ordered_json metricsJson(const FabricMetrics& metrics) {
    return {{"diameter_hops", metrics.diameter},
            {"mean_hops", metrics.meanHops},
            {"injection_gbs", metrics.injection / gigabytePerSecond},
            {"bisection_gbs", metrics.bisection / gigabytePerSecond},
            {"oversubscription", metrics.oversubscription}};
}

} // namespace scalewright
