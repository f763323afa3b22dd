#include "models/decision/Assess.h"

#include "models/core/Ids.h"
#include "models/decision/BilledCluster.h"
#include "models/demand/RunWork.h"
#include "models/design/cluster/Faults.h"
#include "models/design/inputs/Parameters.h"
#include "models/diagnosis/ReviewEvidence.h"
#include "models/diagnosis/judge/DeploymentCorrections.h"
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
    const auto after = [&](Seconds run) {
        return *start + std::chrono::days(static_cast<int>((option.score->tco.leadTime + run) / day));
    };
    return FinishDates{after(need->run->expected), after(need->run->shortest), after(need->run->longest)};
}

/// Requires a drawn cluster with a working fabric. The report on the repaired cluster is left out.
DrawingReport reportOnDrawing(const RunSite& site, const Option& option, const Job& job, const WorkResult& result) {
    const Ladder* ladder = ladderOf(result);
    return {.fabric = reportOnFabric(job, option, site.sizes, result),
            .curves = chosenCurves(site.design.curves, ladder ? jobOn(ladder->target, job) : job, option, site.sizes,
                                   ladder ? ladder->target.ranks : site.drawn().gpus())};
}

/// Runs and costs the option.
OptionAssessment assessWork(const RunSite& site, const Option& option, const Study& study) {
    const Design& design = site.design;
    OptionAssessment result{.id = option.id, .name = labelOf(option), .usesWhatIf = option.whatIf != WhatIf()};
    const std::string clusterPath = pathOf(option) + ".cluster";
    const SizedCluster& drawn = site.sizes.drawn();
    const std::optional<FabricModel>& fabric = drawn.compiled.fabric;
    const std::vector<Problem> workloadProblems =
        checkWorkload(*findById(design.workloads, option.workload), fabric ? &*fabric : nullptr);
    addProblems(result.problems, drawn.compiled.problems, clusterPath);
    addProblems(result.problems, workloadProblems);

    WorkRun run{.held = &drawn};
    if (fabric && firstError(workloadProblems) == nullptr) {
        run = runWork(site, option, [&](const Option& deployed) { return correctionsFor(study, design, deployed); });
    }
    result.work = std::move(run.work);
    addProblems(result.problems, run.problems);

    CostedOption costed = costOption(design, option, drawn, *run.held, result.work.need);
    result.figures = costed.figures;
    result.cost = std::move(costed.cost);
    result.score = costed.score;
    result.finish = finishDatesOf(design, result);
    addProblems(result.problems, costed.problems);
    addProblems(result.problems, countParts(drawn, design.catalog).problems, clusterPath);
    addProblems(result.problems, checkResult(option, result.work.result));
    std::ranges::stable_sort(result.problems, std::greater(), &Problem::severity);
    return result;
}

OptionAssessment assessOption(const Design& design, const Option& option, const Study& study, AssessCache& cache,
                              const std::stop_token& stop) {
    const RunSite site{design, cache.fabrics().sizesOf(option.cluster, design.catalog), cache.fleets(), stop};
    OptionAssessment result = assessWork(site, option, study);
    ReferenceSystem reference(design, option, site.sizes, result.name);
    const Correction correction = study.correctionFor(reference.calibrationKey(), design.calibrate);
    const Job job = jobOf(design, option, correction);
    if (reference.fabric()) {
        result.drawing = reportOnDrawing(site, option, job, result.work.result);
    }
    result.review = reviewEvidence(study, reference,
                                   {result.work, result.score ? &result.score->tco : nullptr,
                                    reference.fabric() ? billedNodes(result, *reference.fabric()) : 0});
    if (result.score) {
        result.limits = checkLimits(result);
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

Result<Assessment> assess(const Design& design, const Readings& readings, AssessCache& cache,
                          const std::stop_token& stop) {
    const auto study = cache.studyOf(design, readings, stop);
    if (!study) {
        return passOn(study);
    }
    Assessment assessment{.study = *study};
    for (const Option& option : design.options) {
        assessment.options.push_back(assessOption(design, option, **study, cache, stop));
        if (stop.stop_requested()) {
            return cancelled();
        }
    }
    assessment.blended = blendedScores(design.score, assessment.options);
    assessment.verdict = verdictOn(design, assessment.options);
    return assessment;
}

} // namespace scalewright
