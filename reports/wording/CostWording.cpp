#include "reports/wording/CostWording.h"

#include "models/core/Ids.h"

#include <fmt/format.h>

#include <array>

namespace scalewright {

std::string_view titleOf(CostCategory category) {
    constexpr std::array<std::string_view, allCostCategories.size()> titles{
        "Nodes", "Switches", "Cables and optics", "Storage", "Racks", "Other hardware", "Installation and other costs"};
    return titles.at(static_cast<std::size_t>(category));
}

std::string titleOf(CostItem item) {
    if (item == CostItem::Data) {
        return "Storage and egress";
    }
    if (item == CostItem::PresentCluster) {
        return "Present cluster";
    }
    return item == CostItem::Residual ? "Residual value" : capitalised(nameOf(item));
}

std::string trancheLabelOf(const Option& option, const Tranche& tranche) {
    if (tranche.purchase) {
        return labelOf(option.purchases[*tranche.purchase]);
    }
    return tranche.isSunk ? "Already owned" : "The cluster";
}

std::string paymentText(const Option& option, std::span<const Tranche> tranches, const Payment& payment) {
    // In the order of PaymentKind.
    constexpr std::array<std::string_view, 9> patterns{
        "{}, at the order", "{}, on delivery",   "{}, at acceptance",
        "Other capital",    "Trade-in",          "{}, replacement",
        "{}, sold",         "Building the hall", "New parts for the rewiring"};
    return fmt::format(fmt::runtime(patterns.at(static_cast<std::size_t>(payment.kind))),
                       trancheLabelOf(option, tranches[payment.tranche]));
}

std::string resizingText(const Resizing& resizing, Formatter format) {
    Count replaced = 0;
    for (const PartChange& part : resizing.parts) {
        replaced += part.replaced;
    }
    std::string switches = "no more switches";
    if (resizing.switchesAdded > 0) {
        switches = counted(resizing.switchesAdded, "more switch", "more switches");
    }
    if (resizing.addsTier()) {
        switches = fmt::format("a new tier and {}", switches);
    }
    return fmt::format(
        "Growing to {} adds {} and {}: the compute network needs {}, {}, and {}.", counted(resizing.gpus, "GPU"),
        format.money(resizing.addedCapital), text(resizing.addedPower), switches,
        resizing.cablesMoved == 0
            ? "no cable moves"
            : fmt::format("{} of its {} must move", countText(resizing.cablesMoved), counted(resizing.cables, "cable")),
        replaced == 0 ? "every part is kept" : counted(replaced, "part is", "parts are") + " replaced");
}

} // namespace scalewright
