#include "reports/content/Assumptions.h"

#include "models/design/Ids.h"
#include "models/design/Parameters.h"

#include <algorithm>
#include <set>

namespace scalewright {
namespace {

std::set<std::string> recordsInUse(const Design& design, const Assessment& assessment) {
    std::set<std::string> paths{"economics", "profile"};
    for (const Option& option : design.options) {
        paths.insert("workloads." + option.workload);
        paths.insert("catalog.transports." + option.cluster.transport);
        for (const Group& group : option.cluster.groups) {
            if (group.kind == GroupKind::Node) {
                paths.insert("catalog.accelerators." + findById(design.catalog.nodes, group.part)->accelerator);
            }
        }
    }
    for (const OptionAssessment& option : assessment.options) {
        for (const BillLine& line : option.bill.lines) {
            paths.insert(findParameter(design, line.pricePath)->record.path);
        }
    }
    return paths;
}

std::string sourceText(const Provenance& provenance) {
    if (provenance.source.empty()) {
        return provenance.date.empty() ? "No source given" : provenance.date;
    }
    return provenance.date.empty() ? provenance.source : fmt::format("{} ({})", provenance.source, provenance.date);
}

/// Leaves out what is still at its neutral default, such as one call or no serial part.
bool isWorthListing(const ParameterView& view) {
    return view.parameter->isNumber() && view.parameter->prominence != Prominence::Hidden && view.applies() &&
           view.value() != view.parameter->get(view.record.type->blank);
}

void addRows(Table& table, const RecordView& record, const std::string& subject) {
    const std::size_t first = table.rows.size();
    for (const Parameter& parameter : record.type->parameters) {
        const ParameterView view{&parameter, record};
        if (!isWorthListing(view)) {
            continue;
        }
        const Provenance provenance = view.provenance();
        const std::string basis(nameOf(provenance.basis));
        const std::string source = sourceText(provenance);
        const std::string figure = fmt::format("{}: {}", parameter.label, view.text());
        const auto same =
            std::find_if(table.rows.begin() + static_cast<std::ptrdiff_t>(first), table.rows.end(),
                         [&](const Row& row) { return row.cells[2].text == basis && row.cells[3].text == source; });
        if (same == table.rows.end()) {
            Row& row = table.add({subject, figure, basis, source});
            row.cells[0].ink = table.rows.size() == first + 1 ? Ink::Text : Ink::Muted;
            row.cells[2].ink = provenance.basis == Basis::Assumed ? Ink::Warning : Ink::Text;
        } else {
            same->cells[1].text += "\n" + figure;
        }
    }
}

} // namespace

Table assumptionTable(const Design& design, const Assessment& assessment) {
    Table table{{{"Of"}, {"Figures"}, {"Basis"}, {"Source"}}};
    for (const Option& option : design.options) {
        addRows(table, *findRecord(design, pathOf(option) + ".what_if"), labelOf(option) + ", what-if factors");
    }
    const std::set<std::string> used = recordsInUse(design, assessment);
    forEachRecord(viewOf(design), [&](const RecordView& record) {
        if (std::ranges::any_of(used, [&](const std::string& path) { return isWithin(record.path, path); })) {
            addRows(table, record, record.path == "profile" ? std::string(record.type->label) : record.label());
        }
    });
    return table;
}

} // namespace scalewright
