#include "models/diagnosis/acceptance/ServingTests.h"

#include "models/diagnosis/acceptance/LoadProof.h"
#include "models/workload/serving/FleetLatency.h"
#include "models/workload/serving/QueryCount.h"

#include <fmt/format.h>

#include <cmath>

namespace scalewright {
namespace {

/// `stem` names the file that the command writes, and may hold a variable of the shell.
std::string loadCommand(const ServiceResult& serving, Count queries, std::string_view stem) {
    const Service& service = serving.heldService();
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
        std::llround(CutLogNormal(service.output).longest),
        service.load.arrivals == Arrivals::ClosedLoop
            ? fmt::format("--max-concurrency {}", service.load.clients)
            : fmt::format("--request-rate {:g}", service.load.requestsPerSecond),
        queries, 100 * service.percentile, stem);
}

planned::PeakLoad peakLoadTest(const ServiceResult& serving, Count queries) {
    const Service& service = serving.service;
    const FleetSize& size = serving.heldSize();
    ReplicaCounts replicas = addedCounts(size.replicas, size.lost, -1);
    std::ranges::for_each(replicas, [](Count& count) { count = std::max<Count>(1, count); });
    planned::PeakLoad load{.replicas = replicas,
                           .percentile = service.percentile,
                           .requests = queries,
                           .hasOwnPattern = service.load.arrivals == Arrivals::Bursty ||
                                            service.load.arrivals == Arrivals::Recorded};
    if (service.isLanguage()) {
        load.gpus = footprintOf(size.pools, replicas).gpus;
    }
    for (const Latency latency : allLatencies) {
        load.targets[latency] = targetOf(service, latency);
    }
    return load;
}

} // namespace

std::vector<PlannedTest> planServingTests(const ServiceResult& serving, const QualityTarget& target, Count repeats) {
    const Count queries = queriesToProve(serving.service.percentile);
    return {{4, planned::ModelQuality{serving.service.quality, target}, "EVALUATION --model MODEL > quality.log"},
            {4, peakLoadTest(serving, queries), loadCommand(serving, queries, "load")},
            {5, planned::LoadRepeats{repeats},
             fmt::format("for r in $(seq {}); do {}; done", repeats, loadCommand(serving, queries, "load-$r"))}};
}

} // namespace scalewright
