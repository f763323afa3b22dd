#include "models/diagnosis/findings/JobFindings.h"

#include "models/calibration/Score.h"
#include "models/core/QuantityText.h"

#include <fmt/ranges.h>

#include <cmath>

namespace scalewright {
namespace {

/// An assumption: large matrix multiplications alone sustain about this share of a datasheet's peak.
constexpr double mostCredibleMfu = 0.75;

/// Fewer steps have no tail to speak of.
constexpr std::size_t fewestStepsForTail = 10;

/// Assumptions: a drift needs a few steps at each end, and must stand out from the change between one and the next.
constexpr std::size_t fewestStepsForDrift = 8;
constexpr double leastDriftOverNoise = 3;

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
    if (setup.matmulBits.value_or(16) < 16) {
        parts.push_back(fmt::format("FP{}", *setup.matmulBits));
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

/// Holds the last fifth of the steps after warm-up against the first.
void findDrift(StoredResult& result, const std::vector<double>& times, const ReviewRules& rules) {
    if (times.size() < fewestStepsForDrift) {
        return;
    }
    const auto first = times.begin() + std::max<std::ptrdiff_t>(1, std::ssize(times) / Count{stepsForEachOfWarmUp});
    const std::ptrdiff_t part = std::max<std::ptrdiff_t>(3, (times.end() - first) / 5);
    const Seconds early(quantileOf(std::vector(first, first + part), 0.5));
    const Seconds late(quantileOf(std::vector(times.end() - part, times.end()), 0.5));
    std::vector<double> changes;
    for (auto time = first + 1; time != times.end(); ++time) {
        changes.push_back(std::abs(*time - time[-1]));
    }
    const Seconds noise(quantileOf(std::move(changes), 0.5));
    if (early.value > 0 && late > early * (1 + rules.regression) && late - early > noise * leastDriftOverNoise) {
        result.findings.push_back(
            {FindingKind::Drift,
             fmt::format("At a fixed batch, the step time drifts up by {}: from {} after warm-up to {} at the end.",
                         percentText(late / early - 1), text(early), text(late)),
             "Log the GPUs' clocks and temperatures and the hosts' memory over a run, and check the data loader, "
             "garbage collection and the balance of any experts."});
    }
}

void addLoggedMfu(StoredResult& result, const JobRun& job, const ReviewRules& rules) {
    const std::vector<double> shares = loggedValues(job, &LoggedStep::mfu);
    if (shares.empty()) {
        return;
    }
    // Frameworks take their MFU against the BF16 peak. The peak doubles with each halving of the format's width.
    const Count bits = job.setup.matmulBits.value_or(16);
    const bool isNarrow = bits < 16;
    const double mfu = result.add(kpi::statedMfu, quantileOf(shares, 0.5)).measured * real(bits) / 16;
    std::string basis = "by the framework's own count";
    if (isNarrow) {
        basis += fmt::format(" and against the FP{} peak", bits);
    }
    if (isNarrow && result.label.system.empty()) {
        result.add(kpi::mfu, mfu, fmt::format("against the FP{} peak", bits));
    }
    if (const auto finding = judgeMfu(mfu, basis, isNarrow, rules)) {
        result.findings.push_back(*finding);
    }
    result.isHeldToStandard = !isNarrow;
}

/// `job` has failed.
void addFailure(StoredResult& result, const JobRun& job) {
    if (job.timeToTrain) {
        result.findings.push_back({FindingKind::Incomplete,
                                   fmt::format("The run ended as {}, so it has no completion time.", job.status),
                                   "Run it again to its quality target."});
    }
    result.findings.push_back(
        {FindingKind::FailedRun,
         fmt::format("The job failed ({}), so its step times are not a measurement, and correct nothing.", job.status),
         "Fix what stopped it, and run it again."});
}

/// For a job that is held to no standard, until a system gives it one.
std::string whyJobHasNoStandard(const JobRun& job) {
    if (!loggedValues(job, &LoggedStep::mfu).empty()) {
        return fmt::format("An FP{} job has no MFU threshold. Say which system it ran on to have it judged.",
                           job.setup.matmulBits.value_or(16));
    }
    return medianStepTime(job) ? "The log gives no MFU. Say which system it ran on to have its step time judged."
                               : "The log gives neither an MFU nor a step time.";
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
    if (job.hasFailed()) {
        addFailure(result, job);
    } else if (job.timeToTrain) {
        result.add(kpi::completion, job.timeToTrain->value);
    }
    if (!job.timeToTrain && result.duration.value > 0) {
        result.add(kpi::loggedTime, result.duration.value);
    }
    result.duration = job.timeToTrain.value_or(result.duration);
    addTail(result, loggedValues(job, &LoggedStep::time), rules);
    findDrift(result, loggedValues(job, &LoggedStep::time), rules);
    if (const auto rates = loggedValues(job, &LoggedStep::ratePerGpu); !rates.empty()) {
        result.add(kpi::statedRate, quantileOf(rates, 0.5));
    }
    addLoggedMfu(result, job, rules);
    if (!result.isHeldToStandard && result.label.system.empty() && result.health() == Health::Unjudged) {
        result.comparison.caveat = whyJobHasNoStandard(job);
    }
}

void describeTrace(StoredResult& result, const ReviewRules& rules) {
    const RankTrace& trace = result.source->traces[result.index];
    result.label.ranks = result.label.ranks ? result.label.ranks : trace.ranks;
    result.title = trace.rank ? fmt::format("Trace of rank {}", *trace.rank) : "A trace";
    result.title += result.label.ranks ? " of " + countText(*result.label.ranks) : "";
    result.test = trace.device;
    if (trace.gpus > 1) {
        result.comparison.caveat = fmt::format(
            "It mixes the kernels of {}, so one's compute would hide another's wait. Trace one rank for each GPU.",
            counted(trace.gpus, "GPU"));
        return;
    }
    if (trace.span.value == 0) {
        result.comparison.caveat = "Its kernels take no time.";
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

} // namespace scalewright
