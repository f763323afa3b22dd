#include "models/diagnosis/findings/ServingFindings.h"

#include "models/diagnosis/findings/FindingFacts.h"

#include <fmt/format.h>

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

void addServingFindings(StoredResult& result, const ServingResult& run) {
    if (servedNothing(run) || run.failedRequests > 0 || run.errors > 0 || run.wasCancelled) {
        result.findings.push_back(
            findingOf(found::ServingFailed{servedNothing(run), run.failedRequests.value_or(0), run.requests,
                                           run.errors.value_or(0), run.wasCancelled}));
    }
    if (run.isValid == false) {
        result.findings.push_back(findingOf(found::InvalidServingRun{}));
    } else if (!run.isValid && !run.scenario.empty()) {
        result.findings.push_back(findingOf(found::NoServingVerdict{}));
    }
}

} // namespace

void describeServing(StoredResult& result) {
    const auto& run = result.measured<ServingResult>();
    result.title = fmt::format("Serving{}{}{}", run.model.empty() ? "" : " " + run.model,
                               run.scenario.empty() ? "" : ", " + run.scenario,
                               run.concurrency ? fmt::format(", {} at once", *run.concurrency) : "");
    if (run.inputTokensPerRequest && run.outputTokensPerRequest) {
        // The lengths are random, so two runs of one workload agree to only about two digits.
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

void describeLatencies(StoredResult& result, const ReviewRules& rules) {
    const double fewestBeyond = rules.findings.fewestBeyondPercentile;
    const auto& samples = result.measured<LatencySamples>();
    const double count = real(std::ssize(samples.times));
    result.title = samples.name;
    for (const double percent : {50.0, 95.0, 99.0, 99.9}) {
        if (percent < 99.9 || count * (1 - percent / 100) >= fewestBeyond) {
            const auto rank = static_cast<std::size_t>(std::ceil(count * percent / 100 - 1e-9));
            result.add(kpi::latency, samples.times[rank - 1].value, fmt::format("at p{}", percent));
        }
    }
    if (count / 100 < fewestBeyond) {
        result.findings.push_back(findingOf(found::FewLatencies{std::ssize(samples.times)}));
    }
}

} // namespace scalewright
