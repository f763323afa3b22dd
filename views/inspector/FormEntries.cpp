#include "views/inspector/FormEntries.h"

#include "models/core/QuantityText.h"
#include "models/design/inputs/Relevance.h"

#include <algorithm>
#include <set>

namespace scalewright {
namespace {

using Kind = FormEntry::Kind;

void addField(std::vector<FormEntry>& entries, const Design& design, const ParameterView& view) {
    if (matters(design, view)) {
        entries.push_back({Kind::Field, view.path(), std::string(view.parameter->label)});
    }
}

void addFields(std::vector<FormEntry>& entries, const Design& design, const RecordView& record, Prominence prominence) {
    for (const Parameter& parameter : record.type->parameters) {
        if (parameter.prominence == prominence) {
            addField(entries, design, {&parameter, record});
        }
    }
}

/// A link's ends are not edited here, but they say which link it is.
void addEnds(std::vector<FormEntry>& entries, const Design& design, const RecordView& record) {
    const auto from = findParameter(design, joinPath(record.path, "from"));
    const auto to = findParameter(design, joinPath(record.path, "to"));
    if (!from || !to) {
        return;
    }
    const std::string graph = record.path.substr(0, record.path.rfind('.', record.path.rfind('.') - 1));
    const auto nameOfEnd = [&](const ParameterView& end) {
        const auto group = findRecord(design, fmt::format("{}.groups.{}", graph, end.text()));
        return (group ? group : findRecord(design, fmt::format("{}.phases.{}", graph, end.text())))->label();
    };
    entries.push_back({Kind::Note, record.path, fmt::format("From {} to {}", nameOfEnd(*from), nameOfEnd(*to))});
}

/// The dimensions go before the group's last main field, which counts the slots that they leave empty.
void addDimensions(std::vector<FormEntry>& entries, const RecordView& record) {
    const auto list = std::ranges::find(record.type->children, "dimensions", &Child::key);
    if (list == record.type->children.end()) {
        return;
    }
    std::string outer;
    for (const RecordView& dimension : record.items(*list)) {
        entries.insert(entries.end() - 1, {Kind::Dimension, joinPath(dimension.path, "size"),
                                           capitalised(dimension.id()) + " count" + outer});
        outer = " in each " + dimension.id();
    }
    entries.push_back({Kind::Note, record.path, "The group holds the product of its counts, less the empty slots."});
    entries.push_back({Kind::AddDimension, record.path, "Add a dimension…"});
}

void addLayerGroups(std::vector<FormEntry>& entries, const Design& design, const RecordView& model) {
    const auto list = std::ranges::find(model.type->children, "layer_groups", &Child::key);
    if (list == model.type->children.end()) {
        return;
    }
    const std::vector<RecordView> groups = model.items(*list);
    for (const RecordView& group : groups) {
        entries.push_back({Kind::Heading, group.path, "Layer group: " + group.id()});
        addFields(entries, design, group, Prominence::Main);
        addFields(entries, design, group, Prominence::More);
        entries.push_back({Kind::RemoveLayerGroup, group.path, "Remove this group"});
    }
    if (groups.size() < list->maxItems) {
        entries.push_back({Kind::AddLayerGroup, model.path, "Add a layer group"});
    }
}

/// A group that has all of a cluster's nodes offers their total, which rewires the rest.
void addTotalOfNodes(std::vector<FormEntry>& entries, const Design& design, const RecordView& record) {
    for (const Option& option : design.options) {
        for (const Group& group : option.cluster.groups) {
            if (record.object == &group && group.kind == GroupKind::Node &&
                group.count() == option.cluster.nodeCount() && !option.cluster.bundles.empty()) {
                entries.push_back({Kind::Field, pathOf(option) + ".cluster.nodes", "Nodes in all"});
            }
        }
    }
}

void addPartsUsed(std::vector<RecordView>& parts, const Design& design, const RecordView& record) {
    for (const Parameter& parameter : record.type->parameters) {
        const ParameterView view{&parameter, record};
        if (parameter.refersTo && isWithin(parameter.refersTo(record.object), "catalog") && !view.text().empty() &&
            matters(design, view)) {
            parts.push_back(*findRecord(design, joinPath(parameter.refersTo(record.object), view.text())));
        }
    }
}

struct FormPanel {
    RecordView record;
    std::vector<FormEntry> entries;
};

/// The lines of a record's panel, which is added if it has none yet. They are valid until another is added.
std::vector<FormEntry>& panelFor(std::vector<FormPanel>& panels, const RecordView& record) {
    const auto known = std::ranges::find(panels, record.path, [](const FormPanel& each) { return each.record.path; });
    return (known == panels.end() ? panels.emplace_back(FormPanel{record}) : *known).entries;
}

void addCatalogNote(std::vector<FormEntry>& entries, const RecordView& record) {
    if (isWithin(record.path, "catalog")) {
        entries.push_back(
            {Kind::Note, record.path, "A change here is kept in this project's catalog, and reaches every option."});
    }
}

/// Leaves each input only in the first place that has it, and drops the panels that are then empty.
void dropRepeats(std::vector<FormPanel>& panels, const std::vector<FormEntry>& main) {
    std::set<std::string> seen;
    for (const FormEntry& entry : main) {
        seen.insert(entry.path);
    }
    for (FormPanel& panel : panels) {
        std::erase_if(panel.entries, [&](const FormEntry& entry) {
            return entry.kind == Kind::Field && !seen.insert(entry.path).second;
        });
    }
    std::erase_if(panels, [](const FormPanel& panel) { return panel.entries.empty(); });
}

void addPanels(std::vector<FormEntry>& entries, const std::vector<FormPanel>& panels,
               const std::optional<std::string>& openPanel) {
    if (!panels.empty()) {
        entries.push_back({Kind::Heading, "", "More"});
    }
    for (const auto& [record, lines] : panels) {
        const bool isOnlyOfKind =
            std::ranges::count(panels, record.type, [](const FormPanel& each) { return each.record.type; }) == 1;
        entries.push_back({Kind::Panel, record.path, isOnlyOfKind ? std::string(record.type->label) : record.label()});
        if (record.path == openPanel) {
            addCatalogNote(entries, record);
            entries.insert(entries.end(), lines.begin(), lines.end());
        }
    }
}

void addRemarks(std::vector<FormEntry>& entries, const Inspection& inspection) {
    for (const auto& [path, remark] : inspection.remarks) {
        if (const auto field = std::ranges::find(entries, path, &FormEntry::path); field != entries.end()) {
            entries.insert(field + 1, {Kind::Note, path, remark});
        }
    }
}

} // namespace

std::vector<FormEntry> formEntries(const Design& design, const Inspection& inspection,
                                   const std::optional<std::string>& openPanel) {
    std::vector<FormEntry> entries;
    std::vector<FormPanel> panels;
    std::vector<RecordView> parts;
    for (const std::string& path : inspection.paths) {
        if (const auto record = findRecord(design, path)) {
            entries.push_back({Kind::Heading, record->path, std::string(record->type->label)});
            addCatalogNote(entries, *record);
            addEnds(entries, design, *record);
            addTotalOfNodes(entries, design, *record);
            addFields(entries, design, *record, Prominence::Main);
            addDimensions(entries, *record);
            addFields(panelFor(panels, *record), design, *record, Prominence::More);
            addLayerGroups(panelFor(panels, *record), design, *record);
            addPartsUsed(parts, design, *record);
        } else if (const auto input = findParameter(design, path)) {
            addField(entries, design, *input);
        }
    }
    if (!inspection.note.empty()) {
        entries.push_back({Kind::Note, "", inspection.note});
    }
    for (const std::string& path : inspection.morePaths) {
        if (const auto record = findRecord(design, path)) {
            std::vector<FormEntry>& panel = panelFor(panels, *record);
            addFields(panel, design, *record, Prominence::Main);
            addFields(panel, design, *record, Prominence::More);
            addLayerGroups(panel, design, *record);
        }
    }
    for (std::size_t next = 0; next < parts.size(); ++next) {
        const RecordView part = parts[next];
        addFields(panelFor(panels, part), design, part, Prominence::Main);
        addPartsUsed(parts, design, part);
    }
    dropRepeats(panels, entries);
    addPanels(entries, panels, openPanel);
    addRemarks(entries, inspection);
    if (std::ranges::any_of(entries, [&](const FormEntry& entry) {
            return entry.kind == Kind::Field && findParameter(design, entry.path)->takesSource();
        })) {
        entries.push_back({Kind::Note, "",
                           "A letter says whether its figure is Assumed, Measured, Quoted or Published. Click it to "
                           "give the source, or a range."});
    }
    return entries;
}

} // namespace scalewright
