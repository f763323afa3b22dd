#include "reports/json/ServingJson.h"

#include "models/core/Text.h"
#include "models/workload/serving/QueryCount.h"
#include "reports/wording/FleetWording.h"

#include <nlohmann/json.hpp>

namespace scalewright {
namespace {

using FleetJson = nlohmann::ordered_json;

/// Of the pool that generates.
FleetJson countOrNull(const std::optional<ReplicaCounts>& replicas, Count added = 0) {
    return replicas ? FleetJson(replicas->back() + added) : FleetJson();
}

FleetJson poolJson(const Pool& pool) {
    return {{"role", lowered(titleOf(pool.role))},
            {"tensor", pool.shape.tensor},
            {"expert", pool.shape.expert},
            {"pipeline", pool.shape.pipeline}};
}

FleetJson poolsWithMemoryJson(const FleetOutlook& fleet) {
    FleetJson pools = poolsJson(fleet.size);
    for (std::size_t index = 0; index < fleet.memory.size(); ++index) {
        pools[index]["weights_gib"] = fleet.memory[index].weights / gibibyte;
        pools[index]["cache_tokens"] = fleet.memory[index].cacheTokens;
        pools[index]["redundant_experts"] = fleet.memory[index].redundantExperts;
    }
    return pools;
}

/// The keys that only a language service has.
FleetJson languageJson(const ServiceResult& serving, Money aYear) {
    const FleetOutlook& fleet = *serving.fleet;
    FleetJson json{{"mean_input_tokens", fleet.request.promptTokens},
                   {"mean_output_tokens", fleet.request.outputTokens},
                   {"frontier", FleetJson::array()},
                   {"api", nullptr}};
    for (const FrontierPoint& point : fleet.frontier) {
        FleetJson pools = FleetJson::array();
        std::ranges::transform(point.pools, std::back_inserter(pools), poolJson);
        json["frontier"].push_back({{"tokens_per_s_per_user", point.perUser},
                                    {"tokens_per_s_per_gpu", point.perGpu},
                                    {"batch", point.batch},
                                    {"pools", pools}});
    }
    if (const auto api = compareWithApi(serving, aYear)) {
        json["api"] = {{"cost_per_million_tokens", api->perMillion.value},
                       {"break_even_load", peakLoadOf(serving.service) * api->breakEvenLoad},
                       {"within_targets", api->isWithinReach}};
    }
    return json;
}

FleetJson estimateJson(const LatencyEstimate& estimate) {
    return {{"value", estimate.value / millisecond},
            {"low", estimate.low / millisecond},
            {"high", estimate.high / millisecond}};
}

FleetJson fleetLatencyJson(const FleetLatency& fleet) {
    constexpr std::array percentileKeys{"p50", "p95", "p99", "p99_9"};
    const ByLatency<const char*> latencyKeys{{"ttft_ms", "itl_ms", "e2e_ms"}};
    FleetJson json{{"replicas", std::max<Count>(0, fleet.replicas.back())},
                   {"load", fleet.load},
                   {"utilisation", fleet.utilisation},
                   {"overloaded", fleet.isOverloaded},
                   {"passes", fleet.passes()},
                   {"requests_per_s", fleet.requestsPerSecond},
                   {"output_tokens_per_s", fleet.outputTokensPerSecond},
                   {"preemptions", fleet.preemptions}};
    for (const Latency latency : allLatencies) {
        FleetJson& entry = json[latencyKeys[latency]];
        if (const LatencyFigures& figures = fleet.latencies[latency]; figures.mean.value.value > 0) {
            entry = {{"mean", estimateJson(figures.mean)}, {"at_target", estimateJson(figures.held)}};
            for (std::size_t index = 0; index < percentileKeys.size(); ++index) {
                entry[percentileKeys.at(index)] = estimateJson(figures.percentiles.at(index));
            }
        }
    }
    return json;
}

FleetJson curveJson(const std::vector<FleetLatency>& curve) {
    FleetJson points = FleetJson::array();
    std::ranges::transform(curve, std::back_inserter(points), fleetLatencyJson);
    return points;
}

} // namespace

FleetJson poolsJson(const FleetSize& size) {
    FleetJson pools = FleetJson::array();
    for (std::size_t index = 0; index < size.pools.size(); ++index) {
        FleetJson& pool = pools.emplace_back(poolJson(size.pools[index]));
        pool["replicas"] = size.replicas[index];
        pool["replicas_at_peak"] = size.atPeak ? FleetJson((*size.atPeak)[index]) : FleetJson();
        pool["gpus"] = size.replicas[index] * size.pools[index].shape.gpus();
    }
    return pools;
}

FleetJson servingJson(const ServiceResult& serving, Money aYear) {
    const FleetOutlook& fleet = *serving.fleet;
    const FleetSize& size = fleet.size;
    FleetJson shapes = FleetJson::array();
    for (const ShapeTrial& trial : size.trials) {
        FleetJson& shape = shapes.emplace_back(poolJson(trial.pool));
        shape["fits"] = trial.fits;
        shape["replicas"] = trial.replicas ? FleetJson(*trial.replicas) : FleetJson();
        shape["simulated"] = trial.isSimulated;
    }
    FleetJson json{{"replicas", size.replicas.back()},
                   {"tensor", size.shape().tensor},
                   {"expert", size.shape().expert},
                   {"pools", poolsWithMemoryJson(fleet)},
                   {"gpus", size.gpus()},
                   {"nodes", size.nodes()},
                   {"final_load", peakLoadOf(serving.grown ? serving.grown->service : serving.service)},
                   {"final_gpus", (serving.grown ? serving.grown->size : size).gpus()},
                   {"replicas_by_throughput", size.byThroughput.back()},
                   {"replicas_at_peak", countOrNull(size.atPeak)},
                   {"replicas_with_nodes_down",
                    {{"value", countOrNull(size.atPeak, size.lost.back())},
                     {"low", countOrNull(fleet.atPeakIfFast, size.lost.back())},
                     {"high", countOrNull(fleet.atPeakIfSlow, size.lost.back())}}},
                   {"more_replicas_help", size.atPeak.has_value()},
                   {serving.service.isLanguage() ? "cost_per_million_tokens" : "cost_per_million_requests",
                    costPerMillionOf(serving, aYear).value},
                   {"offline_requests_per_s", fleet.offlineRequestsPerSecond},
                   {"requests_per_s_within_targets", fleet.withinTargets.utilisation * fleet.offlineRequestsPerSecond},
                   {"queries_to_prove", queriesToProve(serving.service.percentile)},
                   {"calibration",
                    {{"runs", serving.measuredRuns},
                     {"prefill", serving.correction.prefill},
                     {"decode", serving.correction.decode}}},
                   {"at_peak", fleetLatencyJson(fleet.whole)},
                   {"with_nodes_down", fleetLatencyJson(fleet.degraded)},
                   {"shapes", shapes},
                   {"by_replicas", curveJson(fleet.byReplicas)},
                   {"by_load", curveJson(fleet.byLoad)}};
    if (serving.service.isLanguage()) {
        json.update(languageJson(serving, aYear));
    }
    return json;
}

} // namespace scalewright
