#include "models/decision/whatif/Levers.h"

#include "models/core/Ids.h"
#include "models/core/Overloaded.h"
#include "models/core/Text.h"
#include "models/demand/stepped/RunStepped.h"
#include "models/design/cluster/ClusterRule.h"
#include "models/design/cluster/Faults.h"
#include "models/design/demand/DemandPlan.h"
#include "models/fabric/Rewire.h"
#include "models/fabric/generate/InferSpec.h"
#include "models/scaling/SparePool.h"

namespace scalewright {
namespace {

/// The input of a stack that says how much of one kind of traffic it leaves exposed.
struct OverlapInput {
    Activity traffic;
    const char* key;
    /// Null for the experts, whose overlap is on or off.
    double StackProfile::* share;

    double exposedIn(const StackProfile& stack) const {
        const double ifSwitched = stack.overlapsExperts ? 0 : 1;
        return share != nullptr ? stack.*share : ifSwitched;
    }

    /// Requires a library that has a stack.
    const StackProfile& bestIn(const Catalog& library) const {
        return *std::ranges::min_element(library.stacks, {}, [&](const StackProfile& each) { return exposedIn(each); });
    }
};

constexpr std::array<OverlapInput, 4> overlapInputs{
    {{Activity::TensorTraffic, "tensor_exposed", &StackProfile::tensorExposed},
     {Activity::PipelineTraffic, "sends_exposed", &StackProfile::sendsExposed},
     {Activity::DataTraffic, "data_exposed", &StackProfile::dataExposed},
     {Activity::ExpertTraffic, "expert_overlap", nullptr}}};

/// Sums of gradients, and halos, are what codes commonly hide. What a layer waits for, they cannot.
bool mayRunBesideCompute(const Phase& phase) {
    const bool isSum = phase.collective == Collective::AllReduce || phase.collective == Collective::ReduceScatter;
    return phase.kind == PhaseKind::Halo || (phase.kind == PhaseKind::Collective && isSum &&
                                             (phase.among == Among::AllRanks || phase.among == Among::DataAxis));
}

class LeverFinder {
public:
    LeverFinder(const Design& design, const Option& option, const OptionAssessment& assessed, const Catalog& library)
        : m_design(design), m_option(option), m_stepped(*assessed.work.stepped()), m_target(m_stepped.target()),
          m_library(library), m_job(jobOf(design, option, assessed.review.correction())) {}

    std::vector<Lever> run(AssessCache& cache, const std::stop_token& stop) && {
        if (m_job.transformer != nullptr) {
            addPlan(cache, stop);
            addOverlapOfTraffic();
        }
        if (m_target.step.batch > m_job.batch) {
            m_levers.emplace_back(lever::FixedBatch{});
        }
        addOverlapOfPhases();
        if (ownsHardware(m_option.terms.tenure)) {
            addNetwork();
            addLargerDomain();
        }
        addPlacement();
        addCheckpoints();
        if (hasFaults(m_option.cluster)) {
            m_levers.emplace_back(lever::RepairFaults{});
        }
        return std::move(m_levers);
    }

private:
    void addPlan(AssessCache& cache, const std::stop_token& stop) {
        if (m_option.replanning == Replanning::EverySize) {
            return;
        }
        Option user = m_option;
        user.ranks = m_design.demand.empty() ? user.ranks : m_target.ranks;
        PlanCache* plans = cache.runs().plans.get();
        const auto site =
            searchSiteOf(m_job, user, cache.fabrics().sizesOf(user.cluster, m_design.catalog), stop, plans);
        if (const auto best = site ? bestPlanIn(plans, m_job, site->fabric, site->ranks, stop) : std::nullopt) {
            m_levers.emplace_back(lever::OtherPlan{{best->plan, site->ranks, best->step, site->resizesJob}});
        }
    }

    void addOverlapOfTraffic() {
        for (const OverlapInput& input : overlapInputs) {
            const StackProfile& best = input.bestIn(m_library);
            if (m_stepped.ladder.record.training->step.exposed[input.traffic].value > 0 &&
                input.exposedIn(best) < input.exposedIn(*m_job.stack)) {
                m_levers.emplace_back(lever::OverlapTraffic{input.traffic, labelOf(best)});
            }
        }
    }

    void addOverlapOfPhases() {
        const Workload& workload = m_job.workload;
        for (const Edge& edge : workload.edges) {
            const Phase& first = *findById(workload.phases, edge.from);
            const Phase& second = *findById(workload.phases, edge.to);
            if (first.kind == PhaseKind::Compute && mayRunBesideCompute(second)) {
                m_levers.emplace_back(lever::OverlapPhase{second.id, first.id, labelOf(second), labelOf(first)});
            }
        }
    }

