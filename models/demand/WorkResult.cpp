#include "models/demand/WorkResult.h"

#include "models/core/Overloaded.h"

namespace scalewright {

std::optional<Need> needOf(const Workload& workload, const WorkResult& result) {
    using MaybeNeed = std::optional<Need>;
    return std::visit(
        Overloaded{[](const Untimed&) { return MaybeNeed(); },
                   [&](const SteppedResult& stepped) { return MaybeNeed(needOf(workload, stepped.target())); },
                   [&](const SweepResult& swept) { return MaybeNeed(needOf(workload, swept.target)); },
                   [](const ServiceResult& service) { return MaybeNeed(needOf(service)); }},
        result);
}

const Ladder* ladderOf(const WorkResult& result) {
    return std::visit(Overloaded{[](const Untimed&) -> const Ladder* { return nullptr; },
                                 [](const SteppedResult& stepped) { return &stepped.ladder; },
                                 [](const SweepResult& swept) { return &swept.ladder; },
                                 [](const ServiceResult&) -> const Ladder* { return nullptr; }},
                      result);
}

const FabricModel* targetFabricOf(const WorkResult& result) {
    return std::visit(Overloaded{[](const Untimed&) -> const FabricModel* { return nullptr; },
                                 [](const SteppedResult& stepped) { return &stepped.fabric; },
                                 [](const SweepResult& swept) { return &swept.fabric; },
                                 [](const ServiceResult&) -> const FabricModel* { return nullptr; }},
                      result);
}

std::optional<Count> nodesGrownTo(const WorkResult& result) {
    const auto ofLadder = [](const Ladder& ladder, const FabricModel& fabric) {
        return ladder.target.isGrown ? std::optional(fabric.nodesFor(ladder.target.ranks)) : std::nullopt;
    };
    return std::visit(Overloaded{[](const Untimed&) { return std::optional<Count>(); },
                                 [&](const SteppedResult& stepped) { return ofLadder(stepped.ladder, stepped.fabric); },
                                 [&](const SweepResult& swept) { return ofLadder(swept.ladder, swept.fabric); },
                                 [](const ServiceResult& service) {
                                     const FleetFootprint footprint = service.heldSize().footprint();
                                     return service.isGrown ? std::optional(footprint.nodes - footprint.otherNodes)
                                                            : std::nullopt;
                                 }},
                      result);
}

} // namespace scalewright
