#include "models/decision/risk/Scenario.h"

#include "models/core/Ids.h"
#include "models/core/Overloaded.h"
#include "models/cost/quote/PricedBill.h"
#include "models/cost/quote/QuoteAtSize.h"
#include "models/decision/CommonWork.h"
#include "models/decision/risk/DefaultRanges.h"
#include "models/decision/sizing/ApplyRules.h"
#include "models/demand/service/RunService.h"
#include "models/design/cluster/ClusterRule.h"
#include "models/design/demand/DemandPlan.h"
#include "models/design/inputs/Inputs.h"
#include "models/design/inputs/Relevance.h"
#include "models/fabric/Resize.h"
#include "models/workload/WorkloadChecks.h"

namespace scalewright {

namespace {

/// Each option keeps its sizes, so a range on one moves nothing.
bool isSize(const ParameterView& view) {
    return view.record.type == &purchaseType() && view.parameter->key == "nodes";
}

/// As in withOverrides, a service life of the option's own leaves the horizon as it is.
OverrideScope scopeOfOverrides(const Design& design, std::vector<InputValue> own) {
    if (std::ranges::any_of(own, [](const InputValue& each) { return each.view.parameter->key == "life"; })) {
        own.push_back(heldHorizonOf(design));
    }
    return OverrideScope(own);
}

} // namespace

Scenario::Scenario(Design design, const Assessment& assessment, FabricCache& cache)
    : m_design(std::move(design)), m_assessment(assessment), m_cache(cache), m_clusters(m_design.options.size()) {
    // What was measured is already in each option's correction, and has no inputs to move.
    m_design.evidence.clear();
    m_design.systems.clear();
    const std::vector<Option>& options = m_design.options;
    const auto wayOfRunning = [](const Option& option) {
        return std::tie(option.workload, option.ranks, option.cluster, option.placement, option.plan, option.replanning,
                        option.stack, option.deployments);
    };
    for (std::size_t index = 0; index < options.size(); ++index) {
        const OptionAssessment& assessed = assessment.options[index];
        m_firstAlike.push_back(std::ranges::find(options, wayOfRunning(options[index]), wayOfRunning) -
                               options.begin());
        m_overrides.push_back(overridesOf(m_design, options[index]).value());
        m_figures.push_back({assessed.figures, assessed.isSound()});
        std::vector<double>& pressures = m_pressures.emplace_back();
        for (const TimedEntry& entry : assessed.work.entries) {
            pressures.push_back(entry.service() ? pressureOf(index, pressures.size(), *entry.service()).value_or(0)
                                                : 0);
        }
        if (assessed.isSound()) {
            ClusterSizes& sizes = cache.sizesOf(options[index].cluster, m_design.catalog);
            m_clusters[index] = {sizes.drawn(), **sizes.holding(assessed.cost.nodes)};
        }
    }
}

std::unique_ptr<Scenario> Scenario::fork() const {
    auto copy = std::make_unique<Scenario>(m_design, m_assessment, m_cache);
    copy->m_figures = m_figures;
    return copy;
}

const Workload& Scenario::workloadOf(std::size_t option) const {
    return *findById(m_design.workloads, m_design.options[option].workload);
}

MovableInput Scenario::inputOf(const ParameterView& view) const {
    const Parameter& parameter = *view.parameter;
    const std::string& path = view.record.path;
    const Provenance provenance = rangedProvenanceOf(m_design, view);
    const double value = std::get<double>(view.value());
    MovableInput input{
        view,  qualifiedLabel(m_design, view), parameter.unit == Unit::Currency ? Reach::Prices : Reach::Everything,
        value, provenance.low.value_or(value), provenance.high.value_or(value)};
    if (view.record.type == &procurementType() || view.record.type == &purchaseType() ||
        view.record.type == &demandType() || path == "economics" || path == "limits" || path.empty()) {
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
            if (const ParameterView view{&parameter, record}; view.takesSource() && view.applies() && !isSize(view)) {
                const Provenance provenance = rangedProvenanceOf(m_design, view);
                if (provenance.low != provenance.high && inputOf(view).hasRange() &&
                    !isOfUnusedWork(m_design, record)) {
                    inputs.push_back(inputOf(view));
                }
            }
        }
    });
    return inputs;
}

