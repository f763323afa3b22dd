#include "models/diagnosis/judge/JudgeJobs.h"

#include "models/core/QuantityText.h"
#include "models/decision/OptionFigures.h"
#include "models/diagnosis/findings/JobFindings.h"
#include "models/diagnosis/findings/SweepFindings.h"
#include "models/fabric/routing/Collisions.h"
#include "models/workload/WorkloadChecks.h"
#include "models/workload/training/PlanRules.h"

namespace scalewright {
namespace {

/// A time that is further than this factor from the model's is of another job, or in another unit.
constexpr double farthestFromModel = 10;

constexpr std::size_t mostSweepSizesFitted = 16;

Result<> applySetup(const StatedSetup& setup, Phase& transformer, ParallelPlan& plan) {
    const TransformerShape& model = transformer.model;
    if (setup.layers.value_or(model.layers) != model.layers || setup.hidden.value_or(model.hidden) != model.hidden) {
        return fail("The log is of a model of {} layers of width {}, and the system's has {} of {}.",
                    setup.layers.value_or(model.layers), setup.hidden.value_or(model.hidden), model.layers,
                    model.hidden);
    }
    if (setup.pipelineParallel.value_or(plan.pipeline) != plan.pipeline) {
        plan.interleave = 1;
        plan.firstStageLayers = plan.lastStageLayers = 0;
    }
    // The same bounds as an input has, so that no product overflows.
    constexpr Count longestAxis = 4096;
    constexpr Count largestSize = 1 << 26;
    for (const auto& [stated, figure, most] : {std::tuple{setup.globalBatch, &transformer.globalBatch, largestSize},
                                               {setup.sequenceLength, &transformer.sequenceLength, largestSize},
                                               {setup.microBatch, &plan.microBatch, longestAxis},
                                               {setup.tensorParallel, &plan.tensor, longestAxis},
                                               {setup.pipelineParallel, &plan.pipeline, longestAxis},
                                               {setup.contextParallel, &plan.context, longestAxis},
                                               {setup.expertParallel, &plan.expert, longestAxis}}) {
        if (stated && (*stated < 1 || *stated > most)) {
            return fail("The log states a batch, a sequence or a parallel size of {}, which no job has.",
                        countText(*stated));
        }
        *figure = stated.value_or(*figure);
    }
    plan.expert = model.expertLayers() > 0 ? plan.expert : 1;
    return {};
}

/// A run in another precision than the system's is held to its own peak, and corrects the options that use it.
Result<> applyPrecision(std::optional<Count> bits, StepSample& sample, const ReferenceSystem& reference) {
    if (bits && *bits < 8) {
        return fail("The log says FP{}, and training in that format is not modelled.", *bits);
    }
    const Precision stated = bits == 8 ? Precision::Fp8 : Precision::Bf16;
    if (!bits || stated == sample.plan.precision) {
        return {};
    }
    if (stated == Precision::Fp8 && sample.fabric.gpu.peakFp8.value == 0) {
        return fail("The log says FP8, which the GPUs of {} lack.", reference.quotedName());
    }
    Option option = reference.option();
    option.plan.precision = sample.plan.precision = stated;
    sample.calibrationKey = calibrationKeyOf(reference.design(), option);
    return {};
}

/// With no measurement yet. An error is a sentence.
Result<StepSample> sampleOn(const ReferenceSystem& reference, std::optional<Count> ranks,
                            const StatedSetup& setup = {}) {
    const Count perNode = reference.fabric()->gpusPerNode;
    if (!ranks) {
        return fail("The file does not give its ranks. Enter them to have it judged.");
    }
    if (*ranks < 1 || *ranks > maxGpus || (*ranks > perNode && *ranks % perNode != 0)) {
        return fail("{} do not fill nodes of {}.", counted(*ranks, "rank"), counted(perNode, "GPU"));
    }
    const auto fabric = reference.holding(reference.fabric()->nodesFor(*ranks));
    if (!fabric) {
        return passOn(fabric);
    }
    const Job own = jobOf(reference.design(), reference.option());
    if (const std::vector<Problem> problems = checkWorkload(own.workload, &*fabric); firstError(problems)) {
        return fail("The system's workload cannot be timed. {}", firstError(problems)->message);
    }
    StepSample sample{reference.calibrationKey(),
                      *fabric,
                      own.workload,
                      own.plan,
                      own.stack ? std::optional(*own.stack) : std::nullopt,
                      *ranks};
    if (!own.transformer) {
        const Count axes = own.plan.tensor * own.plan.pipeline;
        return *ranks % axes == 0 ? Result<StepSample>(std::move(sample))
                                  : fail("The system's plan needs a multiple of {}.", counted(axes, "rank"));
    }
    Phase& transformer = *std::ranges::find(sample.workload.phases, PhaseKind::Transformer, &Phase::kind);
    if (const auto applied = applySetup(setup, transformer, sample.plan); !applied) {
        return passOn(applied);
    }
    if (const auto applied = applyPrecision(setup.matmulBits, sample, reference); !applied) {
        return passOn(applied);
    }
    const Job job = sample.jobWith(own.profile);
    if (const PlanFault fault = divisionFault(job, fabric->gpu, *ranks); !canBeTimed(fault)) {
        return fail("The system's plan does not suit this run. {}", explainFault(fault, job, fabric->gpu, *ranks));
    }
    return sample;
}

std::string settingText(const StepSample& sample) {
    const Phase* transformer = transformerOf(sample.workload);
    if (!transformer) {
        return "";
    }
    return fmt::format("It is taken to be {}, with {} sequences of {} tokens.", planText(sample.plan, sample.ranks),
                       countText(transformer->globalBatch), countText(transformer->sequenceLength));
}

bool isPlausible(StoredResult& result, const StepSample& sample, const ReferenceSystem& reference) {
    const double miss = sample.miss(reference.design().profile).value_or(0);
    if (std::exp(std::abs(miss)) <= farthestFromModel) {
        return true;
    }
    result.findings.push_back(
        {FindingKind::OtherSystem,
         fmt::format("On {} it takes {:.3g} times as long as the job of {} would, so it is not taken to be that job.",
                     counted(sample.ranks, "GPU"), std::exp(miss), reference.quotedName()),
         "Check the unit of its times, its ranks, and the system's workload."});
    result.comparison.caveat = fmt::format("It is too far from the model of {} to be that system's job. {}",
                                           reference.quotedName(), settingText(sample));
    return false;
}

void setPredicted(StoredResult& result, const KpiKind& kind, double predicted) {
    for (Kpi& figure : result.figures) {
        figure.predicted = figure.kind.key == kind.key ? predicted : figure.predicted;
    }
}

/// Adds a figure that is inversely proportional to the step. `inOneSecond` is its value for a step of a second.
void addRate(StoredResult& result, const KpiKind& kind, double inOneSecond, Seconds measured, Seconds modelled) {
    if (std::isfinite(inOneSecond)) {
        result.add(kind, inOneSecond / measured.value).predicted = inOneSecond / modelled.value;
    }
}

void addOutputs(StoredResult& result, const StepSample& sample, Seconds modelled, const ReferenceSystem& reference) {
    const Design& design = reference.design();
    const OptionFigures owned = figuresOf(design, reference.option(), reference.drawn(), reference.drawn(), nullptr);
    const double ranks = real(sample.ranks);
    const double dollarsASecond =
        tcoOf(owned.basis, reference.option().terms, design.economics).gpuHour.value * ranks / hour.value;
    const Watts power = reference.node().power * design.economics.load * ranks / real(reference.node().gpus);
    if (const Phase* transformer = transformerOf(sample.workload)) {
        const double tokens = real(transformer->globalBatch) * real(transformer->sequenceLength);
        addRate(result, kpi::perGpu, tokens / ranks, sample.step, modelled);
        addRate(result, kpi::perJoule, tokens / power.value, sample.step, modelled);
        addRate(result, kpi::perDollar, tokens / dollarsASecond, sample.step, modelled);
    } else {
        addRate(result, kpi::stepsPerEnergy, hour.value / (power / kilowatt), sample.step, modelled);
        addRate(result, kpi::stepsPerDollar, 1 / dollarsASecond, sample.step, modelled);
    }
}

/// The MFU and the HFU of the sample's job if its step took a second. It has a transformer.
std::pair<double, double> utilisationsInOneSecond(const StepSample& sample, const Profile& profile) {
    StepRecord record;
    const StepTime time = sample.modelled(profile, &record);
    const Seconds ofTrimmed(1 / untrimmedOverTrimmed(sample.jobWith(profile), time));
    return {record.training->modelUtilisation(ofTrimmed), record.training->hardwareUtilisation(ofTrimmed)};
}

std::optional<Finding> judgeUtilisation(const StepSample& sample, const ReferenceSystem& reference) {
    if (!sample.stack) {
        return std::nullopt;
    }
    const bool isFp8 = sample.plan.precision == Precision::Fp8;
    return judgeMfu(utilisationsInOneSecond(sample, reference.design().profile).first / sample.step.value,
                    fmt::format("with causal attention and against the {} peak", isFp8 ? "FP8" : "BF16"), isFp8,
                    reference.design().rules);
}

std::vector<SweepBoundary> boundariesOf(const ScalingSweep& sweep, const FabricModel& fabric) {
    const double perNode = sweep.countsNodes ? 1 : real(fabric.gpusPerNode);
    std::vector<SweepBoundary> boundaries{{perNode * real(fabric.scaleUpNodes), true}};
    for (const Cut& cut : fabric.cuts) {
        if (const Count nodes = cut.runs.front().nodesEach; nodes > fabric.scaleUpNodes) {
            boundaries.push_back({perNode * real(nodes), false});
        }
    }
    return boundaries;
}

/// A weak sweep of a transformer has the system's batch for each GPU.
Result<StepSample> sampleOfSweep(const ScalingSweep& sweep, const SweepSize& size, const ReferenceSystem& reference) {
    const Job job = jobOf(reference.design(), reference.option());
    const Workload& workload = job.workload;
    if (!sweep.isOfOneStep) {
        return fail("Say under Map columns whether its times are of one step or of the whole run, to have it fitted.");
    }
    if (job.transformer == nullptr && sweep.isWeak != (workload.scaling == Scaling::Weak)) {
        return fail("The sweep is {}, and the system's workload is not.", sweep.isWeak ? "weak" : "strong");
    }
    if (!*sweep.isOfOneStep && workload.runLength == RunLength::WallTime) {
        return fail("The system's workload does not say how many steps a run has.");
    }
    const Count ranks = std::min(size.size, maxGpus + 1) * (sweep.countsNodes ? reference.fabric()->gpusPerNode : 1);
    StatedSetup setup;
    if (job.transformer != nullptr && sweep.isWeak) {
        const Count own = reference.option().ranks > 0 ? reference.option().ranks : reference.fabric()->gpus();
        setup.globalBatch = std::max<Count>(1, job.batch * ranks / own);
    }
    return sampleOn(reference, ranks, setup).map([&](StepSample sample) {
        const Phase* transformer = transformerOf(sample.workload);
        const double steps = transformer != nullptr && workload.runLength == RunLength::Tokens
                                 ? real(workload.tokens) / real(job.batch) / real(transformer->sequenceLength)
                                 : real(workload.steps);
        sample.step = size.median / (*sweep.isOfOneStep ? 1 : steps);
        return sample;
    });
}

} // namespace

std::vector<StepSample> judgeJob(StoredResult& result, const ReferenceSystem& reference) {
    const JobRun& run = result.source->jobs[result.index];
    if (run.hasFailed()) {
        result.comparison.caveat = "The job failed, so it is not held against the model.";
        return {};
    }
    const Seconds step = medianStepTime(run).value_or(Seconds());
    auto sample = step.value > 0 ? sampleOn(reference, result.label.ranks, run.setup) : fail("It has no step times.");
    if (!sample) {
        result.comparison.caveat = sample.error().message;
        return {};
    }
    sample->step = step;
    result.label.nodes = reference.fabric()->nodesFor(sample->ranks);
    result.comparison.caveat = settingText(*sample);
    const auto ofUtilisation = judgeUtilisation(*sample, reference);
    if (ofUtilisation && ofUtilisation->kind == FindingKind::Impossible) {
        result.findings.push_back(*ofUtilisation);
        return {};
    }
    if (!isPlausible(result, *sample, reference)) {
        return {};
    }

    const Profile& profile = reference.design().profile;
    const StepTime modelled = sample->modelled(profile);
    result.comparison.share = modelled.total() / step;
    result.isHeldToStandard = true;
    setPredicted(result, kpi::step, modelled.total().value);
    setPredicted(result, kpi::loggedTime, modelled.total().value * real(timedSteps(run)));
    setPredicted(result, kpi::completion,
                 modelled.total().value * real(std::max(timedSteps(run), run.steps.back().number)));
    const double jitter = modelled.terms[Term::Variance].value > 0 ? profile.jitter : 0;
    const auto stepAt = [&](double chance) { return 1 + jitter * quantileOfMaxOfNormals(real(sample->ranks), chance); };
    setPredicted(result, kpi::tail, stepAt(0.99) / stepAt(0.5));
    if (sample->stack) {
        const auto [mfu, hfu] = utilisationsInOneSecond(*sample, profile);
        addRate(result, kpi::mfu, mfu, step, modelled.total());
        addRate(result, kpi::hfu, hfu, step, modelled.total());
        std::erase_if(result.findings, [](const Finding& finding) { return finding.kind == FindingKind::LowMfu; });
    }
    if (ofUtilisation) {
        std::erase_if(result.findings, [&](const Finding& finding) { return finding.kind == ofUtilisation->kind; });
        result.findings.push_back(*ofUtilisation);
    } else if (const Seconds slowest = modelled.total() * rangeOf(sample->jobWith(profile), modelled).high;
               sample->stack && step > slowest) {
        result.findings.push_back({FindingKind::SlowStep,
                                   fmt::format("A step takes {}, where nine in ten published runs would take under {}.",
                                               text(step), text(slowest)),
                                   "Trace a few steps, to tell communication from kernels and from idle time."});
    }
    addOutputs(result, *sample, modelled.total(), reference);
    return result.health() >= Health::Suspect ? std::vector<StepSample>() : std::vector{std::move(*sample)};
}

std::vector<StepSample> judgeTrace(StoredResult& result, const ReferenceSystem& reference) {
    const RankTrace& trace = result.source->traces[result.index];
    if (trace.gpus > 1) {
        return {};
    }
    auto sample =
        trace.compute.value > 0 ? sampleOn(reference, result.label.ranks) : fail("It has no compute kernels.");
    if (const auto other = reference.otherDevice(trace.device); other || !sample) {
        result.comparison.caveat = other ? *other : sample.error().message;
        return {};
    }
    sample->split = {trace.steps > 0 ? trace.compute / real(trace.steps) : Seconds(),
                     trace.exposedCommunication / trace.compute};
    result.label.nodes = reference.fabric()->nodesFor(sample->ranks);
    result.comparison.caveat = settingText(*sample);
    if (!isPlausible(result, *sample, reference)) {
        return {};
    }
    const StepTime modelled = sample->modelled(reference.design().profile);
    setPredicted(result, kpi::communication, waitingTime(modelled) / modelled.total());
    setPredicted(result, kpi::compute, busyTime(modelled).value);
    if (const Seconds exposed = modelled.total() * modelled.communicationShare();
        (exposed + modelled.hidden).value > 0) {
        setPredicted(result, kpi::overlap, modelled.hidden / (exposed + modelled.hidden));
    }
    if (const auto miss = sample->miss(reference.design().profile)) {
        result.comparison.share = std::exp(-*miss);
    }
    return {std::move(*sample)};
}

std::vector<StepSample> judgeSweep(StoredResult& result, const ReferenceSystem& reference) {
    const ScalingSweep& sweep = result.source->sweeps[result.index];
    const std::span<const SweepSize> sizes = result.fit->sizes();
    const auto largest =
        reference.holding(sweep.countsNodes ? sizes.back().size : reference.fabric()->nodesFor(sizes.back().size));
    result.findings =
        sweepFindings(sweep, boundariesOf(sweep, largest.value_or(*reference.fabric())), reference.design().rules);
    if (result.has(FindingKind::Impossible)) {
        return {};
    }

    std::vector<StepSample> samples;
    for (const SweepSize& size : sizes.last(std::min(sizes.size(), mostSweepSizesFitted))) {
        auto sample = sampleOfSweep(sweep, size, reference);
        if (!sample) {
            result.comparison.caveat = sample.error().message;
            continue;
        }
        if (const auto finding = judgeUtilisation(*sample, reference);
            finding && healthWith(finding->kind) >= Health::Suspect) {
            result.findings.push_back(*finding);
            return {};
        }
        if (!isPlausible(result, *sample, reference)) {
            return {};
        }
        const double share = sample->modelled(reference.design().profile).total() / sample->step;
        if (const auto figure = std::ranges::find(result.figures, "on " + sweepSizeText(sweep, size.size), &Kpi::of);
            figure != result.figures.end()) {
            figure->predicted = figure->measured * share;
        }
        result.comparison.share = share;
        samples.push_back(std::move(*sample));
    }
    if (!samples.empty() && !result.comparison.caveat.empty()) {
        result.comparison.caveat = "Some sizes are not fitted. " + result.comparison.caveat;
    }
    return samples;
}

} // namespace scalewright
