#include "models/decision/risk/Resources.h"

#include "models/core/Overloaded.h"

namespace scalewright {
namespace {

struct FabricDoubling {
    ClusterResource resource;
    void (*apply)(FabricModel&);
    /// The parts that are assumed to be bought a second time. With none, the change has no price.
    std::vector<CostCategory> parts;
};

const std::vector<FabricDoubling>& fabricDoublings() {
    static const std::vector<FabricDoubling> changes{
        {ClusterResource::NetworkBandwidth,
         [](FabricModel& fabric) { fabric = adjusted(fabric, {.bandwidth = 2}, fabric.placement); },
         {CostCategory::Switches, CostCategory::Links}},
        {ClusterResource::ScaleUpBandwidth,
         [](FabricModel& fabric) {
             fabric.gpu.scaleUp = fabric.gpu.scaleUp * 2;
             fabric.gpu.inSwitch = fabric.gpu.inSwitch * 2;
         }},
        {ClusterResource::MemoryBandwidth,
         [](FabricModel& fabric) { fabric.gpu.memoryRate = fabric.gpu.memoryRate * 2; }},
        {ClusterResource::StorageBandwidth,
         [](FabricModel& fabric) {
             fabric.storage.total = fabric.storage.total * 2;
             fabric.storage.totalWrite = fabric.storage.totalWrite * 2;
         },
         {CostCategory::Storage}},
        {ClusterResource::TimeBetweenFailures, [](FabricModel& fabric) { fabric.nodeMtbf = fabric.nodeMtbf * 2; }},
    };
    return changes;
}

/// A job at one size, or on one fabric.
struct JobVariant {
    Need need;
    /// The wall time of a fixed amount of work, in any unit that a job's variants share.
    double timeForWork = 0;
};

JobVariant variantOf(const Workload& workload, const Rung& rung) {
    const double ofWeak = workload.scaling == Scaling::Weak ? real(rung.ranks) : 1;
    const double workOfStep = rung.tokens > 0 ? real(rung.tokens) : ofWeak;
    return {needOf(workload, rung),
            rung.steps > 0 ? rung.run.wallTime.value : rung.step.total().value / rung.run.goodput / workOfStep};
}

JobVariant variantOf(const Workload& workload, const SweptSize& size) {
    return {needOf(workload, size), size.typical.value};
}

class ResourceChanger {
public:
    ResourceChanger(const Scenario& scenario, std::size_t option)
        : m_scenario(scenario), m_option(option), m_assessed(scenario.assessment().options[option]),
          m_workload(scenario.workloadOf(option)) {}

    /// Doubles and halves the GPUs. `sizes` is ascending.
    template <class Size>
    ResourceChanges ofGpus(const Size& targetSize, const std::vector<Size>& sizes) const {
        const JobVariant target = variantOf(m_workload, targetSize);
        ResourceChanges changes;
        std::optional<Need> half;
        for (const Size& size : sizes) {
            const JobVariant variant = variantOf(m_workload, size);
            if (2 * variant.need.gpus <= target.need.gpus) {
                half = variant.need;
            } else if (variant.need.gpus == 2 * target.need.gpus && m_assessed.cost.tenure == Tenure::Own) {
                const auto score = m_scenario.scoreAt(m_option, variant.need);
                const Money price = score ? score->tco.capital() - m_assessed.score->tco.capital() : Money();
                changes.doublings.push_back(worthOf(ClusterResource::Gpus, target, variant, price));
            }
        }
        changes.half = half ? capacityAt(*half) : std::nullopt;
        return changes;
    }

    /// Only a job that is timed from its phases can be timed on another fabric.
    ResourceChanges ofGpusAndFabric(const SteppedResult& stepped) const {
        const Rung& target = stepped.target();
        const auto stepsPerSecond = [](const Rung& rung) { return rung.run.goodput / rung.step.total().value; };
        ResourceChanges changes = ofGpus(target, stepped.ladder.rungs);
        for (const FabricDoubling& doubling : fabricDoublings()) {
            FabricModel fabric = stepped.fabric;
            doubling.apply(fabric);
            if (const auto doubled = m_scenario.timedOn(m_option, target, fabric);
                doubled && stepsPerSecond(*doubled) != stepsPerSecond(target)) {
                changes.doublings.push_back(worthOf(doubling.resource, variantOf(m_workload, target),
                                                    variantOf(m_workload, *doubled), priceOf(doubling)));
            }
        }
        std::ranges::stable_sort(changes.doublings, std::greater(), &DoubledResource::saving);
        return changes;
    }

private:
    std::optional<HalfCapacity> capacityAt(const Need& need) const {
        const auto score = m_scenario.scoreAt(m_option, need);
        return score ? std::optional(HalfCapacity{need.gpus, need.held, *score, checkLimits(*score)}) : std::nullopt;
    }

    Money priceOf(const FabricDoubling& doubling) const {
        Money price;
        for (const CostCategory category : doubling.parts) {
            price += buysHardware(m_assessed.cost.tenure) ? m_assessed.cost.bill.capital(category) : Money();
        }
        return price;
    }

    DoubledResource worthOf(ClusterResource resource, const JobVariant& target, const JobVariant& doubled,
                            Money price) const {
        const Tco& cost = m_assessed.score->tco;
        const Money aYear = cost.gpuHour * real(target.need.gpus) * (year / hour) * cost.use;
        const double saving = 1 - doubled.timeForWork / target.timeForWork;
        return {resource, saving, aYear * saving, price.value > 0 ? std::optional(price) : std::nullopt};
    }

    const Scenario& m_scenario;
    std::size_t m_option;
    const OptionAssessment& m_assessed;
    const Workload& m_workload;
};

} // namespace

ResourceChanges changeResources(const Scenario& scenario, std::size_t option) {
    const OptionWork& work = scenario.assessment().options[option].work;
    if (work.sharing) {
        return {};
    }
    const ResourceChanger changer(scenario, option);
    return std::visit(Overloaded{[](const Untimed&) { return ResourceChanges(); },
                                 [&](const SteppedResult& stepped) { return changer.ofGpusAndFabric(stepped); },
                                 [&](const SweepResult& swept) { return changer.ofGpus(swept.target, swept.sizes); },
                                 [](const ServiceResult&) { return ResourceChanges(); }},
                      work.result);
}

} // namespace scalewright
