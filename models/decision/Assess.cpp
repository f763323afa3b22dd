#include "models/decision/Assess.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/decision/BuiltOption.h"
#include "models/decision/LimitChecks.h"
#include "models/decision/OptionCost.h"
#include "models/decision/Verdict.h"
#include "models/decision/serving/AddServing.h"
#include "models/demand/service/ServiceNeed.h"
#include "models/design/cluster/Faults.h"
#include "models/design/inputs/Parameters.h"
#include "models/diagnosis/ReviewEvidence.h"
#include "models/schema/ValueText.h"
#include "models/workload/RankGroups.h"
#include "models/workload/WorkloadChecks.h"
#include "models/workload/search/BestPlan.h"

#include <algorithm>

namespace scalewright {
namespace {

/// How far the ladder goes past the larger of the target and the drawing: always, and in search of the knee.
constexpr Count ladderReach = 8;
constexpr Count kneeReach = 32;

void addProblems(std::vector<Problem>& all, const std::vector<Problem>& more, const std::string& parentPath) {
    for (const Problem& problem : more) {
        all.push_back({problem.severity, problem.message, joinPath(parentPath, problem.path)});
    }
}

LadderSettings settingsFor(const Design& design, const Option& option, const FabricModel& drawn, Count target) {
    return {.granule = granuleOf(jobOf(design, option), drawn),
            .targetRanks = target,
            .topRanks = std::max(target, drawn.gpus()) * ladderReach,
            .kneeSearchRanks = std::max(target, drawn.gpus()) * kneeReach,
            .efficiencyTarget = design.limits.efficiencyTarget,
            .whatIf = option.whatIf,
            .placement = option.placement,
            .replanning = option.replanning};
}

void warnIfPastTheKnee(const Ladder& ladder, const std::string& path, std::vector<Problem>& problems) {
    if (ladder.target.efficiency < ladder.efficiencyTarget) {
        problems.push_back({Severity::Warning,
                            fmt::format("On {} the job is {} efficient, short of the {} target. The knee is at {}.",
                                        counted(ladder.target.ranks, "GPU"), percentText(ladder.target.efficiency),
                                        percentText(ladder.efficiencyTarget), countText(ladder.kneeRanks)),
                            path});
    }
}

void checkCheckpoints(const RunOutlook& run, const std::string& clusterPath, std::vector<Problem>& problems) {
    if (run.hasNowhereToSave()) {
        problems.push_back({Severity::Error,
                            fmt::format("The job saves checkpoints of {}, and no working storage is connected to every "
                                        "node. Draw or repair some.",
                                        text(run.checkpoint.size)),
                            clusterPath});
    }
}

/// Gives a transformer's trouble to `result` if its plan is why there is no ladder.
Result<Ladder> climb(const Design& design, const Option& option, ClusterSizes& sizes, OptionAssessment& result,
                     const std::stop_token& stop) {
    const FabricModel& drawn = *sizes.drawn().compiled.fabric;
    const Job job = jobOf(design, option);
    const bool searches = job.transformer != nullptr && option.replanning == Replanning::EverySize;
    Count ranks = ranksWithOwnPlan(job, option, drawn);
    if (searches && option.ranks == 0) {
        ranks = searchSiteOf(job, option, sizes, stop)->ranks;
    } else if (searches || (job.transformer != nullptr && ranks / 2 >= std::max(option.ranks, drawn.gpus()))) {
        // A plan that is far too wide is at fault, and no reason to buy a larger cluster.
        ranks = option.ranks == 0 ? drawn.gpus() : drawn.nodesFor(option.ranks) * drawn.gpusPerNode;
    }
    const Result<PlanSite> site = siteOf(ranks, option, sizes);
    if (!site) {
        return passOn(site);
    }
    if (job.transformer != nullptr && !(searches && anyPlanRuns(job, drawn, ranks))) {
        result.planTrouble = troubleAt(*site, job, option, sizes, stop);
    }
    if (result.planTrouble) {
        return fail("{}", result.planTrouble->message());
    }
    return buildLadder(sizes, job, settingsFor(design, option, drawn, ranks), stop);
}

/// The same for a job that a sweep times. It gives the sizing to `result`.
Result<Ladder> climbSweep(const Design& design, const Option& option, const Study& study, ClusterSizes& sizes,
                          OptionAssessment& result, Caveats& caveats) {
    const FabricModel& drawn = *sizes.drawn().compiled.fabric;
    const Workload& workload = *findById(design.workloads, option.workload);
    const Count ranks = option.ranks == 0 ? drawn.gpus() : drawn.nodesFor(option.ranks) * drawn.gpusPerNode;
    const auto batch = siteOf(ranks, option, sizes).and_then([&](const PlanSite&) {
        return MeasuredBatch::of(workload, study, design.profile, drawn.gpusPerNode);
    });
    return batch.map([&](const MeasuredBatch& measured) {
        const CalibrationKey own = calibrationKeyOf(design, option);
        caveats.sweepRepeats = measured.repeats();
        caveats.isSweepOfOtherParts =
            !measured.calibrationKey().node.empty() &&
            (measured.calibrationKey().node != own.node || measured.calibrationKey().network != own.network);
        if (design.limits.window.value > 0) {
            result.sizing = sizeBatch(measured, design.limits, workload, ranks, drawn.gpusPerNode);
        }
        return measured.ladderTo(ranks, drawn.gpus(), drawn.gpusPerNode, design.limits.efficiencyTarget);
    });
}

void addRepaired(OptionAssessment& result, const Design& design, const Option& option, FabricCache& cache) {
    if (hasFaults(option.cluster) && result.fabric) {
        const ClusterSizes& sizes = cache.sizesOf(withoutFaults(option.cluster), design.catalog);
        if (sizes.drawn().compiled.fabric) {
            result.repaired = reportOnJob(jobOf(design, option), option, sizes, result.performance);
        }
    }
}

OptionAssessment assessOption(const Design& design, const Option& option, const Study& study, Caveats& caveats,
                              ClusterSizes& sizes, FleetCache& fleets, const std::stop_token& stop) {
    OptionAssessment result{.id = option.id, .name = labelOf(option), .usesWhatIf = option.whatIf != WhatIf()};
    const std::string clusterPath = pathOf(option) + ".cluster";
    const Workload& workload = *findById(design.workloads, option.workload);
    const std::optional<FabricModel>& drawn = sizes.drawn().compiled.fabric;
    const std::vector<Problem> workloadProblems = checkWorkload(workload, drawn ? &*drawn : nullptr);
    addProblems(result.problems, sizes.drawn().compiled.problems, clusterPath);
    addProblems(result.problems, workloadProblems, "");

    const SizedCluster* bought = &sizes.drawn();
    std::optional<Ladder> ladder;
    std::optional<Rung> servedYear;
    const ServingSite site{design, study, sizes, fleets, stop};
    const bool canRun = drawn && firstError(workloadProblems) == nullptr;
    if (canRun && workload.isService()) {
        bought = &addService(result, site, option);
        servedYear = result.serving ? std::optional(yearOfService(*result.serving)) : std::nullopt;
    } else if (canRun) {
        auto built = workload.sweep.empty() ? climb(design, option, sizes, result, stop)
                                            : climbSweep(design, option, study, sizes, result, caveats);
        if (built) {
            bought = *sizes.holding(drawn->nodesFor(built->target.ranks));
            ladder = std::move(*built);
        } else {
            result.problems.push_back(
                {Severity::Error, built.error().message, pathOf(option) + (result.planTrouble ? ".plan" : "")});
        }
    }

    const Rung* const ownJob = ladder ? &ladder->target : nullptr;
    addSharing(result, site, option, *bought, ownJob);
    addCost(result, design, option, sizes.drawn(), *bought, servedYear ? &*servedYear : ownJob, caveats);
    addProblems(result.problems, countParts(sizes.drawn(), design.catalog).problems, clusterPath);
    if (ladder) {
        result.performance = performanceOf(design, std::move(*ladder),
                                           adjusted(*bought->compiled.fabric, option.whatIf, option.placement), result);
        warnIfPastTheKnee(result.performance->ladder, pathOf(option), result.problems);
        checkCheckpoints(result.performance->ladder.target.run, clusterPath, result.problems);
    }
    if (drawn) {
        const Job job = jobOf(design, option);
        const Rung* target = result.performance ? &result.performance->ladder.target : nullptr;
        result.fabric = reportOnJob(job, option, sizes, result.performance);
        result.curves = chosenCurves(design.curves, target ? jobOn(*target, job) : job, option, sizes,
                                     target ? target->ranks : drawn->gpus());
    }

    std::ranges::stable_sort(result.problems, std::greater(), &Problem::severity);
    return result;
}

} // namespace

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

Design corrected(const Design& design, Correction correction) {
    Design timed = design;
    timed.evidence.clear();
    timed.systems.clear();
    timed.profile.correction = std::move(correction);
    return timed;
}

Result<Assessment> assess(const Design& design, const Readings& readings, AssessCache& cache,
                          const std::stop_token& stop) {
    const CurrencyScope scope(design.catalog.currency);
    const auto study = cache.studyOf(design, readings, stop);
    if (!study) {
        return passOn(study);
    }
    Assessment assessment{.study = *study};
    Design timed = corrected(design, {});
    for (const Option& option : design.options) {
        ClusterSizes& sizes = cache.fabrics().sizesOf(option.cluster, design.catalog);
        ReferenceSystem reference(design, option, sizes, labelOf(option));
        timed.profile.correction = assessment.study->correctionFor(reference.calibrationKey(), design.calibrate);
        Caveats caveats;
        OptionAssessment& assessed = assessment.options.emplace_back(
            assessOption(timed, option, *assessment.study, caveats, sizes, cache.fleets(), stop));
        assessed.review = reviewEvidence(*assessment.study, reference, assessed);
        if (assessed.score) {
            assessed.limits = checkLimits(*assessed.score, caveats, &assessed);
        }
        addRepaired(assessed, timed, option, cache.fabrics());
        if (stop.stop_requested()) {
            return cancelled();
        }
    }
    scoreOptions(design.score, assessment.options);
    assessment.verdict = verdictOn(design, assessment.options);
    return assessment;
}

} // namespace scalewright
