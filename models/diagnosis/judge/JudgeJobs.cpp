#include "models/diagnosis/judge/JudgeJobs.h"

#include "models/core/MaxOfNormals.h"
#include "models/cost/OptionFigures.h"
#include "models/diagnosis/findings/FindingFacts.h"
#include "models/diagnosis/findings/JobFindings.h"
#include "models/diagnosis/findings/SweepFindings.h"
#include "models/diagnosis/judge/SystemCaveats.h"
#include "models/diagnosis/replay/TraceToPhases.h"
#include "models/workload/WorkloadChecks.h"
#include "models/workload/operators/Operators.h"
#include "models/workload/training/PlanRules.h"

namespace scalewright {
namespace {

constexpr std::size_t mostSweepSizesFitted = 16;

OrCaveat<> applySetup(const StatedSetup& setup, Phase& transformer, ParallelPlan& plan) {
    const TransformerShape& model = transformer.model;
    if (setup.layers.value_or(model.layers) != model.layers || setup.hidden.value_or(model.hidden) != model.hidden) {
        return stoppedBy(caveat::OtherModel{setup.layers.value_or(model.layers), setup.hidden.value_or(model.hidden),
                                            model.layers, model.hidden});
    }
    if (setup.pipelineParallel.value_or(plan.pipeline) != plan.pipeline) {
        plan.interleave = 1;
        plan.firstStageLayers = plan.lastStageLayers = 0;
    }
    // These are the bounds of the matching inputs, which keep any product from overflowing.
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
            return stoppedBy(caveat::ImpossibleSetup{*stated});
        }
        *figure = stated.value_or(*figure);
    }
    plan.expert = model.expertLayers() > 0 ? plan.expert : 1;
    return {};
}

/// A run in a different precision from the system's is compared with the peak of its own precision, and corrects the
/// options that use that precision.
OrCaveat<> applyPrecision(std::optional<Count> bits, StepSample& sample, const ReferenceSystem& reference) {
    if (!bits || bits == factsOf(sample.plan.precision).multipliedBits) {
        return {};
    }
    const auto* facts = std::ranges::find(numberFormats, *bits, &FormatFacts::multipliedBits);
    const auto stated =
        facts == numberFormats.end() ? NumberFormat::Bf16 : static_cast<NumberFormat>(facts - numberFormats.begin());
    if (!multipliesIn(sample.fabric.gpu, stated)) {
        return stoppedBy(caveat::FormatLacking{*bits, reference.name()});
    }
    Option option = reference.option();
    option.plan.precision = sample.plan.precision = stated;
    sample.calibrationKey = calibrationKeyOf(reference.design(), option);
    return {};
}

/// The system's job on these ranks, with the stated setup applied. The caller fills in the measurement.
OrCaveat<StepSample> sampleOn(const ReferenceSystem& reference, std::optional<Count> ranks,
                              const StatedSetup& setup = {}) {
    const Count perNode = reference.fabric()->gpusPerNode;
    if (!ranks) {
        return stoppedBy(caveat::NoJobRanks{});
    }
    if (*ranks < 1 || *ranks > maxGpus || (*ranks > perNode && *ranks % perNode != 0)) {
        return stoppedBy(caveat::RanksDoNotFillNodes{*ranks, perNode});
    }
    const auto fabric = fabricForRun(reference, reference.fabric()->nodesFor(*ranks));
    if (!fabric) {
        return tl::unexpected(fabric.error());
    }
    const Job own = jobOf(reference.design(), reference.option(), noCorrection);
    if (const std::vector<Problem> problems = checkWorkload(own.workload, &*fabric); firstError(problems)) {
        return stoppedBy(caveat::WorkloadNotTimed{firstError(problems)->message});
    }
    StepSample sample{reference.calibrationKey(),
                      *fabric,
                      own.workload,
                      own.plan,
                      own.stack ? std::optional(*own.stack) : std::nullopt,
                      *ranks};
    if (!own.transformer) {
        const Count axes = own.plan.tensor * own.plan.pipeline;
        return *ranks % axes == 0 ? OrCaveat<StepSample>(std::move(sample))
                                  : stoppedBy(caveat::PlanNeedsMultiple{axes});
    }
    Phase& transformer = *std::ranges::find(sample.workload.phases, PhaseKind::Transformer, &Phase::kind);
    transformer.globalBatch = own.batchOn(*ranks);
    if (const auto applied = applySetup(setup, transformer, sample.plan); !applied) {
        return tl::unexpected(applied.error());
    }
    if (const auto applied = applyPrecision(setup.matmulBits, sample, reference); !applied) {
        return tl::unexpected(applied.error());
    }
    const Job job = sample.jobWith(own.profile, noCorrection);
    if (const PlanFault fault = divisionFault(job, fabric->gpu, *ranks); !canBeTimed(fault)) {
        return stoppedBy(caveat::PlanDoesNotSuit{explainFault(fault, job, fabric->gpu, *ranks)});
    }
    return sample;
}