std::optional<Rung> Scenario::timedOn(std::size_t option, std::size_t entry, const FabricModel& fabric,
                                      Count ranks) const {
    const TimedEntry& timed = m_assessment.options[option].work.entries[entry];
    const auto& target = std::get<Rung>(timed.at);
    Job job = jobOf(m_design, deployedFor(m_design, m_design.options[option], entry), timed.correction);
    job.plan = target.plan;
    ranks = ranks > 0 ? ranks : target.ranks;
    const bool canRun = firstError(checkWorkload(job.workload, &fabric)) == nullptr &&
                        (job.transformer ? planFault(job, fabric.gpu, ranks) == PlanFault::None
                                         : job.workload.memory <= fabric.gpu.memory * real(ranks));
    return canRun ? std::optional(timeRung(job, fabric, ranks)) : std::nullopt;
}

std::optional<double> Scenario::pressureOf(std::size_t option, std::size_t entry, const ServiceResult& service) {
    const Option user = deployedFor(m_design, m_design.options[option], entry);
    ClusterSizes& sizes = m_cache.sizesOf(user.cluster, m_design.catalog);
    const std::optional<FabricModel>& drawn = sizes.drawn().compiled.fabric;
    if (!drawn || firstError(checkWorkload(*findById(m_design.workloads, user.workload), &*drawn)) != nullptr) {
        return std::nullopt;
    }
    return pressureOn(service, m_design, user, sizes);
}

void Scenario::sizeFleetsOverTheirRanges(RunCache& cache, const std::stop_token& stop) {
    for (std::size_t option = 0; option < m_figures.size(); ++option) {
        const std::vector<TimedEntry>& entries = m_assessment.options[option].work.entries;
        for (std::size_t entry = 0; m_figures[option].runs && entry < entries.size(); ++entry) {
            const ServiceResult* service = entries[entry].service();
            if (service == nullptr) {
                continue;
            }
            const Option user = deployedFor(m_design, m_design.options[option], entry);
            const bool isClosed = service->service.load.arrivals == Arrivals::ClosedLoop;
            const MovableInput load = inputAt(fmt::format("workloads.{}.service.load.{}", user.workload,
                                                          isClosed ? "clients" : "requests_per_second"));
            const RunSite site{m_design, m_cache.sizesOf(user.cluster, m_design.catalog), cache, stop};
            for (const double end : {load.low, load.high}) {
                load.set(end);
                const Corrections corrections{entries[entry].correction, MeasuredReplica{service->correction}};
                if (const auto size = end == load.value ? cancelled() : sizeService(site, user, corrections)) {
                    noteSizeAtLoad(*m_figures[option].needs[entry].need.fleet, *service, end / load.value, *size);
                }
            }
            load.set(load.value);
        }
    }
}

VariedFigures Scenario::repriced(std::size_t option, std::vector<EntryNeed> needs) const {
    const Clusters& clusters = m_clusters[option];
    return {figuresOf(m_design, m_design.options[option],
                      {clusters.drawn, clusters.held, m_assessment.options[option].cost.pods}, std::move(needs)),
            true};
}

std::optional<Need> Scenario::retimed(std::size_t option, std::size_t entry, ClusterSizes& sizes) {
    const Option& own = m_design.options[option];
    const TimedEntry& timed = m_assessment.options[option].work.entries[entry];
    const Workload& workload = *findById(m_design.workloads, entryFor(m_design, own, entry).workload);
    using MaybeNeed = std::optional<Need>;
    const auto ofSteps = [&](const Rung& target) {
        const FabricModel& drawn = *sizes.drawn().compiled.fabric;
        const Count wasDrawn = m_clusters[option].drawn.compiled.fabric->gpus();
        if (drawn.gpus() != wasDrawn && target.ranks <= wasDrawn &&
            (target.ranks == wasDrawn || target.ranks > drawn.gpus())) {
            const FabricModel fabric = adjusted(drawn, own.whatIf, own.placement);
            std::optional<Rung> rung;
            for (Count nodes = drawn.nodes; !rung && 2 * nodes > drawn.nodes; --nodes) {
                rung = timedOn(option, entry, fabric, nodes * drawn.gpusPerNode);
            }
            return rung ? MaybeNeed(needOf(workload, *rung)) : std::nullopt;
        }
        const auto held = sizes.holding(sizes.drawn().compiled.fabric->nodesFor(target.ranks));
        const auto rung = held ? timedOn(option, entry, adjusted(*(*held)->compiled.fabric, own.whatIf, own.placement))
                               : std::nullopt;
        return rung ? MaybeNeed(needOf(workload, *rung)) : std::nullopt;
    };
    const auto ofService = [&](const ServiceResult& service) {
        const std::optional<double> pressure = pressureOf(option, entry, service);
        Need need = m_figures[option].needs[entry].need;
        need.fleet->load = pressure.value_or(0) / m_pressures[option][entry];
        return pressure ? MaybeNeed(need) : std::nullopt;
    };
    return std::visit(Overloaded{[](std::monostate) { return MaybeNeed(); }, ofSteps,
                                 [&](const SweptSize&) { return MaybeNeed(timed.need); }, ofService},
                      timed.at);
}

