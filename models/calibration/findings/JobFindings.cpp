#include "models/calibration/findings/JobFindings.h"

#include "models/calibration/Score.h"
#include "models/design/QuantityText.h"

#include <fmt/ranges.h>

namespace scalewright {
namespace {

/// An assumption: large matrix multiplications alone sustain about this share of a datasheet's peak.
constexpr double mostCredibleMfu = 0.75;

/// Fewer steps have no tail to speak of.
constexpr std::size_t fewestStepsForTail = 10;

/// The first tenth of the steps compile kernels and fill caches, and are left out of the tail.
constexpr std::size_t stepsForEachOfWarmUp = 10;

template <class Figure>
std::vector<double> loggedValues(const JobRun& job, std::optional<Figure> LoggedStep::* member) {
    std::vector<double> values;
    for (const LoggedStep& step : job.steps) {
        if (const auto& figure = step.*member) {
            if constexpr (std::is_same_v<Figure, double>) {
                values.push_back(*figure);
            } else {
                values.push_back(figure->value);
            }
        }
    }
    return values;
}

/// The first line stands for as many steps as the second.
Count stepsOfLine(const JobRun& job, std::size_t line) {
    const std::size_t later = std::max<std::size_t>(line, 1);
    return later < job.steps.size() ? job.steps[later].number - job.steps[later - 1].number : 1;
}

std::string setupText(const StatedSetup& setup) {
    std::vector<std::string> parts;
    for (const auto& [name, figure] : {std::pair{"batch", setup.globalBatch},
                                       {"sequence", setup.sequenceLength},
                                       {"layers", setup.layers},
                                       {"hidden", setup.hidden},
                                       {"micro-batch", setup.microBatch},
                                       {"TP", setup.tensorParallel},
                                       {"PP", setup.pipelineParallel},
                                       {"CP", setup.contextParallel},
                                       {"EP", setup.expertParallel}}) {
        if (figure) {
            parts.push_back(fmt::format("{} {}", name, countText(*figure)));
        }
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

void addTail(StoredResult& result, std::vector<double> times, const ReviewRules& rules) {
    if (times.size() < fewestStepsForTail) {
        return;
    }
    times.erase(times.begin(), times.begin() + static_cast<std::ptrdiff_t>(times.size() / stepsForEachOfWarmUp));
    const Seconds median(quantileOf(times, 0.5));
    const Seconds slow(quantileOf(times, 0.99));
    if (median.value > 0 && result.add(kpi::tail, slow / median).measured > rules.tailRatio) {
        result.findings.push_back(
            {FindingKind::Tail,
             fmt::format("After warm-up, the p99 step takes {}, against a median of {}.", text(slow), text(median)),
             "Line the slow steps up with checkpoints and validation; if they match neither, trace every rank."});
    }
}

void addLatency(StoredResult& result, const LatencySpread& spread, std::string_view of) {
    for (const double percent : {50.0, 99.0}) {
        if (const auto found = spread.percentiles.find(percent); found != spread.percentiles.end()) {
            result.add(kpi::latency, found->second.value, fmt::format("{}, p{}", of, percent));
        }
    }
}

} // namespace

std::optional<Seconds> medianStepTime(const JobRun& job) {
    const std::vector<double> times = loggedValues(job, &LoggedStep::time);
    return times.empty() ? std::nullopt : std::optional(Seconds(quantileOf(times, 0.5)));
}

Count timedSteps(const JobRun& job) {
    Count steps = 0;
    for (std::size_t line = 0; line < job.steps.size(); ++line) {
        steps += job.steps[line].time ? stepsOfLine(job, line) : 0;
    }
    return steps;
}

std::optional<Finding> judgeMfu(double mfu, std::string_view basis, bool isFp8, const ReviewRules& rules) {
    constexpr const char* checks =
        "Check the ranks, the batch, the sequence length, the precision and the unit of the step time.";
    if (mfu > 1) {
        return Finding{FindingKind::Impossible,
                       fmt::format("An MFU of {}, {}, is impossible.", percentText(mfu), basis), checks};
    }
    if (mfu > mostCredibleMfu) {
        return Finding{FindingKind::Suspect,
                       fmt::format("An MFU of {}, {}, is suspect: above {}, a wrong input is the likeliest cause.",
                                   percentText(mfu), basis, percentText(mostCredibleMfu)),
                       checks};
    }
    if (!isFp8 && mfu < rules.leastMfu) {
        return Finding{FindingKind::LowMfu,
                       fmt::format("MFU is {}, {}; a tuned BF16 job reaches {}.", percentText(mfu), basis,
                                   percentText(rules.leastMfu)),
                       "Trace a few steps, to tell communication from kernels and from idle time."};
    }
    return std::nullopt;
}

void describeJob(StoredResult& result, const ReviewRules& rules) {
    const JobRun& job = result.source->jobs[result.index];
    result.label.ranks = result.label.ranks ? result.label.ranks : job.setup.ranks;
    result.title = job.name.empty() ? "A job" : job.name;
    result.title += result.label.ranks ? " on " + counted(*result.label.ranks, "GPU") : "";
    result.workload = setupText(job.setup);
    for (std::size_t line = 0; line < job.steps.size(); ++line) {
        result.duration += job.steps[line].time.value_or(Seconds()) * real(stepsOfLine(job, line));
    }
    if (const auto step = medianStepTime(job)) {
        result.add(kpi::step, step->value);
    }
    if (!job.status.empty() && job.status != "success") {
        result.findings.push_back({FindingKind::Incomplete,
                                   fmt::format("The run ended as {}, so it has no completion time.", job.status),
                                   "Run it again to its quality target."});
    } else if (job.timeToTrain) {
        result.add(kpi::completion, job.timeToTrain->value);
    }
    if (!job.timeToTrain && result.duration.value > 0) {
        result.add(kpi::loggedTime, result.duration.value);
    }
    result.duration = job.timeToTrain.value_or(result.duration);
    addTail(result, loggedValues(job, &LoggedStep::time), rules);
    if (const auto rates = loggedValues(job, &LoggedStep::ratePerGpu); !rates.empty()) {
        result.add(kpi::statedRate, quantileOf(rates, 0.5));
    }
    if (const auto shares = loggedValues(job, &LoggedStep::mfu); !shares.empty()) {
        // Frameworks that log an MFU take it against the BF16 peak.
        const double mfu = result.add(kpi::statedMfu, quantileOf(shares, 0.5)).measured;
        if (const auto finding = judgeMfu(mfu, "by the framework's own count", false, rules)) {
            result.findings.push_back(*finding);
        }
        result.isHeldToStandard = true;
    }
}

void describeTrace(StoredResult& result, const ReviewRules& rules) {
    const RankTrace& trace = result.source->traces[result.index];
    result.label.ranks = result.label.ranks ? result.label.ranks : trace.ranks;
    result.title = trace.rank ? fmt::format("Trace of rank {}", *trace.rank) : "A trace";
    result.title += result.label.ranks ? " of " + countText(*result.label.ranks) : "";
    result.test = trace.device;
    if (trace.span.value == 0) {
        return;
    }
    const double share = result.add(kpi::communication, trace.exposedCommunication / trace.span).measured;
    const double overlap = trace.communication.value > 0 ? 1 - trace.exposedCommunication / trace.communication : 1;
    if (trace.communication.value > 0) {
        result.add(kpi::overlap, overlap);
    }
    result.add(kpi::busy, (trace.compute + trace.exposedCommunication) / trace.span);
    if (trace.steps > 0) {
        result.add(kpi::compute, trace.compute.value / real(trace.steps));
    }
    result.isHeldToStandard = true;
    if (share > rules.communicationShare) {
        result.findings.push_back(
            {FindingKind::Communication,
             fmt::format("Communication alone takes {} of the trace, and only {} of it is overlapped. That includes "
                         "waiting for other ranks.",
                         percentText(share), percentText(overlap)),
             "Run the job's largest collective alone on the same nodes, and compare compute time by rank."});
    }
}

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
    if (run.isValid == false) {
        result.findings.push_back({FindingKind::ValidationFailed,
                                   "The load generator calls the run invalid, so its throughput is no result.",
                                   "Run it for longer, or at a lower load, until it meets its latency bound."});
    }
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