std::optional<caveat::AssumedSetup> assumedSetupOf(const StepSample& sample) {
    const Phase* transformer = transformerOf(sample.workload);
    if (!transformer) {
        return std::nullopt;
    }
    return caveat::AssumedSetup{sample.plan, sample.ranks, transformer->globalBatch, transformer->sequenceLength};
}

/// Replaces the caveats with the setup that the job is taken to have, if it trains a transformer.
void stateAssumedSetup(ModelComparison& comparison, const StepSample& sample) {
    comparison.caveats.clear();
    if (const auto setup = assumedSetupOf(sample)) {
        comparison.add({*setup});
    }
}

/// If the sample is too far from the model to be of the system's job, this also adds a finding and a caveat.
bool isPlausible(StoredResult& result, const StepSample& sample, const ReferenceSystem& reference) {
    const double miss = sample.miss(reference.design().profile, noCorrection).value_or(0);
    if (std::exp(std::abs(miss)) <= reference.design().rules.findings.farthestFromModel) {
        return true;
    }
    result.findings.push_back(findingOf(found::OtherJob{sample.ranks, std::exp(miss), reference.name()}));
    result.comparison.replaceCaveats({caveat::FarFromModel{reference.name(), assumedSetupOf(sample)}});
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
    const OptionFigures owned = figuresOf(design, reference.option(), {reference.drawn(), reference.drawn()}, {});
    const Economics& economics = design.economics;
    const double use = economics.utilisation > 0 ? economics.utilisation : 1;
    const double ranks = real(sample.ranks);
    const double costPerSecond =
        gpuHourAtUse(use, owned.basis, reference.option(), economics, economics.life).value * ranks / hour.value;
    const Watts power = reference.node().power * design.economics.load * ranks / real(reference.node().gpus);
    if (const Phase* transformer = transformerOf(sample.workload)) {
        const double tokens = real(transformer->globalBatch) * real(transformer->sequenceLength);
        addRate(result, kpi::perGpu, tokens / ranks, sample.step, modelled);
        addRate(result, kpi::perJoule, tokens / power.value, sample.step, modelled);
        addRate(result, kpi::perDollar, tokens / costPerSecond, sample.step, modelled);
    } else {
        addRate(result, kpi::stepsPerEnergy, hour.value / (power / kilowatt), sample.step, modelled);
        addRate(result, kpi::stepsPerDollar, 1 / costPerSecond, sample.step, modelled);
    }
}

/// The MFU and the HFU of the sample's job if its step took a second. Requires a job with a transformer.
std::pair<double, double> utilisationsInOneSecond(const StepSample& sample, const Profile& profile) {
    StepRecord record;
    const StepTime time = sample.modelled(profile, noCorrection, &record);
    const Seconds ofTrimmed(1 / untrimmedOverTrimmed(sample.jobWith(profile, noCorrection), time));
    return {record.training->modelUtilisation(ofTrimmed), record.training->hardwareUtilisation(ofTrimmed)};
}

