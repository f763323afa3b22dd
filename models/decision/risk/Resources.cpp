#include "models/decision/risk/Resources.h"

#include "models/decision/LimitChecks.h"

#include <ranges>

namespace scalewright {
namespace {

struct ResourceChange {
    std::string_view resource;
    void (*apply)(FabricModel&);
    /// The parts of which as many again are taken to be needed. None means that it has no price.
    std::vector<CostCategory> parts;
};

const std::vector<ResourceChange>& resourceChanges() {
    static const std::vector<ResourceChange> changes{
        {"Network bandwidth",
         [](FabricModel& fabric) { fabric = adjusted(fabric, {.bandwidth = 2}, fabric.placement); },
         {CostCategory::Switches, CostCategory::Links}},
        {"Scale-up bandwidth",
         [](FabricModel& fabric) {
             fabric.gpu.scaleUp = fabric.gpu.scaleUp * 2;
             fabric.gpu.inSwitch = fabric.gpu.inSwitch * 2;
         }},
        {"Memory bandwidth", [](FabricModel& fabric) { fabric.gpu.memoryRate = fabric.gpu.memoryRate * 2; }},
        {"Storage bandwidth",
         [](FabricModel& fabric) {
             fabric.storage.total = fabric.storage.total * 2;
             fabric.storage.totalWrite = fabric.storage.totalWrite * 2;
         },
         {CostCategory::Storage}},
        {"Time between failures", [](FabricModel& fabric) { fabric.nodeMtbf = fabric.nodeMtbf * 2; }},
    };
    return changes;
}

/// The wall time for a fixed amount of work.
double timeForWork(const Rung& rung, const Workload& workload) {
    if (rung.steps > 0) {
        return rung.run.wallTime.value;
    }
    const double ofWeak = workload.scaling == Scaling::Weak ? real(rung.ranks) : 1;
    return rung.step.total().value / rung.run.goodput / (rung.tokens > 0 ? real(rung.tokens) : ofWeak);
}

} // namespace

std::vector<DoubledResource> doubleEachResource(const Scenario& scenario, std::size_t option) {
    const OptionAssessment& assessed = scenario.assessment().options[option];
    const Workload& workload = jobOf(scenario.design(), scenario.design().options[option]).workload;
    const Performance& performance = *assessed.performance;
    const Rung& target = performance.ladder.target;
    const Tco& cost = assessed.score->tco;
    const Money aYear = cost.gpuHour * real(target.ranks) * (year / hour) * cost.use;
    std::vector<DoubledResource> doublings;
    const auto add = [&](std::string_view resource, const Rung& doubled, Money addedCapital) {
        const double saving = 1 - timeForWork(doubled, workload) / timeForWork(target, workload);
        doublings.push_back(
            {resource, saving, aYear * saving, addedCapital.value > 0 ? std::optional(addedCapital) : std::nullopt});
    };
    if (const auto twice = std::ranges::find(performance.ladder.rungs, 2 * target.ranks, &Rung::ranks);
        twice != performance.ladder.rungs.end() && assessed.tenure == Tenure::Own) {
        const auto score = scenario.scoreAt(option, *twice);
        add("GPUs", *twice, score ? score->tco.capital() - cost.capital() : Money());
    }
    for (const ResourceChange& change :
         performance.isTimedBySweep() ? std::span<const ResourceChange>() : resourceChanges()) {
        FabricModel fabric = performance.fabric;
        change.apply(fabric);
        Money price;
        for (const CostCategory category : change.parts) {
            price += buysHardware(assessed.tenure) ? assessed.bill.capital(category) : Money();
        }
        if (const auto doubled = scenario.targetOn(option, fabric);
            doubled &&
            doubled->run.goodput / doubled->step.total().value != target.run.goodput / target.step.total().value) {
            add(change.resource, *doubled, price);
        }
    }
    std::ranges::stable_sort(doublings, std::greater(), &DoubledResource::saving);
    return doublings;
}

std::optional<HalfCapacity> halveCapacity(const Scenario& scenario, std::size_t option) {
    const Ladder& ladder = scenario.assessment().options[option].performance->ladder;
    for (const Rung& rung : ladder.rungs | std::views::reverse) {
        if (2 * rung.ranks <= ladder.target.ranks) {
            const auto score = scenario.scoreAt(option, rung);
            return score ? std::optional(HalfCapacity{rung.ranks, rung.run.wallTime, *score, checkLimits(*score)})
                         : std::nullopt;
        }
    }
    return std::nullopt;
}

} // namespace scalewright
