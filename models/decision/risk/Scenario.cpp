#include "models/decision/risk/Scenario.h"

#include "models/core/Ids.h"
#include "models/core/Overloaded.h"
#include "models/demand/service/RunService.h"
#include "models/design/inputs/Inputs.h"
#include "models/design/inputs/Relevance.h"
#include "models/fabric/Resize.h"
#include "models/workload/WorkloadChecks.h"

namespace scalewright {

Scenario::Scenario(Design design, const Assessment& assessment, FabricCache& cache)
    : m_design(std::move(design)), m_assessment(assessment), m_cache(cache), m_clusters(m_design.options.size()) {
    // What was measured is already in each option's correction, and has no inputs to move.
    m_design.evidence.clear();
    m_design.systems.clear();
    const std::vector<Option>& options = m_design.options;
    const auto wayOfRunning = [](const Option& option) {
        return std::tie(option.workload, option.ranks, option.cluster, option.placement, option.plan, option.replanning,
                        option.stack);
    };
    for (std::size_t index = 0; index < options.size(); ++index) {
        const OptionAssessment& assessed = assessment.options[index];
        m_firstAlike.push_back(std::ranges::find(options, wayOfRunning(options[index]), wayOfRunning) -
                               options.begin());
        m_overrides.push_back(overridesOf(m_design, options[index]).value());
        m_figures.push_back({assessed.figures, assessed.isSound()});
        const ServiceResult* service = assessed.work.service();
        m_busyReplicas.push_back(service != nullptr ? busyReplicasOf(index, *service).value_or(0) : 0);
        if (assessed.isSound()) {
            ClusterSizes& sizes = cache.sizesOf(options[index].cluster, m_design.catalog);
            const Count nodes = sizes.drawn().compiled.fabric->nodesFor(assessed.work.need->gpus);
            m_clusters[index] = {sizes.drawn(), **sizes.holding(nodes)};
        }
    }
}

const Workload& Scenario::workloadOf(std::size_t option) const {
    return *findById(m_design.workloads, m_design.options[option].workload);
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

std::optional<Rung> Scenario::timedOn(std::size_t option, const Rung& target, const FabricModel& fabric) const {
    Job job = jobOf(m_design, m_design.options[option], m_assessment.options[option].review.correction());
    job.plan = target.plan;
    const bool canRun = firstError(checkWorkload(job.workload, &fabric)) == nullptr &&
                        (job.transformer ? planFault(job, fabric.gpu, target.ranks) == PlanFault::None
                                         : job.workload.memory <= fabric.gpu.memory * real(target.ranks));
    return canRun ? std::optional(timeRung(job, fabric, target.ranks)) : std::nullopt;
}

std::optional<double> Scenario::busyReplicasOf(std::size_t option, const ServiceResult& service) {
    const Option& own = m_design.options[option];
    const std::optional<FabricModel>& drawn = m_cache.sizesOf(own.cluster, m_design.catalog).drawn().compiled.fabric;
    if (!drawn || drawn->gpus() < service.size().shape.gpus() ||
        firstError(checkWorkload(workloadOf(option), &*drawn)) != nullptr) {
        return std::nullopt;
    }
    return busyReplicas(m_design, own, service, adjusted(*drawn, own.whatIf, own.placement));
}

VariedFigures Scenario::repriced(std::size_t option, const Need& need) const {
    const Clusters& clusters = m_clusters[option];
    return {figuresOf(m_design, m_design.options[option], clusters.drawn, clusters.held, need), true};
}

VariedFigures Scenario::reloadedFleet(std::size_t option, const ServiceResult& service) {
    VariedFigures figures = repriced(option, *m_assessment.options[option].work.need);
    const std::optional<double> busy = busyReplicasOf(option, service);
    figures.runs = busy.has_value();
    figures.need->fleet->load = busy ? *busy / m_busyReplicas[option] : 1;
    return figures;
}

VariedFigures Scenario::retimedJob(std::size_t option, const SteppedResult& stepped) {
    const Option& own = m_design.options[option];
    VariedFigures broken = m_figures[option];
    broken.runs = false;
    ClusterSizes& sizes = m_cache.sizesOf(own.cluster, m_design.catalog);
    const std::optional<FabricModel>& drawn = sizes.drawn().compiled.fabric;
    if (!drawn || firstError(sizes.drawn().compiled.problems) != nullptr ||
        drawn->gpusPerNode != stepped.fabric.gpusPerNode) {
        return broken;
    }
    const auto held = sizes.holding(drawn->nodesFor(stepped.target().ranks));
    const auto rung =
        held ? timedOn(option, stepped.target(), adjusted(*(*held)->compiled.fabric, own.whatIf, own.placement))
             : std::nullopt;
    if (!rung) {
        return broken;
    }
    return {figuresOf(m_design, own, sizes.drawn(), **held, needOf(workloadOf(option), *rung)), true};
}

VariedFigures Scenario::figuresAnew(std::size_t option, Reach reach) {
    const VariedFigures& assessed = m_figures[option];
    if (reach == Reach::Terms || !assessed.runs) {
        return assessed;
    }
    const OverrideScope scope(m_overrides[option]);
    const OptionWork& work = m_assessment.options[option].work;
    if (reach == Reach::Prices) {
        return repriced(option, *work.need);
    }
    VariedFigures moved = std::visit(
        Overloaded{[&](const Untimed&) { return assessed; },
                   [&](const SteppedResult& stepped) { return retimedJob(option, stepped); },
                   [&](const SweepResult& swept) { return repriced(option, needOf(workloadOf(option), swept.target)); },
                   [&](const ServiceResult& service) { return reloadedFleet(option, service); }},
        work.result);
    // Tenants are not timed again, so the peak of a shared cluster stays as it was assessed.
    moved.need->sharedGpus = work.need->sharedGpus;
    moved.need->sharedStorage = work.need->sharedStorage;
    return moved;
}

std::vector<VariedFigures> Scenario::figuresWith(const MovableInput& input, double value) {
    input.set(value);
    std::vector<VariedFigures> moved;
    moved.reserve(m_figures.size());
    for (std::size_t option = 0; option < m_figures.size(); ++option) {
        moved.push_back(figuresAnew(option, input.reach));
    }
    input.set(input.value);
    return moved;
}

std::vector<OptionScore> Scenario::scoresWith(const MovableInput& input, double value) {
    const std::vector<VariedFigures> moved = figuresWith(input, value);
    input.set(value);
    std::vector<OptionScore> scores = scoresOf(moved);
    input.set(input.value);
    return scores;
}

OptionScore Scenario::scoreFor(std::size_t option, const VariedFigures& figures) const {
    const OverrideScope scope(m_overrides[option]);
    OptionScore score = scoreOf(figures, m_design.options[option].terms, m_design);
    score.passes = score.passes && figures.runs;
    return score;
}

std::vector<OptionScore> Scenario::scoresOf(std::span<const VariedFigures> allFigures) const {
    std::vector<OptionScore> scores;
    scores.reserve(allFigures.size());
    for (std::size_t option = 0; option < allFigures.size(); ++option) {
        scores.push_back(scoreFor(option, allFigures[option]));
    }
    return scores;
}

Result<OptionScore> Scenario::scoreAt(std::size_t option, const Need& need) const {
    const Option& own = m_design.options[option];
    const SizedCluster& drawn = m_clusters[option].drawn;
    const OverrideScope scope(m_overrides[option]);
    return resize(own.cluster, m_design.catalog, drawn.compiled.fabric->nodesFor(need.gpus))
        .and_then([&](Cluster cluster) -> Result<OptionScore> {
            CompiledCluster compiled = compile(cluster, m_design.catalog);
            if (!compiled.fabric) {
                return fail("it would not be connected");
            }
            const SizedCluster sized{std::move(cluster), std::move(compiled)};
            return scoreOf(
                figuresOf(m_design, own, own.terms.tenure == Tenure::OwnAndBurst ? drawn : sized, sized, need),
                own.terms, m_design);
        });
}

} // namespace scalewright