    /// With the target's plan, and no failures.
    Seconds stepOn(const FabricModel& fabric) const {
        return StepModel(jobOn(m_target, m_job)).step(fabric, m_target.ranks).total();
    }

    /// Of orders that are as fast as each other, the option's own stays.
    void addPlacement() {
        FabricModel fabric = m_stepped.fabric;
        fabric.placement.nodes = NodeOrder::Packed;
        Placement best = fabric.placement;
        Seconds fastest = stepOn(fabric);
        fabric.placement.axisOrder = Placement().axisOrder;
        do {
            if (const Seconds step = stepOn(fabric); step < fastest * (1 - m_design.rules.decision.tieMargin)) {
                fastest = step;
                best = fabric.placement;
            }
        } while (std::ranges::next_permutation(fabric.placement.axisOrder).found);
        if (best != m_option.placement) {
            m_levers.emplace_back(lever::OtherPlacement{best, m_option.placement.nodes != NodeOrder::Packed});
        }
    }

    void addNetwork() {
        const RuleChanges rule = ruleOf(m_option.cluster);
        if (rule.nics == 0) {
            return;
        }
        if (m_stepped.fabric.routing == Routing::Static) {
            m_levers.emplace_back(lever::AdaptiveRouting{});
        }
        const BitsPerSecond doubled = rule.nicSpeed * 2;
        const BitsPerSecond fed = inBits(m_stepped.fabric.mostInjected) / (m_option.whatIf.bandwidth * real(rule.nics));
        m_levers.emplace_back(lever::FasterNics{doubled, fed < doubled ? std::optional(fed) : std::nullopt});
        if (const Count gpus = m_stepped.fabric.gpusPerNode; rule.nics < gpus) {
            m_levers.emplace_back(lever::MoreNics{gpus});
        }
        // The price of rewiring what is already owned is known only for the inputs of a cluster's rule.
        const bool reachesSpines = m_option.terms.tenure != Tenure::Existing &&
                                   specOf(m_option.cluster, m_design.catalog).spineOversubscription > 1;
        if (rule.oversubscription > 1 || reachesSpines) {
            m_levers.emplace_back(lever::NoTaper{reachesSpines});
        }
    }

    void addLargerDomain() {
        const FabricModel& fabric = m_stepped.fabric;
        const Accelerator& gpu = *acceleratorOf(m_option.cluster, m_design.catalog);
        const NodeType* cheapest = nullptr;
        for (const NodeType& node : m_library.nodes) {
            const bool isLarger =
                node.scaleUpNodes > 1 && node.gpus * node.scaleUpNodes > fabric.gpusPerNode * fabric.scaleUpNodes;
            if (isLarger && findById(m_library.accelerators, node.accelerator)->maker == gpu.maker &&
                (cheapest == nullptr || node.price / real(node.gpus) < cheapest->price / real(cheapest->gpus))) {
                cheapest = &node;
            }
        }
        if (cheapest == nullptr || m_option.terms.tenure == Tenure::Existing) {
            return;
        }
        const Count domain = cheapest->gpus * cheapest->scaleUpNodes;
        FabricModel joined = fabric;
        joined.scaleUpNodes = std::clamp<Count>(domain / fabric.gpusPerNode, 1, fabric.nodes);
        if (const double gain = 1 - retimedOn(joined, m_target, m_job, m_option).pace() / m_target.pace();
            gain >= m_design.rules.decision.leastRemedyGain) {
            const Count nodes = divideRoundingUp(m_option.cluster.nodeCount() * fabric.gpusPerNode, cheapest->gpus);
            m_levers.emplace_back(
                lever::LargerDomain{cheapest->id, labelOf(*cheapest), nodes, domain,
                                    cheapest->accelerator == gpu.id ? std::nullopt : std::optional(gain)});
        }
    }

    void addCheckpoints() {
        const RunOutlook& run = m_target.run;
        if (m_job.workload.checkpointing == Checkpointing::Synchronous && run.checkpoint.size.value > 0) {
            m_levers.emplace_back(lever::BackgroundCheckpoints{});
        }
        if (const Count now = ruleOf(m_option.cluster).appliances; now > 0 && ownsHardware(m_option.terms.tenure)) {
            m_levers.emplace_back(lever::MoreStorage{2 * now});
        }
        if (const Count enough = enoughSpares(repairLoad(run.setup), m_design.rules.decision.tolerableSpareWait);
            enough > m_option.spares.nodes) {
            m_levers.emplace_back(lever::MoreSpares{enough});
        }
    }