std::optional<Finding> judgeUtilisation(const StepSample& sample, const ReferenceSystem& reference) {
    if (!sample.stack) {
        return std::nullopt;
    }
    return judgeMfu(utilisationsInOneSecond(sample, reference.design().profile).first / sample.step.value,
                    {MfuBasis::Formula::CausalAttention, factsOf(sample.plan.precision).multipliedBits},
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

/// In a weak sweep of a transformer, each GPU is taken to have the batch that it has in the system's job.
OrCaveat<StepSample> sampleOfSweep(const ScalingSweep& sweep, const SweepSize& size, const ReferenceSystem& reference) {
    const Job job = jobOf(reference.design(), reference.option(), noCorrection);
    const Workload& workload = job.workload;
    if (!sweep.isOfOneStep) {
        return stoppedBy(caveat::StepOrRunNotSaid{});
    }
    if (job.transformer == nullptr && sweep.isWeak != (workload.scaling == Scaling::Weak)) {
        return stoppedBy(caveat::OtherScaling{sweep.isWeak});
    }
    if (!*sweep.isOfOneStep && workload.runLength == RunLength::WallTime) {
        return stoppedBy(caveat::NoStepCount{});
    }
    const Count ranks = std::min(size.size, maxGpus + 1) * (sweep.countsNodes ? reference.fabric()->gpusPerNode : 1);
    StatedSetup setup;
    if (job.transformer != nullptr) {
        const Count own = reference.option().ranks > 0 ? reference.option().ranks : reference.fabric()->gpus();
        setup.globalBatch = std::max<Count>(1, job.batchOn(own) * (sweep.isWeak ? ranks : own) / own);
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
    const auto& run = result.measured<JobRun>();
    if (run.hasFailed()) {
        result.comparison.replaceCaveats({caveat::FailedJob{}});
        return {};
    }
    const Seconds step = medianStepTime(run).value_or(Seconds());
    auto sample =
        step.value > 0 ? sampleOn(reference, result.label.ranks, run.setup) : stoppedBy(caveat::NoStepTimes{});
    if (!sample) {
        result.comparison.replaceCaveats(sample.error());
        return {};
    }
    sample->step = step;
    result.label.nodes = reference.fabric()->nodesFor(sample->ranks);
    stateAssumedSetup(result.comparison, *sample);
    const auto ofUtilisation = judgeUtilisation(*sample, reference);
    if (ofUtilisation && ofUtilisation->kind == FindingKind::Impossible) {
        result.findings.push_back(*ofUtilisation);
        return {};
    }
    if (!isPlausible(result, *sample, reference)) {
        return {};
    }

    const Profile& profile = reference.design().profile;
    const StepTime modelled = sample->modelled(profile, noCorrection);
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
    } else if (const Seconds slowest =
                   modelled.total() * rangeOf(sample->jobWith(profile, noCorrection), modelled).high;
               sample->stack && step > slowest) {
        result.findings.push_back(findingOf(found::SlowStep{step, slowest}));
    }
    addOutputs(result, *sample, modelled.total(), reference);
    return result.health() >= Health::Suspect ? std::vector<StepSample>() : std::vector{std::move(*sample)};
}

std::vector<StepSample> judgeTrace(StoredResult& result, const ReferenceSystem& reference) {
    const auto& trace = result.measured<RankTrace>();
    if (trace.gpus > 1) {
        return {};
    }
    auto sample =
        trace.compute.value > 0 ? sampleOn(reference, result.label.ranks) : stoppedBy(caveat::NoComputeKernels{});
    if (const bool isOtherGpu = reference.isOtherGpu(trace.device); isOtherGpu || !sample) {
        result.comparison.replaceCaveats(isOtherGpu ? otherGpuCaveat(trace.device, reference) : sample.error());
        return {};
    }
    // Such a workload holds the trace's idle time, which a fit to its kernels would take out.
    if (isMadeFromTrace(sample->workload)) {
        return {};
    }
    sample->split = {trace.steps > 0 ? trace.compute / real(trace.steps) : Seconds(),
                     trace.exposedCommunication / trace.compute};
    result.label.nodes = reference.fabric()->nodesFor(sample->ranks);
    stateAssumedSetup(result.comparison, *sample);
    if (!isPlausible(result, *sample, reference)) {
        return {};
    }
    const StepTime modelled = sample->modelled(reference.design().profile, noCorrection);
    setPredicted(result, kpi::communication, waitingTime(modelled) / modelled.total());
    setPredicted(result, kpi::compute, busyTime(modelled).value);
    if (const Seconds exposed = modelled.total() * modelled.communicationShare();
        (exposed + modelled.hidden).value > 0) {
        setPredicted(result, kpi::overlap, modelled.hidden / (exposed + modelled.hidden));
    }
    if (const auto miss = sample->miss(reference.design().profile, noCorrection)) {
        result.comparison.share = std::exp(-*miss);
    }
    return {std::move(*sample)};
}

std::vector<StepSample> judgeSweep(StoredResult& result, const ReferenceSystem& reference) {
    const auto& sweep = result.measured<ScalingSweep>();
    const std::span<const SweepSize> sizes = result.fit->sizes();
    const auto largest =
        reference.holding(sweep.countsNodes ? sizes.back().size : reference.fabric()->nodesFor(sizes.back().size));
    std::erase_if(result.findings, [](const Finding& finding) { return finding.kind != FindingKind::UnlikeQuality; });
    std::ranges::move(sweepFindings(sweep, boundariesOf(sweep, largest.value_or(*reference.fabric())),
                                    reference.design().rules, reference.design().profile.calibration),
                      std::back_inserter(result.findings));
    if (result.has(FindingKind::Impossible)) {
        return {};
    }

    std::vector<StepSample> samples;
    for (const SweepSize& size : sizes.last(std::min(sizes.size(), mostSweepSizesFitted))) {
        auto sample = sampleOfSweep(sweep, size, reference);
        if (!sample) {
            result.comparison.replaceCaveats(sample.error());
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
        const double share = sample->modelled(reference.design().profile, noCorrection).total() / sample->step;
        if (const auto figure =
                std::ranges::find(result.figures, "on " + sweepSizeText(sweep.countsNodes, size.size), &Kpi::of);
            figure != result.figures.end()) {
            figure->predicted = figure->measured * share;
        }
        result.comparison.share = share;
        samples.push_back(std::move(*sample));
    }
    if (!samples.empty() && !result.comparison.caveats.empty()) {
        auto& caveats = result.comparison.caveats;
        caveats.insert(caveats.begin(),
                       std::make_shared<const ResultCaveat>(ResultCaveat{caveat::SomeSizesNotFitted{}}));
    }
    return samples;
}

} // namespace scalewright
