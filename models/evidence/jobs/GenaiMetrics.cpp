#include "models/evidence/jobs/GenaiMetrics.h"

#include "models/evidence/input/LogText.h"
#include "models/evidence/jobs/Statistics.h"

#include <nlohmann/json.hpp>

#include <array>
#include <utility>

namespace scalewright {
namespace {

/// The inter-token latency is a mean for each request.
constexpr std::array<std::pair<std::string_view, LatencySpread ServingResult::*>, 3> genaiLatencies{{
    {"timetofirsttoken", &ServingResult::firstToken},
    {"intertokenlatency", &ServingResult::perOutputToken},
    {"requestlatency", &ServingResult::wholeRequest},
}};

constexpr std::array<std::pair<std::string_view, std::optional<double> ServingResult::*>, 8> genaiAmounts{{
    {"requestthroughput", &ServingResult::requestsPerSecond},
    {"outputtokenthroughput", &ServingResult::outputTokensPerSecond},
    {"requestcount", &ServingResult::requests},
    {"errorrequestcount", &ServingResult::failedRequests},
    {"inputsequencelength", &ServingResult::inputTokensPerRequest},
    {"outputsequencelength", &ServingResult::outputTokensPerRequest},
    {"numinputtoken", &ServingResult::inputTokensPerRequest},
    {"numoutputtoken", &ServingResult::outputTokensPerRequest},
}};

std::optional<Seconds> timeUnitCalled(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, Seconds>, 5> units{
        {{"ns", nanosecond}, {"us", microsecond}, {"ms", millisecond}, {"s", Seconds(1)}, {"sec", Seconds(1)}}};
    for (const auto& [said, unit] : units) {
        if (said == name) {
            return unit;
        }
    }
    return std::nullopt;
}

} // namespace

bool isGenaiMetric(std::string_view name) {
    const auto isCalled = [&](const auto& entry) { return entry.first == name; };
    return std::ranges::any_of(genaiLatencies, isCalled) || std::ranges::any_of(genaiAmounts, isCalled);
}

bool addGenaiMetric(ServingResult& result, std::string_view name, std::string_view unit, std::string_view statistic,
                    std::optional<double> amount) {
    const bool isMean = sameIgnoringCase(statistic, "avg") || sameIgnoringCase(statistic, "value");
    for (const auto& [known, member] : genaiLatencies) {
        if (known == name) {
            const auto size = timeUnitCalled(unit);
            addStatistic(result.*member, statistic, size ? inUnitsOf(amount, *size) : std::nullopt);
            return size || !isMean;
        }
    }
    for (const auto& [known, member] : genaiAmounts) {
        if (known == name && isMean) {
            result.*member = amount;
        }
    }
    return true;
}

void addGenaiCircumstances(ServingResult& result, const Json& document) {
    const Json& config = memberOf(document, "input_config");
    // Where genai-perf, its older versions and AIPerf have them.
    for (const Json* load :
         {&memberOf(memberOf(config, "perf_analyzer"), "stimulus"), &config, &memberOf(config, "loadgen")}) {
        if (const auto concurrency = amountOf(memberOf(*load, "concurrency")); concurrency > 0) {
            keepFirst(result.concurrency, concurrency);
        }
    }
    for (const Json* names : {&memberOf(config, "model_names"), &memberOf(config, "model"),
                              &memberOf(memberOf(config, "endpoint"), "model_names")}) {
        if (names->is_array() && names->size() == 1) {
            result.model = textOf(names->front());
        }
    }
    double errors = 0;
    for (const Json& kind : memberOf(document, "error_summary")) {
        errors += amountOf(memberOf(kind, "count")).value_or(0);
    }
    if (errors > result.failedRequests.value_or(0)) {
        result.failedRequests = errors;
    }
    result.wasCancelled = textOf(memberOf(document, "was_cancelled")) == "true";
}

} // namespace scalewright
