#include "models/decision/CommonWork.h"

#include "models/cost/Purchases.h"
#include "models/design/inputs/Overrides.h"

#include <numeric>

namespace scalewright {

bool isWorkUnderWay(const Design& design) {
    return std::ranges::any_of(design.options,
                               [](const Option& option) { return option.terms.tenure == Tenure::Existing; });
}

bool waitsForDeliveries(const Design& design) {
    return design.workStart.value == 0 && !isWorkUnderWay(design);
}

Seconds workStartOf(const Design& design) {
    if (!waitsForDeliveries(design)) {
        return design.workStart;
    }
    Seconds start;
    for (const Option& option : design.options) {
        start = std::max(start,
                         firstLeadTimeOf(option, option.overrides.empty() ? design.economics
                                                                          : withOverrides(design, option).economics));
    }
    return start;
}

std::vector<std::size_t> baselineOrderOf(const Design& design) {
    std::vector<std::size_t> order(design.options.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(
        order, [&](std::size_t index) { return design.options[index].terms.tenure == Tenure::Existing; });
    return order;
}

} // namespace scalewright