    const Design& m_design;
    const Option& m_option;
    const SteppedResult& m_stepped;
    const Rung& m_target;
    const Catalog& m_library;
    Job m_job;
    std::vector<Lever> m_levers;
};

/// The figure takes the source that it has in the stack that it comes from.
void overlapLike(StackProfile& stack, Activity traffic, const Catalog& library) {
    const OverlapInput& input = *std::ranges::find(overlapInputs, traffic, &OverlapInput::traffic);
    const StackProfile& best = input.bestIn(library);
    if (input.share == nullptr) {
        stack.overlapsExperts = true;
        return;
    }
    stack.*input.share = best.*input.share;
    stack.sources[input.key] = {.source = "As in " + labelOf(best)};
}

/// The exchange starts when the compute phase does, and what followed it waits for both.
void runBeside(Workload& workload, const lever::OverlapPhase& phases) {
    std::erase_if(workload.edges,
                  [&](const Edge& edge) { return edge.from == phases.computeId && edge.to == phases.id; });
    for (const Edge& edge : std::vector(workload.edges)) {
        const std::string& from = edge.from == phases.id ? phases.computeId : edge.from;
        const std::string& to = edge.to == phases.computeId ? phases.id : edge.to;
        if (!leadsTo(workload, from, to) && !leadsTo(workload, to, from)) {
            workload.edges.push_back({unusedId(workload.edges, "order"), from, to});
        }
    }
}

/// A GPU's id starts with its model, as "h100-sxm-80gb" does.
void renameForGpu(std::string& name, const std::string& oldId, const std::string& newId) {
    const auto modelOf = [](const std::string& id) { return id.substr(0, id.find('-')); };
    if (const std::size_t place = lowered(name).find(modelOf(oldId)); place != std::string::npos) {
        std::string model = modelOf(newId);
        std::ranges::transform(model, model.begin(), [](unsigned char letter) { return std::toupper(letter); });
        name.replace(place, modelOf(oldId).size(), model);
    }
}

Result<> removeTaper(Option& option, bool reachesSpines, const Catalog& catalog) {
    if (!reachesSpines) {
        option.cluster.asked.oversubscription = 1;
        return {};
    }
    return withoutTaper(option.cluster, catalog).map([&](Cluster&& wired) { option.cluster = std::move(wired); });
}

} // namespace

std::vector<Lever> leversFor(const Design& design, const Option& option, const OptionAssessment& assessed,
                             const Catalog& library, AssessCache& cache, const std::stop_token& stop) {
    return LeverFinder(design, option, assessed, library).run(cache, stop);
}

Result<> pull(const Lever& lever, Design& design, const std::string& optionId, const Catalog& library) {
    Option& option = *findById(design.options, optionId);
    Workload& workload = *findById(design.workloads, option.workload);
    RuleChanges& asked = option.cluster.asked;
    Result<> outcome;
    std::visit(
        Overloaded{[&](const lever::OtherPlan& plan) { plan.offer.applyTo(option); },
                   [&](lever::FixedBatch) {
                       Phase& phase = *std::ranges::find(workload.phases, PhaseKind::Transformer, &Phase::kind);
                       phase.largestBatch = 0;
                       phase.sources.erase("largest_batch");
                   },
                   [&](const lever::OverlapTraffic& overlap) {
                       overlapLike(*findById(design.catalog.stacks, stackIdOf(option, design.catalog)), overlap.traffic,
                                   library);
                   },
                   [&](const lever::OverlapPhase& phases) { runBeside(workload, phases); },
                   [&](const lever::OtherPlacement& other) { option.placement = other.placement; },
                   [&](lever::AdaptiveRouting) { option.cluster.routing = Routing::Adaptive; },
                   [&](lever::FasterNics nics) { asked.nicSpeed = nics.speed; },
                   [&](lever::MoreNics nics) { asked.nics = nics.ports; },
                   [&](lever::NoTaper taper) { outcome = removeTaper(option, taper.reachesSpines, design.catalog); },
                   [&](const lever::LargerDomain& domain) {
                       asked = {.nodeType = domain.nodeType, .nodes = domain.nodes};
                       renameForGpu(option.name, acceleratorOf(option.cluster, design.catalog)->id,
                                    findById(library.nodes, domain.nodeType)->accelerator);
                   },
                   [&](lever::BackgroundCheckpoints) {
                       // A stall that was given is that of a save which the job waits for.
                       workload.checkpointing = Checkpointing::Background;
                       workload.checkpointTime = {};
                       workload.sources["checkpoint_time"] = {.source = "Only the copy to the hosts stalls the job"};
                   },
                   [&](lever::MoreStorage storage) { asked.appliances = storage.appliances; },
                   [&](lever::RepairFaults) { option.cluster = withoutFaults(option.cluster); },
                   [&](lever::MoreSpares spares) {
                       option.spares.nodes = spares.nodes;
                       option.spares.sources["nodes"] = {.source = "The fewest with which the job seldom waits"};
                   }},
        lever);
    return outcome;
}

} // namespace scalewright