VariedFigures Scenario::figuresAnew(std::size_t option, Reach reach) {
    const VariedFigures& assessed = m_figures[option];
    if (reach == Reach::Terms || !assessed.runs) {
        return assessed;
    }
    const OverrideScope scope = scopeOfOverrides(m_design, m_overrides[option]);
    if (reach == Reach::Prices) {
        return repriced(option, assessed.needs);
    }
    const Cluster& cluster = m_design.options[option].cluster;
    if (differingFrom(ruleOf(cluster), cluster.asked) != RuleChanges()) {
        return rewiredFigures(option);
    }
    return figuresOn(option, m_design, m_design.options[option]);
}

VariedFigures Scenario::rewiredFigures(std::size_t option) {
    // The scenario's inputs point into its design, so the parts that rewiring may add go into a copy.
    Design design = m_design;
    Option own = m_design.options[option];
    if (!applyRule(own, m_design, design.catalog)) {
        return {m_figures[option], false};
    }
    VariedFigures figures = figuresOn(option, design, own);
    // The score divides the lot among the purchases as they are in the design, so each keeps its share.
    figures.basis.ordered.nodes = m_figures[option].basis.ordered.nodes;
    return figures;
}

VariedFigures Scenario::figuresOn(std::size_t option, const Design& design, const Option& own) {
    const OptionCost& cost = m_assessment.options[option].cost;
    VariedFigures broken = m_figures[option];
    broken.runs = false;
    ClusterSizes& sizes = m_cache.sizesOf(own.cluster, design.catalog);
    const std::optional<FabricModel>& drawn = sizes.drawn().compiled.fabric;
    const FabricModel& wasDrawn = *m_clusters[option].drawn.compiled.fabric;
    if (!drawn || firstError(sizes.drawn().compiled.problems) != nullptr ||
        drawn->gpusPerNode != wasDrawn.gpusPerNode) {
        return broken;
    }
    std::vector<EntryNeed> needs = broken.needs;
    for (std::size_t entry = 0; entry < needs.size(); ++entry) {
        const std::optional<Need> need = retimed(option, entry, sizes);
        if (!need) {
            return broken;
        }
        needs[entry].need = *need;
    }
    const auto held = sizes.holding(cost.nodes > wasDrawn.nodes ? cost.nodes : drawn->nodes);
    return held ? VariedFigures{figuresOf(design, own, {sizes.drawn(), **held, cost.pods}, std::move(needs)), true}
                : broken;
}

std::vector<VariedFigures> Scenario::figuresWith(const MovableInput& input, double value) {
    input.set(value);
    std::vector<VariedFigures> moved;
    moved.reserve(m_figures.size());
    for (std::size_t option = 0; option < m_figures.size(); ++option) {
        moved.push_back(figuresAnew(option, input.reach));
    }
    input.set(input.value);
    for (Option& option : m_design.options) {
        option.cluster.asked = {};
    }
    return moved;
}

std::vector<OptionScore> Scenario::scoresWith(const MovableInput& input, double value, StartOfWork start) {
    const std::vector<VariedFigures> moved = figuresWith(input, value);
    const auto scored = [&] {
        return start == StartOfWork::Common ? scoresOf(moved) : withOwnStarts(moved, scoresOf(moved));
    };
    if (input.view.parameter->isComputed) {
        return scored();
    }
    input.set(value);
    std::vector<OptionScore> scores = scored();
    input.set(input.value);
    return scores;
}

OptionScore Scenario::scoreFor(std::size_t option, const OptionFigures& figures) const {
    const OverrideScope scope = scopeOfOverrides(m_design, m_overrides[option]);
    return scoreOf(figures, m_design.options[option], m_design, m_assessment.basis);
}

