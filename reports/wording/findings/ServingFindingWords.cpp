// The words for findings on serving runs and lists of latencies.

#include "models/core/QuantityText.h"
#include "reports/wording/findings/FindingWords.h"

#include <fmt/ranges.h>

#include <cmath>

namespace scalewright {
namespace {

/// One clause for each way in which the run failed.
std::vector<std::string> servingFailureClauses(const found::ServingFailed& run) {
    const auto number = [](double count) { return countText(std::llround(std::min(count, 1e18))); };
    const double failed = run.failedRequests;
    std::vector<std::string> failures;
    if (run.servedNothing) {
        failures.push_back(failed > 0 ? fmt::format("all {} requests failed", number(failed)) : "no request succeeded");
    } else if (failed > 0) {
        failures.push_back(fmt::format("{} of {} requests failed", number(failed),
                                       run.servedRequests ? number(failed + *run.servedRequests) : "its"));
    }
    if (run.generatorErrors > 0) {
        failures.push_back(fmt::format("the load generator logged errors ({})", number(run.generatorErrors)));
    }
    if (run.wasCancelled) {
        failures.emplace_back("the run was cancelled");
    }
    return failures;
}

} // namespace

FindingWords wordsFor(const found::ServingFailed& facts) {
    const std::vector<std::string> failures = servingFailureClauses(facts);
    return {capitalised(fmt::format("{}, so it does not measure that load, and does not calibrate the model.",
                                    fmt::join(failures, ", and "))),
            "Read the server's log for the cause, and run it again to the end with no failed request."};
}

FindingWords wordsFor(const found::InvalidServingRun& /*facts*/) {
    return {"The load generator marks the run as invalid, so its throughput does not count.",
            "Run it for longer, or at a lower load, until it meets its latency bound."};
}

FindingWords wordsFor(const found::NoServingVerdict& /*facts*/) {
    return {"The summary stops before its verdict, so it does not calibrate the model.",
            "Import the whole of mlperf_log_summary.txt."};
}

FindingWords wordsFor(const found::OtherService& facts) {
    return {fmt::format("It is {:.1f} times as fast as “{}” is modelled to be, so it does not calibrate the model.",
                        facts.speedOverModel, facts.system),
            "Check the model, the precision and the GPUs, and whether prefix caching or speculative decoding was on."};
}

FindingWords wordsFor(const found::FewLatencies& facts) {
    return {fmt::format("With only {}, the p99 is unreliable.", counted(facts.samples, "sample")),
            "Take at least 1,000 samples."};
}

} // namespace scalewright
