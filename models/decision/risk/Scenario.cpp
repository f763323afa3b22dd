#include "models/decision/risk/Scenario.h"

#include "models/core/Ids.h"
#include "models/demand/service/RunService.h"
#include "models/demand/service/ServiceNeed.h"
#include "models/design/inputs/Inputs.h"
#include "models/design/inputs/Relevance.h"
#include "models/fabric/Resize.h"
#include "models/workload/WorkloadChecks.h"

namespace scalewright {

Scenario::Scenario(const Design& design, const Assessment& assessment, FabricCache& cache)
    : m_design(corrected(design, {})), m_assessment(assessment), m_cache(cache), m_clusters(design.options.size()) {
    for (std::size_t index = 0; index < design.options.size(); ++index) {
        const OptionAssessment& assessed = assessment.options[index];
        const auto kindOf = [&](const Option& option) {
            return std::tie(option.workload, option.ranks, option.cluster, option.placement, option.plan,
                            option.replanning, option.stack);
        };
        m_firstAlike.push_back(std::ranges::find(design.options, kindOf(design.options[index]), kindOf) -
                               design.options.begin());
        m_overrides.push_back(overridesOf(m_design, m_design.options[index]).value());
        m_figures.emplace_back(assessed.figures).runs = assessed.isSound();
        m_busyReplicas.push_back(assessed.serving ? busyReplicasOf(index).value_or(0) : 0);
        if (assessed.isSound()) {
            ClusterSizes& sizes = cache.sizesOf(design.options[index].cluster, design.catalog);
            const Count gpus =
                assessed.serving ? assessed.serving->paidGpus : assessed.performance->ladder.target.ranks;
            m_clusters[index] = {sizes.drawn(), **sizes.holding(sizes.drawn().compiled.fabric->nodesFor(gpus))};
        }
    }
}

MovableInput Scenario::inputOf(const ParameterView& view) const {
    const Parameter& parameter = *view.parameter;
    const std::string& path = view.record.path;
    const Provenance provenance = view.provenance();
    const double value = std::get<double>(view.value());
    MovableInput input{
        view,  qualifiedLabel(m_design, view), parameter.unit == Unit::Currency ? Reach::Prices : Reach::Everything,
        value, provenance.low.value_or(value), provenance.high.value_or(value)};
    if (view.record.type == &procurementType() || path == "economics" || path == "limits") {
        input.reach = Reach::Terms;
    }
    return input;
}

MovableInput Scenario::inputAt(const std::string& path) const {
    return inputOf(*findParameter(m_design, path));
}

std::vector<MovableInput> Scenario::rangedInputs() const {
    std::vector<MovableInput> inputs;
    forEachRecord(viewOf(m_design), [&](const RecordView& record) {
        for (const Parameter& parameter : record.type->parameters) {
            if (const ParameterView view{&parameter, record}; view.takesSource() && view.applies()) {
                if (const Provenance provenance = view.provenance(); provenance.low != provenance.high &&
                                                                     inputOf(view).hasRange() &&
                                                                     !isOfUnusedWork(m_design, record)) {
                    inputs.push_back(inputOf(view));
                }
            }
        }
    });
    return inputs;
}

std::optional<Rung> Scenario::targetOn(std::size_t option, const FabricModel& fabric) const {
    const OptionAssessment& assessed = m_assessment.options[option];
    const Rung& target = assessed.performance->ladder.target;
    Profile profile = m_design.profile;
    profile.correction = assessed.review.correction();
    const Job own = jobOf(m_design, m_design.options[option]);
    const Job job{own.workload, profile,   target.plan,    own.transformer,
                  own.stack,    own.batch, own.spareNodes, own.repairTime};
    const bool canRun = firstError(checkWorkload(job.workload, &fabric)) == nullptr &&
                        (job.transformer ? planFault(job, fabric.gpu, target.ranks) == PlanFault::None
                                         : job.workload.memory <= fabric.gpu.memory * real(target.ranks));
    return canRun ? std::optional(timeRung(job, fabric, target.ranks)) : std::nullopt;
}

std::optional<double> Scenario::busyReplicasOf(std::size_t option) {
    const Option& own = m_design.options[option];
    const std::optional<FabricModel>& drawn = m_cache.sizesOf(own.cluster, m_design.catalog).drawn().compiled.fabric;
    const ServiceResult& serving = *m_assessment.options[option].serving;
    if (!drawn || drawn->gpus() < serving.size().shape.gpus() ||
        firstError(checkWorkload(*findById(m_design.workloads, own.workload), &*drawn)) != nullptr) {
        return std::nullopt;
    }
    return busyReplicas(m_design, own, serving, adjusted(*drawn, own.whatIf, own.placement));
}

OptionFigures Scenario::fleetAnew(std::size_t option, Reach reach) {
    const OptionAssessment& assessed = m_assessment.options[option];
    const Rung served = yearOfService(*assessed.serving);
    OptionFigures figures =
        figuresOf(m_design, m_design.options[option], m_clusters[option].first, m_clusters[option].second, &served);
    addFleetAndTenants(figures, assessed);
    if (reach == Reach::Everything) {
        const std::optional<double> busy = busyReplicasOf(option);
        figures.runs = busy.has_value();
        figures.fleet->load = busy ? *busy / m_busyReplicas[option] : 1;
    }
    return figures;
}

OptionFigures Scenario::figuresAnew(std::size_t option, Reach reach) {
    if (reach == Reach::Terms || !m_figures[option].runs) {
        return m_figures[option];
    }
    const OverrideScope scope(m_overrides[option]);
    if (m_figures[option].fleet) {
        return fleetAnew(option, reach);
    }
    const Option& own = m_design.options[option];
    const Performance& performance = *m_assessment.options[option].performance;
    const Rung& target = performance.ladder.target;
    if (reach == Reach::Prices || performance.isTimedBySweep()) {
        return figuresOf(m_design, own, m_clusters[option].first, m_clusters[option].second, &target);
    }
    OptionFigures broken = m_figures[option];
    broken.runs = false;
    ClusterSizes& sizes = m_cache.sizesOf(own.cluster, m_design.catalog);
    const std::optional<FabricModel>& drawn = sizes.drawn().compiled.fabric;
    if (!drawn || firstError(sizes.drawn().compiled.problems) != nullptr ||
        drawn->gpusPerNode != performance.fabric.gpusPerNode) {
        return broken;
    }
    const auto held = sizes.holding(drawn->nodesFor(target.ranks));
    const auto rung =
        held ? targetOn(option, adjusted(*(*held)->compiled.fabric, own.whatIf, own.placement)) : std::nullopt;
    return rung ? figuresOf(m_design, own, sizes.drawn(), **held, &*rung) : broken;
}

std::vector<OptionFigures> Scenario::figuresWith(const MovableInput& input, double value) {
    input.set(value);
    std::vector<OptionFigures> moved;
    moved.reserve(m_figures.size());
    for (std::size_t option = 0; option < m_figures.size(); ++option) {
        moved.push_back(figuresAnew(option, input.reach));
        moved.back().sharedGpus = m_figures[option].sharedGpus;
        moved.back().sharedStorage = m_figures[option].sharedStorage;
    }
    input.set(input.value);
    return moved;
}

std::vector<OptionScore> Scenario::scoresWith(const MovableInput& input, double value) {
    const std::vector<OptionFigures> moved = figuresWith(input, value);
    input.set(value);
    std::vector<OptionScore> scores = scoresOf(moved);
    input.set(input.value);
    return scores;
}

OptionScore Scenario::scoreFor(std::size_t option, const OptionFigures& figures) const {
    const OverrideScope scope(m_overrides[option]);
    return scoreOf(figures, m_design.options[option].terms, m_design);
}

std::vector<OptionScore> Scenario::scoresOf(std::span<const OptionFigures> allFigures) const {
    std::vector<OptionScore> scores;
    scores.reserve(allFigures.size());
    for (std::size_t option = 0; option < allFigures.size(); ++option) {
        scores.push_back(scoreFor(option, allFigures[option]));
    }
    return scores;
}

Result<OptionScore> Scenario::scoreAt(std::size_t option, const Rung& rung) const {
    const Option& own = m_design.options[option];
    const SizedCluster& drawn = m_clusters[option].first;
    const OverrideScope scope(m_overrides[option]);
    return resize(own.cluster, m_design.catalog, drawn.compiled.fabric->nodesFor(rung.ranks))
        .and_then([&](Cluster cluster) -> Result<OptionScore> {
            CompiledCluster compiled = compile(cluster, m_design.catalog);
            if (!compiled.fabric) {
                return fail("it would not be connected");
            }
            const SizedCluster sized{std::move(cluster), std::move(compiled)};
            return scoreOf(
                figuresOf(m_design, own, own.terms.tenure == Tenure::OwnAndBurst ? drawn : sized, sized, &rung),
                own.terms, m_design);
        });
}

OptionFigures slowedBy(OptionFigures figures, double factor, const Workload& workload) {
    if (figures.fleet) {
        figures.fleet->slowdown *= factor;
    } else if (workload.runLength == RunLength::WallTime && workload.sweep.empty()) {
        figures.stepShare *= factor;
    } else {
        figures.basis.run = figures.basis.run * factor;
        figures.slowestRun = figures.slowestRun * factor;
    }
    return figures;
}

} // namespace scalewright