PlanBasis Scenario::basisOf(std::span<const VariedFigures> allFigures, Seconds workStart) const {
    PlanBasis basis{workStart};
    // Owned options that come before the baseline cannot run all the work, but the first may be the present cluster.
    const bool isOwnedFirst = m_design.options[m_assessment.baseline].terms.tenure == Tenure::Existing;
    for (std::size_t option = 0; option < (isOwnedFirst ? m_assessment.baseline : allFigures.size()); ++option) {
        if (m_design.options[option].terms.tenure == Tenure::Existing) {
            const OverrideScope scope = scopeOfOverrides(m_design, m_overrides[option]);
            addToBasis(basis, allFigures[option], m_design.options[option], m_design.economics);
        }
    }
    const OverrideScope scope = scopeOfOverrides(m_design, m_overrides[m_assessment.baseline]);
    addToBasis(basis, allFigures[m_assessment.baseline], m_design.options[m_assessment.baseline], m_design.economics);
    return basis;
}

std::vector<OptionScore> Scenario::scoresOf(std::span<const VariedFigures> allFigures) const {
    const std::vector<Option>& options = m_design.options;
    Seconds workStart = m_design.workStart;
    for (std::size_t option = 0; waitsForDeliveries(m_design) && option < options.size(); ++option) {
        const OverrideScope scope = scopeOfOverrides(m_design, m_overrides[option]);
        workStart = std::max(workStart, firstLeadTimeOf(options[option], m_design.economics));
    }
    const PlanBasis basis = basisOf(allFigures, workStart);
    std::vector<OptionScore> scores(allFigures.size());
    for (std::size_t option = 0; option < allFigures.size(); ++option) {
        if (m_figures[option].runs) {
            const OverrideScope scope = scopeOfOverrides(m_design, m_overrides[option]);
            scores[option] = scoreOf(allFigures[option], options[option], m_design, basis);
            scores[option].passes = scores[option].passes && allFigures[option].runs;
        }
    }
    return scores;
}

std::vector<OptionScore> Scenario::withOwnStarts(std::span<const VariedFigures> allFigures,
                                                 std::vector<OptionScore> scores) const {
    const std::vector<Option>& options = m_design.options;
    if (!waitsForDeliveries(m_design) || std::ranges::none_of(options, buysHardware)) {
        return scores;
    }
    for (std::size_t option = 0; option < options.size(); ++option) {
        if (m_figures[option].runs && !buysHardware(options[option])) {
            PlanBasis basis = basisOf(allFigures, {});
            const OverrideScope scope = scopeOfOverrides(m_design, m_overrides[option]);
            basis.workStart =
                std::max(m_assessment.basis.workStart, firstLeadTimeOf(options[option], m_design.economics));
            const OptionScore own = scoreOf(allFigures[option], options[option], m_design, basis);
            scores[option].tco = own.tco;
            scores[option].finish = own.finish;
        }
    }
    return scores;
}

std::vector<OptionScore> Scenario::scoresWith(std::size_t option, const VariedFigures& figures) const {
    std::vector<VariedFigures> allFigures = m_figures;
    allFigures[option] = figures;
    return scoresOf(allFigures);
}

Result<OptionScore> Scenario::scoreAt(std::size_t option, std::vector<EntryNeed> needs, Count gpus) const {
    const Option& own = m_design.options[option];
    const SizedCluster& drawn = m_clusters[option].drawn;
    const OverrideScope scope = scopeOfOverrides(m_design, m_overrides[option]);
    return resize(own.cluster, m_design.catalog, drawn.compiled.fabric->nodesFor(gpus))
        .and_then([&](Cluster cluster) -> Result<OptionScore> {
            CompiledCluster compiled = compile(cluster, m_design.catalog);
            if (!compiled.fabric) {
                return fail("it would not be connected");
            }
            const SizedCluster sized{std::move(cluster), std::move(compiled)};
            const SizedCluster& held = own.terms.tenure == Tenure::OwnAndBurst ? drawn : sized;
            Option quoted = own;
            if (own.quote.isGiven()) {
                const Count spareNodes = m_figures[option].basis.spareNodes;
                noteQuotedSize(quoted.quote, countPartsFor(m_design, own, m_clusters[option].held, spareNodes).lines);
            }
            return scoreOf(figuresOf(m_design, quoted, {held, held}, std::move(needs)), own, m_design,
                           m_assessment.basis);
        });
}

} // namespace scalewright
