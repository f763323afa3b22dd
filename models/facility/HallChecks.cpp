#include "models/facility/HallChecks.h"

#include "models/core/QuantityText.h"

#include <fmt/ranges.h>

#include <span>

namespace scalewright {
namespace {

std::string misfitCause(const Misfit& misfit) {
    switch (misfit.limit) {
    case HallLimit::Cooling:
        return "they need liquid cooling, and no liquid-cooled position is free";
    case HallLimit::Power:
        return fmt::format("a rack of them needs at least {}, and no free position feeds more than {}",
                           text(Watts(misfit.needed)), text(Watts(misfit.offered)));
    case HallLimit::FloorLoad:
        return fmt::format("a rack of them weighs at least {}, and no free position carries more than {}",
                           text(Kilograms(misfit.needed)), text(Kilograms(misfit.offered)));
    case HallLimit::SharedRack:
        return "they share racks with parts that have none";
    case HallLimit::Positions:
        break;
    }
    return "every rack position is taken";
}

} // namespace

std::string misfitText(const FloorLayout& floor, const Misfit& misfit) {
    return fmt::format("{}: the hall has no place for {} of them, because {}.", floor.groups[misfit.group].name,
                       countText(misfit.members), misfitCause(misfit));
}

std::vector<Problem> checkHall(const FloorLayout& floor) {
    if (floor.misfits.empty()) {
        return {};
    }
    const Misfit& first = floor.misfits.front();
    std::vector<std::string> others;
    for (const Misfit& misfit : std::span(floor.misfits).subspan(1)) {
        const bool isAlike = misfit.limit == first.limit || misfit.limit == HallLimit::SharedRack;
        others.push_back(fmt::format("{} ({}{})", floor.groups[misfit.group].name, countText(misfit.members),
                                     isAlike ? "" : ", because " + misfitCause(misfit)));
    }
    const std::string rest = others.empty() ? "" : fmt::format(" Also left out: {}.", fmt::join(others, ", "));
    return {{Severity::Warning, misfitText(floor, first) + rest + " Resize the cluster, or change the hall.",
             first.group < floor.ownGroups ? "groups." + floor.groups[first.group].id : ""}};
}

} // namespace scalewright
