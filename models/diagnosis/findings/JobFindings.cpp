#include "models/diagnosis/findings/JobFindings.h"

#include "models/calibration/Score.h"
#include "models/core/QuantityText.h"
#include "models/diagnosis/findings/FindingFacts.h"
#include "models/diagnosis/findings/ResultCaveat.h"

#include <fmt/ranges.h>

#include <cmath>

namespace scalewright {
namespace {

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

std::string statedSetupName(const StatedSetup& setup) {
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

void addStepTail(StoredResult& result, std::vector<double> times, const ReviewRules& rules) {
    if (std::ssize(times) < rules.findings.fewestStepsForTail) {
        return;
    }
    // The first steps compile kernels and fill caches.
    times.erase(times.begin(), times.begin() + std::ssize(times) / rules.findings.stepsForEachOfWarmUp);
    const Seconds median(quantileOf(times, 0.5));
    const Seconds slow(quantileOf(times, 0.99));
    if (median.value > 0 && result.add(kpi::tail, slow / median).measured > rules.tailRatio) {
        result.findings.push_back(findingOf(found::StepTail{slow, median}));
    }
}

/// Compares the last fifth of the steps after warm-up with the first fifth.
void findDrift(StoredResult& result, const std::vector<double>& times, const ReviewRules& rules) {
    if (std::ssize(times) < rules.findings.fewestStepsForDrift) {
        return;
    }
    const auto first =
        times.begin() + std::max<std::ptrdiff_t>(1, std::ssize(times) / rules.findings.stepsForEachOfWarmUp);
    const std::ptrdiff_t part = std::max<std::ptrdiff_t>(3, (times.end() - first) / 5);
    const Seconds early(quantileOf(std::vector(first, first + part), 0.5));
    const Seconds late(quantileOf(std::vector(times.end() - part, times.end()), 0.5));
    std::vector<double> changes;
    for (auto time = first + 1; time != times.end(); ++time) {
        changes.push_back(std::abs(*time - time[-1]));
    }
    const Seconds noise(quantileOf(std::move(changes), 0.5));
    if (early.value > 0 && late > early * (1 + rules.regression) &&
        late - early > noise * rules.findings.leastDriftOverNoise) {
        result.findings.push_back(findingOf(found::StepDrift{early, late}));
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
    if (isNarrow && result.label.system.empty()) {
        result.add(kpi::mfu, mfu, fmt::format("against the FP{} peak", bits));
    }
    if (const auto finding = judgeMfu(mfu, {MfuBasis::Formula::Framework, bits}, rules)) {
        result.findings.push_back(*finding);
    }
    result.isHeldToStandard = !isNarrow;
}

/// Requires a job that failed.
void addJobFailure(StoredResult& result, const JobRun& job) {
    if (job.timeToTrain) {
        result.findings.push_back(findingOf(found::NoCompletionTime{job.status}));
    }
    result.findings.push_back(findingOf(found::JobFailed{job.status}));
}

/// Why the log alone gives the job no standard to be judged by.
ResultCaveat whyJobHasNoStandard(const JobRun& job) {
    if (!loggedValues(job, &LoggedStep::mfu).empty()) {
        return {caveat::NoMfuThreshold{job.setup.matmulBits.value_or(16)}};
    }
    return medianStepTime(job) ? ResultCaveat{caveat::NoMfu{}} : ResultCaveat{caveat::NoMfuOrStepTime{}};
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

std::optional<Finding> judgeMfu(double mfu, const MfuBasis& basis, const ReviewRules& rules) {

    if (mfu > 1) {
        return findingOf(found::ImpossibleMfu{mfu, basis});
    }
    if (mfu > rules.findings.mostCredibleMfu) {
        return findingOf(found::SuspectMfu{mfu, basis, rules.findings.mostCredibleMfu});
    }
    if (!basis.isNarrowFormat() && mfu < rules.leastMfu) {
        return findingOf(found::LowMfu{mfu, basis, rules.leastMfu});
    }
    return std::nullopt;
}

void describeJob(StoredResult& result, const ReviewRules& rules) {
    const auto& job = result.measured<JobRun>();
    result.label.ranks = result.label.ranks ? result.label.ranks : job.setup.ranks;
    result.title = job.name.empty() ? "A job" : job.name;
    result.title += result.label.ranks ? " on " + counted(*result.label.ranks, "GPU") : "";
    result.workload = statedSetupName(job.setup);
    for (std::size_t line = 0; line < job.steps.size(); ++line) {
        result.duration += job.steps[line].time.value_or(Seconds()) * real(stepsOfLine(job, line));
    }
    if (const auto step = medianStepTime(job)) {
        result.add(kpi::step, step->value);
    }
    if (job.hasFailed()) {
        addJobFailure(result, job);
    } else if (job.timeToTrain) {
        result.add(kpi::completion, job.timeToTrain->value);
    }
    if (!job.timeToTrain && result.duration.value > 0) {
        result.add(kpi::loggedTime, result.duration.value);
    }
    result.duration = job.timeToTrain.value_or(result.duration);
    addStepTail(result, loggedValues(job, &LoggedStep::time), rules);
    findDrift(result, loggedValues(job, &LoggedStep::time), rules);
    if (const auto rates = loggedValues(job, &LoggedStep::ratePerGpu); !rates.empty()) {
        result.add(kpi::statedRate, quantileOf(rates, 0.5));
    }
    addLoggedMfu(result, job, rules);
    if (!result.isHeldToStandard && result.label.system.empty() && result.health() == Health::Unjudged) {
        result.comparison.add(whyJobHasNoStandard(job));
    }
}

void describeTrace(StoredResult& result, const ReviewRules& rules) {
    const auto& trace = result.measured<RankTrace>();
    result.label.ranks = result.label.ranks ? result.label.ranks : trace.ranks;
    result.title = trace.rank ? fmt::format("Trace of rank {}", *trace.rank) : "A trace";
    result.title += result.label.ranks ? " of " + countText(*result.label.ranks) : "";
    result.test = trace.device;
    if (trace.gpus > 1) {
        result.comparison.add({caveat::SeveralGpusInTrace{trace.gpus}});
        return;
    }
    if (trace.span.value == 0) {
        result.comparison.add({caveat::KernelsTakeNoTime{}});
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
        result.findings.push_back(findingOf(found::CommunicationInTrace{share, overlap}));
    }
}

} // namespace scalewright
