#include "models/decision/Assess.h"

#include "models/core/Ids.h"
#include "models/decision/CommonWork.h"
#include "models/decision/Pods.h"
#include "models/decision/RecordedHistory.h"
#include "models/decision/SearchAhead.h"
#include "models/decision/risk/VariedFigures.h"
#include "models/decision/whatif/SizeCosts.h"
#include "models/demand/RunWork.h"
#include "models/design/OptionSize.h"
#include "models/design/cluster/Faults.h"
#include "models/design/demand/DemandPlan.h"
#include "models/design/inputs/Overrides.h"
#include "models/design/inputs/Parameters.h"
#include "models/diagnosis/ReviewEvidence.h"
#include "models/diagnosis/judge/DeploymentCorrections.h"
#include "models/facility/HallChecks.h"
#include "models/schema/ValueText.h"
#include "models/workload/WorkloadChecks.h"

#include <algorithm>

namespace scalewright {
namespace {

constexpr Seconds longestDatedRun = 100 * year;

void addProblems(std::vector<Problem>& all, const std::vector<Problem>& more, const std::string& parentPath = {}) {
    for (const Problem& problem : more) {
        all.push_back({problem.severity, problem.message, joinPath(parentPath, problem.path)});
    }
}

std::optional<FinishDates> finishDatesOf(const Design& design, const OptionAssessment& option) {
    const auto start = parseDate(design.startDate);
    const std::optional<Need>& need = option.work.need;
    if (!start || !need || !need->run || !(option.score->finish < longestDatedRun)) {
        return std::nullopt;
    }
    const auto after = [&](Seconds time) { return *start + std::chrono::days(static_cast<int>(time / day)); };
    const auto [earliest, latest] = option.finishRange();
    return FinishDates{after(option.score->finish), after(earliest), after(latest)};
}

std::optional<std::chrono::sys_days> inServiceDateOf(const Design& design, const OptionAssessment& option) {
    const auto start = parseDate(design.startDate);
    if (!start || option.work.service() == nullptr || !(option.score->finish < longestDatedRun)) {
        return std::nullopt;
    }
    return *start + std::chrono::days(static_cast<int>(option.score->finish / day));
}

/// The longest step of the main work at which all the work is done by its dates, with all of it slowed alike.
/// Empty if that is missed already, or holds even at the slow end of the step's range.
std::optional<Seconds> longestStepInTime(const Design& design, const Option& option, const OptionAssessment& assessed,
                                         const PlanBasis& basis) {
    const SteppedResult* stepped = assessed.work.stepped();
    if (stepped == nullptr || !assessed.score) {
        return std::nullopt;
    }
    const Design priced = withOverrides(design, option);
    const auto isInTime = [&](double slowdown) {
        const OptionScore score = scoreOf(slowedBy({assessed.figures}, slowdown), option, priced, basis);
        return score.held(LimitKind::Deadline).passes() && score.held(LimitKind::DueDates).passes() &&
               score.held(LimitKind::Work).passes();
    };
    double inTime = 1;
    double late = stepped->target().range.high;
    if (!isInTime(inTime) || isInTime(late)) {
        return std::nullopt;
    }
    // This is finer than the three digits that a pass mark shows.
    while (late - inTime > 1e-4) {
        const double middle = (inTime + late) / 2;
        (isInTime(middle) ? inTime : late) = middle;
    }
    return stepped->target().step.total() * inTime;
}

/// Requires a drawn cluster with a working fabric. The report on the repaired cluster is left out.
DrawingReport reportOnDrawing(const RunSite& site, const Option& option, const Job& job, const WorkResult& result) {
    const Ladder* ladder = ladderOf(result);
    return {.fabric = reportOnFabric(job, option, site.sizes, result),
            .curves = chosenCurves(site.design.curves, ladder ? jobOn(ladder->target, job) : job, option, site.sizes,
                                   ladder ? ladder->target.ranks : site.drawn().gpus())};
}

GpuCounts gpuCountsOf(const Option& option, const Catalog& catalog, const OptionAssessment& assessed) {
    GpuCounts gpus{.drawn = drawnGpusOf(option.cluster, catalog)};
    for (const TimedEntry& entry : assessed.work.entries) {
        gpus.used = std::max(gpus.used, entry.runs() ? entry.grownGpus() : 0);
    }
    gpus.billed = assessed.score ? assessed.score->tco.gpus : gpus.drawn;
    if (ownsHardware(option.terms.tenure) && assessed.score) {
        // Nodes that are down or that stand by are paid for, though they add no GPU that works.
        const Count down = option.cluster.nodeCount() - assessed.cost.nodes;
        gpus.billed +=
            (std::max<Count>(0, down) + assessed.figures.basis.spareNodes) * nodeTypeOf(option.cluster, catalog)->gpus;
    }
    return gpus;
}

/// Runs and costs the option.
OptionAssessment assessWork(RunSite site, const Option& option, const Study& study, PlanBasis& basis,
                            AssessCache& cache) {
    site.workStart = basis.workStart;
    const Design& design = site.design;
    OptionAssessment result{.id = option.id, .name = labelOf(option), .usesWhatIf = option.whatIf != WhatIf()};
    const std::string clusterPath = pathOf(option) + ".cluster";
    const SizedCluster& drawn = site.sizes.drawn();
    const std::optional<FabricModel>& fabric = drawn.compiled.fabric;
    const std::vector<Problem> workloadProblems =
        checkWorkload(*findById(design.workloads, option.workload), fabric ? &*fabric : nullptr);
    addProblems(result.problems, drawn.compiled.problems, clusterPath);
    addProblems(result.problems, workloadProblems);
    addProblems(result.problems, checkStacks(design, option));

    const CorrectionsOf correctionsOf = [&](const Option& user) { return correctionsFor(study, design, user); };
    WorkRun run{.work = {.entries = std::vector<TimedEntry>(entryCountOf(design))}, .held = &drawn};
    std::vector<Pod> pods;
    if (fabric) {
        run = runWork(site, option, correctionsOf);
        pods = podsOf(site, option, run.work.needs(), correctionsOf, cache.fabrics(), run.problems);
    }
    result.work = std::move(run.work);
    trustRecordedHours(design, option, result.work);
    addProblems(result.problems, run.problems);

    CostedOption costed =
        costOption(design, option, {drawn, heldClusterOf(option, site.sizes, run.held), pods, &cache.parts()},
                   result.work.needs(), basis, cache.queues());
    result.figures = std::move(costed.figures);
    result.cost = std::move(costed.cost);
    result.score = costed.score;
    result.schedule = std::move(costed.schedule);
    result.finish = finishDatesOf(design, result);
    result.inService = inServiceDateOf(design, result);
    addProblems(result.problems, costed.problems);
    addProblems(result.problems, result.cost.bill.problems, clusterPath);
    addProblems(result.problems, checkHall(*result.cost.bill.floor), clusterPath);
    result.gpus = gpuCountsOf(option, design.catalog, result);
    addProblems(result.problems, checkResult(option, result.work.result));
    std::ranges::stable_sort(result.problems, std::greater(), &Problem::severity);
    return result;
}

OptionAssessment assessOption(const Design& design, const Option& given, const Study& study, PlanBasis& basis,
                              AssessCache& cache, const std::stop_token& stop) {
    const RunSite site{design, cache.fabrics().sizesOf(given.cluster, design.catalog), cache.runs(), stop};
    OptionAssessment result = assessWork(site, given, study, basis, cache);
    Option option = given;
    if (!design.demand.empty()) {
        option.ranks = result.work.ladder() ? result.work.ladder()->target.ranks : option.ranks;
    }
    ReferenceSystem reference(design, option, site.sizes, result.name);
    const Correction correction = study.correctionFor(reference.calibrationKey(), calibrateOf(design, option));
    const Job job = jobOf(design, option, correction);
    if (reference.fabric() != nullptr) {
        result.drawing = reportOnDrawing(site, option, job, result.work.result);
    }
    result.review = reviewEvidence(study, reference,
                                   {result.work, result.score ? &result.score->tco : nullptr, result.cost.nodes,
                                    longestStepInTime(design, given, result, basis)});
    if (result.score) {
        result.conditions = conditionsOn(design, result);
        result.limits = checkLimits(result, mainEntryOf(design));
    }
    // This comes last, since compiling another cluster may push the option's own out of the cache.
    if (result.drawing && hasFaults(option.cluster)) {
        const ClusterSizes& repaired = cache.fabrics().sizesOf(withoutFaults(option.cluster), design.catalog);
        if (repaired.drawn().compiled.fabric) {
            result.drawing->repaired = reportOnFabric(job, option, repaired, result.work.result);
        }
    }
    return result;
}

/// Incomplete if it is stopped.
Assessment assessOptions(const Design& design, const std::shared_ptr<const Study>& study, AssessCache& cache,
                         const std::stop_token& stop) {
    Assessment assessment{.options = std::vector<OptionAssessment>(design.options.size()),
                          .basis = {workStartOf(design)},
                          .study = study};
    for (const std::size_t index : baselineOrderOf(design)) {
        if (stop.stop_requested()) {
            break;
        }
        assessment.baseline = assessment.basis.units.empty() ? index : assessment.baseline;
        assessment.options[index] = assessOption(design, design.options[index], *study, assessment.basis, cache, stop);
    }
    return assessment;
}

/// Empty unless it can run, misses a limit on its size, and has a smaller size that does not.
std::optional<LargestFit> largestFitOf(const Design& design, std::size_t index, const Assessment& assessment,
                                       AssessCache& cache, const std::stop_token& stop) {
    const Option& option = design.options[index];
    const OptionAssessment& assessed = assessment.options[index];
    const SizeLimits limits = sizeLimitsOf(design, option);
    if (!assessed.isSound() || isWithin(limits, *assessed.score, assessed.power())) {
        return std::nullopt;
    }
    const Count most = std::max(option.cluster.nodeCount(), assessed.cost.nodes) - 1;
    const auto fitted = fitOption(limits, design, index, assessment, most, cache, stop);
    if (!fitted) {
        return std::nullopt;
    }
    const OptionAssessment& smaller = fitted->assessed;
    LargestFit fit{fitted->option.cluster.nodeCount(), smaller.gpus.drawn, fitted->holdsWork};
    if (fit.holdsWork && !smaller.passes()) {
        fit.missed = smaller.tightestLimit();
    }
    return fit;
}

} // namespace

Result<FittedOption> fitOption(const SizeLimits& limits, const Design& design, std::size_t index,
                               const Assessment& assessment, Count most, AssessCache& cache,
                               const std::stop_token& stop) {
    // A plan's axes divide one of any so many neighbouring sizes, unless they are very wide.
    constexpr Count mostSizesTried = 32;
    const Option& option = design.options[index];
    const auto largest =
        mostNodesWithin(limits, design, option, assessment.options[index], assessment.basis, most, stop);
    if (!largest) {
        return passOn(largest);
    }
    const Count step = sizeStepOf(option, design.catalog);
    std::optional<FittedOption> first;
    Design sized = design;
    for (Count nodes = *largest; nodes > std::max<Count>(0, *largest - mostSizesTried * step); nodes -= step) {
        auto smaller = withNodes(option, design, nodes);
        if (!smaller || stop.stop_requested()) {
            return smaller ? cancelled() : passOn(smaller);
        }
        sized.options[index] = *smaller;
        // The baseline's own size is part of what makes the work the same for all.
        PlanBasis basis = index == assessment.baseline ? PlanBasis{assessment.basis.workStart} : assessment.basis;
        FittedOption fitted{std::move(*smaller),
                            assessOption(sized, sized.options[index], *assessment.study, basis, cache, stop)};
        const OptionAssessment& assessed = fitted.assessed;
        fitted.holdsWork = assessed.isSound() && isWithin(limits, *assessed.score, assessed.power());
        // Work that makes the cluster grow would do the same to any smaller one.
        if (fitted.holdsWork || assessed.cost.nodes > nodes) {
            return fitted;
        }
        if (!first) {
            first = std::move(fitted);
        }
    }
    return std::move(*first);
}

Result<std::shared_ptr<const Study>> AssessCache::studyOf(const Design& design, const Readings& readings,
                                                          const std::stop_token& stop) {
    if (m_study && haveSameEvidence(design, m_studied)) {
        return m_study;
    }
    return studyEvidence(design, readings, m_fabrics, stop).map([&](Study&& study) {
        m_studied = design;
        m_study = std::make_shared<const Study>(std::move(study));
        return m_study;
    });
}

PlanBasis basisOf(const Design& design, const Study& study, AssessCache& cache, const std::stop_token& stop) {
    PlanBasis basis{workStartOf(design)};
    for (const std::size_t index : baselineOrderOf(design)) {
        if (basis.units.empty()) {
            const Option& option = design.options[index];
            assessWork({design, cache.fabrics().sizesOf(option.cluster, design.catalog), cache.runs(), stop}, option,
                       study, basis, cache);
        }
    }
    return basis;
}

OptionAssessment assessAlone(const Design& design, std::size_t index, const Study& study, PlanBasis basis, Sizes sizes,
                             AssessCache& cache, const std::stop_token& stop) {
    const Option& option = design.options[index];
    basis.workStart = workStartOf(design);
    OptionAssessment result =
        assessWork({design, cache.fabrics().sizesOf(option.cluster, design.catalog), cache.runs(), stop, sizes}, option,
                   study, basis, cache);
    if (result.score) {
        result.limits = checkLimits(*result.score);
    }
    return result;
}

Result<Assessment> assess(const Design& design, const Readings& readings, AssessCache& cache,
                          const std::stop_token& stop) {
    const auto study = cache.studyOf(design, readings, stop);
    if (!study) {
        return passOn(study);
    }
    searchAhead(design, **study, cache, stop);
    // A first pass finds the fleets that are not known yet, so that they can be simulated side by side.
    FleetCache& fleets = cache.runs().fleets;
    const bool simulates = !fleets.isEstimating();
    if (simulates) {
        fleets.startEstimating();
    }
    Assessment assessment = assessOptions(design, *study, cache, stop);
    if (simulates && fleets.stopEstimating()) {
        fleets.simulateEstimated(stop);
        assessment = assessOptions(design, *study, cache, stop);
    }
    if (stop.stop_requested()) {
        return cancelled();
    }
    for (std::size_t index = 0; index < design.options.size(); ++index) {
        OptionAssessment& assessed = assessment.options[index];
        assessed.largestFit = largestFitOf(design, index, assessment, cache, stop);
        if (design.explorer.showsCosts() && assessed.work.ladder() != nullptr) {
            assessed.sizeCosts = costSizes(design, design.options[index], assessed.work.result, assessment.basis, stop);
        }
    }
    if (stop.stop_requested()) {
        return cancelled();
    }
    assessment.blended = blendedScores(design.score, assessment.options);
    assessment.verdict = verdictOn(design, assessment.options);
    return assessment;
}

} // namespace scalewright
