#include "reports/content/topology/DoublingContent.h"

#include "models/core/QuantityText.h"

namespace scalewright {

Table doublingTable(const Doubling& doubling) {
    const auto countOrDash = [](Count count) { return count == 0 ? std::string("–") : countText(count); };
    Table table{{{"Part"}, {"Kept", true}, {"Added", true}, {"Replaced", true}, {"Added capital", true}}};
    for (const PartChange& part : doubling.parts) {
        Row& row = table.add({part.item, countOrDash(part.kept), countOrDash(part.added), countOrDash(part.replaced),
                              text(part.addedCapital())});
        row.cells[3].ink = part.replaced > 0 ? Ink::Warning : Ink::Text;
    }
    table.add({"Total", "", "", "", text(doubling.addedCapital)}).isStressed = true;
    return table;
}

} // namespace scalewright
