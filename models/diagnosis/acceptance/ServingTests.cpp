#include "models/diagnosis/acceptance/ServingTests.h"

#include "models/core/QuantityText.h"
#include "models/demand/service/ServiceNeed.h"
#include "models/diagnosis/acceptance/Checklist.h"
#include "models/diagnosis/acceptance/LoadProof.h"
#include "models/workload/serving/QueryCount.h"

#include <fmt/ranges.h>

#include <cmath>

namespace scalewright {
namespace {

std::string targetsText(const Service& service) {
    const ByLatency<std::string_view> names{{"to the first token", "for each later token", "to the end"}};
    std::vector<std::string> targets;
    for (const Latency latency : allLatencies) {
        if (const Seconds target = targetOf(service, latency); target.value > 0) {
            targets.push_back(fmt::format("{} {}", text(target), names[latency]));
        }
    }
    return fmt::format("A {} of at most {}", percentileText(service.percentile), fmt::join(targets, ", and "));
}

/// `stem` names the file that it leaves, and may hold a variable of the shell.
std::string loadCommand(const ServiceResult& serving, Count queries, std::string_view stem) {
    const Service& service = serving.service;
    if (!service.isLanguage()) {
        // LoadGen reads the latency as a whole number of milliseconds.
        return fmt::format(
            "printf '*.Server.%s\\n' 'target_qps = {:g}' 'target_latency = {:.0f}' "
            "'target_latency_percentile = {:g}' 'min_query_count = {}' > user.conf && LOADGEN_HARNESS && "
            "cp mlperf_log_summary.txt {}.txt",
            testedRate(serving), std::ceil(service.wholeRequest / millisecond - 1e-6), 100 * service.percentile,
            queries, stem);
    }
    // Unless it is told otherwise, vLLM ends each answer of a custom dataset at 256 tokens.
    return fmt::format(
        "vllm bench serve --base-url URL --model MODEL --dataset-name custom --dataset-path PROMPTS.jsonl "
        "--custom-output-len {} {} --num-prompts {} --percentile-metrics ttft,tpot,e2el "
        "--metric-percentiles {:g} --save-result --result-filename {}.json",
        service.output.longest,
        service.load.arrivals == Arrivals::ClosedLoop
            ? fmt::format("--max-concurrency {}", service.load.clients)
            : fmt::format("--request-rate {:g}", service.load.requestsPerSecond),
        queries, 100 * service.percentile, stem);
}

} // namespace

void planServingTests(std::vector<PlannedTest>& tests, const ServiceResult& serving) {
    const Service& service = serving.service;
    const Count queries = queriesToProve(service.percentile);
    const Count replicas = std::max<Count>(1, serving.fleet->degraded.replicas);
    const bool hasOwnPattern = service.load.arrivals == Arrivals::Bursty || service.load.arrivals == Arrivals::Recorded;
    tests.push_back({4, "The model's quality, in the precision that is served",
                     "EVALUATION --model MODEL > quality.log",
                     fmt::format("At least {} of the unquantised model's score, with the settings of the latency test",
                                 percentText(service.quality))});
    tests.push_back(
        {4,
         fmt::format("The peak load on {}, with real requests{}", counted(replicas, "replica"),
                     service.isLanguage() ? fmt::format("; enter {} as the result's ranks",
                                                        countText(replicas * serving.size().shape.gpus()))
                                          : ""),
         loadCommand(serving, queries, "load"),
         fmt::format("{}, over {} requests{}", targetsText(service), countText(queries),
                     hasOwnPattern ? "; then the same with the real pattern of arrivals, which this command lacks"
                                   : "")});
    tests.push_back(
        {5, "The same load, three times",
         fmt::format("for r in $(seq {}); do {}; done", fewestOfSweep, loadCommand(serving, queries, "load-$r")),
         "The same targets in every run"});
}

} // namespace scalewright
