#include "reports/wording/HallWording.h"

#include "models/core/QuantityText.h"
#include "models/facility/HallChecks.h"

#include <cmath>

namespace scalewright {

std::string hallFinding(const FloorLayout& floor, Watts totalLimit) {
    if (floor.racks.empty()) {
        return "Racks are not counted. Choose a rack for the cluster, or add a hall.";
    }
    const HallUse use = hallUseOf(floor, totalLimit);
    const std::string racks = floor.isInHall() ? fmt::format("{} of the hall's {}", countText(use.positionsUsed),
                                                             counted(use.positions, "rack position"))
                                               : counted(use.positionsUsed, "rack");
    Watts drawn;
    for (const Rack& rack : floor.racks) {
        drawn += rack.power;
    }
    const std::string limit =
        totalLimit.value == 0
            ? ""
            : fmt::format(", {} the limit of {}", drawn > totalLimit ? "over" : "within", text(totalLimit));
    if (!floor.misfits.empty()) {
        return fmt::format("{} of the {} do not fit. {} All of them together draw {}{}.",
                           countText(countRacks(floor).withoutPlace), counted(std::ssize(floor.racks), "rack"),
                           misfitText(floor, floor.misfits.front()), text(drawn), limit);
    }
    const std::string unfed =
        use.strandedPositions == 0 || drawn > totalLimit
            ? ""
            : fmt::format(" The limit leaves no power for {}.", counted(use.strandedPositions, "free position"));
    const std::string space = counted(std::llround(std::floor(use.strandedUnits)), "rack unit");
    const std::string unused = use.strandedPower.value > 0
                                   ? fmt::format("leave {} and {} unused", text(use.strandedPower), space)
                                   : fmt::format("leave {} empty", space);
    return fmt::format("The cluster takes {} and draws {}{}. The racks {}.{}", racks, text(drawn), limit, unused,
                       unfed);
}

} // namespace scalewright
