#pragma once

#include "models/evidence/Results.h"
#include "models/evidence/input/Fields.h"

#include <optional>
#include <string_view>

namespace scalewright {

/// Records a latency under the name that load generators give it: mean, avg, median or p99, in any letter case.
/// Other statistics are dropped, and so is a zero, which they print when they have no sample.
inline void addStatistic(LatencySpread& spread, std::string_view name, std::optional<Seconds> time) {
    if (!time || time->value == 0) {
        return;
    }
    if (sameIgnoringCase(name, "mean") || sameIgnoringCase(name, "avg")) {
        spread.mean = time;
    } else if (sameIgnoringCase(name, "median")) {
        spread.percentiles[50] = *time;
    } else if (name.starts_with('p') || name.starts_with('P')) {
        if (const auto percent = parseAmount(name.substr(1)); percent && *percent <= 100) {
            spread.percentiles[*percent] = *time;
        }
    }
}

} // namespace scalewright
