#include "views/common/PartChoices.h"

#include "models/design/catalog/CatalogEntries.h"
#include "models/design/catalog/Protocols.h"
#include "models/design/inputs/Parameters.h"
#include "models/project/BuiltIn.h"
#include "reports/drawing/Pen.h"

#include <QComboBox>

#include <algorithm>
#include <map>

namespace scalewright {

std::string listedName(const RecordView& entry) {
    std::string name = entry.label();
    if (isWithin(entry.path, "catalog.switches")) {
        const Protocol protocol = static_cast<const SwitchType*>(entry.object)->protocol;
        if (protocol != Protocol::Unstated && name.find(protocolText(protocol)) == std::string::npos) {
            name += fmt::format(" ({})", protocolText(protocol));
        }
    }
    return name;
}

void sortAsBuiltIn(std::vector<RecordView>& entries) {
    static const auto places = [] {
        std::map<std::string, std::size_t> found;
        for (const RecordView& entry : entriesOf(builtInLibrary().catalog)) {
            found.emplace(entry.path, found.size() + 1);
        }
        return found;
    }();
    std::ranges::stable_sort(entries, {}, [](const RecordView& entry) {
        const auto place = places.find(entry.path);
        return place == places.end() ? 0 : place->second;
    });
}

std::vector<Choice> choicesAmong(std::vector<RecordView> records) {
    sortAsBuiltIn(records);
    std::vector<Choice> choices(records.size());
    std::ranges::transform(records, choices.begin(),
                           [](const RecordView& record) { return Choice{record.id(), listedName(record)}; });
    return choices;
}

void addParts(QComboBox& list, const Catalog& catalog, std::string_view key) {
    for (const Choice& part : choicesAmong(listedAt(viewOf(catalog), key))) {
        list.addItem(qText(part.label), qText(part.key));
    }
}

} // namespace scalewright
