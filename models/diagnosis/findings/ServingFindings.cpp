#include "models/diagnosis/findings/ServingFindings.h"

#include "models/core/QuantityText.h"
#include "models/evidence/Results.h"

#include <fmt/ranges.h>

#include <cmath>

namespace scalewright {
namespace {

void addLatency(StoredResult& result, const LatencySpread& spread, std::string_view of) {
    for (const double percent : {50.0, 99.0}) {
        if (const auto found = spread.percentiles.find(percent); found != spread.percentiles.end()) {
            result.add(kpi::latency, found->second.value, fmt::format("{}, p{}", of, percent));
        }
    }
}

bool servedNothing(const ServingResult& run) {
    return run.requests ? *run.requests == 0 : run.requestsPerSecond == 0.0 && !run.firstToken.mean;
}

/// Each is a clause.
std::vector<std::string> failuresOf(const ServingResult& run) {
    const auto number = [](double count) { return countText(std::llround(std::min(count, 1e18))); };
    const double failed = run.failedRequests.value_or(0);
    std::vector<std::string> failures;
    if (servedNothing(run)) {
        failures.push_back(failed > 0 ? fmt::format("all {} requests failed", number(failed)) : "no request succeeded");
    } else if (failed > 0) {
        failures.push_back(fmt::format("{} of {} requests failed", number(failed),
                                       run.requests ? number(failed + *run.requests) : "its"));
    }
    if (run.errors > 0) {
        failures.push_back(fmt::format("the load generator logged errors ({})", number(*run.errors)));
    }
    if (run.wasCancelled) {
        failures.emplace_back("the run was cancelled");
    }
    return failures;
}

void addServingFindings(StoredResult& result, const ServingResult& run) {
    if (const std::vector<std::string> failures = failuresOf(run); !failures.empty()) {
        result.findings.push_back(
            {FindingKind::FailedRun,
             capitalised(fmt::format("{}, so it is not a measurement of its load, and corrects nothing.",
                                     fmt::join(failures, ", and "))),
             "Read the server's log for the cause, and run it again to the end with no failed request."});
    }
    if (run.isValid == false) {
        result.findings.push_back({FindingKind::ValidationFailed,
                                   "The load generator calls the run invalid, so its throughput is no result.",
                                   "Run it for longer, or at a lower load, until it meets its latency bound."});
    } else if (!run.isValid && !run.scenario.empty()) {
        result.findings.push_back({FindingKind::Incomplete,
                                   "The summary stops before its verdict, so it corrects nothing.",
                                   "Import the whole of mlperf_log_summary.txt."});
    }
}

} // namespace

void describeServing(StoredResult& result, const ReviewRules& /*rules*/) {
    const ServingResult& run = result.source->servingResults[result.index];
    result.title = fmt::format("Serving{}{}{}", run.model.empty() ? "" : " " + run.model,
                               run.scenario.empty() ? "" : ", " + run.scenario,
                               run.concurrency ? fmt::format(", {} at once", *run.concurrency) : "");
    if (run.inputTokensPerRequest && run.outputTokensPerRequest) {
        // To two digits, since the lengths are drawn at random.
        const auto about = [](double tokens) { return std::stod(fmt::format("{:.2g}", tokens)); };
        result.workload = fmt::format("about {} tokens in and {} out", about(*run.inputTokensPerRequest),
                                      about(*run.outputTokensPerRequest));
    }
    addServingFindings(result, run);
    if (servedNothing(run)) {
        return;
    }
    if (run.outputTokensPerSecond) {
        result.add(kpi::tokenRate, *run.outputTokensPerSecond);
    }
    if (run.requestsPerSecond) {
        result.add(kpi::requestRate, *run.requestsPerSecond);
    }
    addLatency(result, run.firstToken, "to the first token");
    addLatency(result, run.perOutputToken, "of an output token");
    addLatency(result, run.betweenTokens, "between tokens");
    addLatency(result, run.wholeRequest, "of a request");
}

void describeLatencies(StoredResult& result, const ReviewRules& /*rules*/) {
    /// A percentile needs about this many samples beyond it.
    constexpr double fewestBeyond = 10;
    const LatencySamples& samples = result.source->latencies[result.index];
    const double count = real(std::ssize(samples.times));
    result.title = samples.name;
    for (const double percent : {50.0, 95.0, 99.0, 99.9}) {
        if (percent < 99.9 || count * (1 - percent / 100) >= fewestBeyond) {
            const auto rank = static_cast<std::size_t>(std::ceil(count * percent / 100 - 1e-9));
            result.add(kpi::latency, samples.times[rank - 1].value, fmt::format("at p{}", percent));
        }
    }
    if (count / 100 < fewestBeyond) {
        result.findings.push_back(
            {FindingKind::Incomplete,
             fmt::format("With {}, the p99 rests on too few to trust.", counted(std::ssize(samples.times), "sample")),
             "Take at least 1,000 samples."});
    }
}

} // namespace scalewright
