#include "views/catalog/CatalogTables.h"

#include "models/design/catalog/CatalogEntries.h"
#include "reports/content/memo/Assumptions.h"
#include "views/common/PartChoices.h"

#include <algorithm>

namespace scalewright {

Table entryTable(const Design& design, const Catalog& offered, const Catalog& builtIn, std::string_view listPath) {
    const std::vector<RecordView> builtInEntries = entriesOf(builtIn);
    const std::vector<std::string> changed = differingEntries(design.catalog, builtIn);
    const auto users = usersOfEntries(design);
    const auto originOf = [&](const std::string& path) {
        if (std::ranges::count(builtInEntries, path, &RecordView::path) == 0) {
            return Cell{"your own", Ink::Good};
        }
        return std::ranges::count(changed, path) > 0 ? Cell{"changed", Ink::Warning} : Cell{"built in", Ink::Muted};
    };

    std::vector<RecordView> entries = entriesOf(listPath.empty() ? design.catalog : offered);
    if (!listPath.empty()) {
        std::erase_if(entries, [&](const RecordView& entry) { return !isWithin(entry.path, listPath); });
        sortAsBuiltIn(entries);
    }
    Table table{{{"Name"}, {"Figures"}, {"In use"}}};
    for (const RecordView& entry : entries) {
        Row& row = table.add({listedName(entry), "", users.contains(entry.path) ? "yes" : ""});
        row.cells[1] = originOf(entry.path);
        row.path = entry.path;
    }
    return table;
}

Table sourceTable(const RecordView& entry) {
    Table table{{{"Figure"}, {"Basis"}, {"Source"}}};
    for (const Parameter& parameter : entry.type->parameters) {
        if (const ParameterView view{&parameter, entry}; view.takesSource() && view.applies()) {
            const Provenance provenance = view.provenance();
            Row& row = table.add(
                {std::string(parameter.label), std::string(nameOf(provenance.basis)), sourceText(provenance)});
            row.cells[1].ink = provenance.basis == Basis::Assumed ? Ink::Warning : Ink::Text;
        }
    }
    return table;
}

std::vector<std::string> changesBetween(const RecordView& before, const RecordView& after) {
    std::vector<std::string> changes;
    for (const Parameter& parameter : before.type->parameters) {
        const ParameterView was{&parameter, before};
        if (const ParameterView is{&parameter, after}; was.value() != is.value()) {
            changes.push_back(fmt::format("{}: {} to {}", parameter.label, was.text(), is.text()));
        }
    }
    return changes;
}

} // namespace scalewright
