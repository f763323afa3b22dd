#pragma once

#include "models/evidence/Results.h"
#include "models/evidence/input/JsonInput.h"

#include <string_view>

// The metrics of genai-perf and AIPerf, by their folded names, which are the same in every format of theirs.
namespace scalewright {

bool isGenaiMetric(std::string_view name);

/// Records one statistic of a metric, such as its avg or p99. Returns false for a mean latency with no unit of time.
bool addGenaiMetric(ServingResult& result, std::string_view name, std::string_view unit, std::string_view statistic,
                    std::optional<double> amount);

/// Takes the model, the concurrency, the errors and the cancellation from a JSON export.
void addGenaiCircumstances(ServingResult& result, const Json& document);

} // namespace scalewright
