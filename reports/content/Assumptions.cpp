#include "reports/content/Assumptions.h"

#include "models/design/Ids.h"
#include "models/design/Parameters.h"

#include <algorithm>
#include <set>

namespace scalewright {
namespace {

/// What the results rest on.
struct FiguresInUse {
    std::set<std::string> records{"economics", "profile"};
    /// The paths of the prices on the bills.
    std::set<std::string> prices;
    /// Parts whose height counts, because a cluster puts them in racks.
    std::set<std::string> rackedParts;
};

FiguresInUse figuresInUse(const Design& design, const Assessment& assessment) {
    FiguresInUse used;
    for (const Option& option : design.options) {
        used.records.insert("workloads." + option.workload);
        used.records.insert("catalog.transports." + option.cluster.transport);
        for (const Group& group : option.cluster.groups) {
            if (!option.cluster.rack.empty()) {
                used.rackedParts.insert(partOf(group, design.catalog).path);
            }
            if (group.kind == GroupKind::Node) {
                const NodeType& node = *findById(design.catalog.nodes, group.part);
                used.records.insert("catalog.accelerators." + node.accelerator);
                used.records.insert("catalog.nics." + node.nic);
            }
        }
    }
    for (const OptionAssessment& option : assessment.options) {
        for (const BillLine& line : option.bill.lines) {
            used.records.insert(findParameter(design, line.pricePath)->record.path);
            used.prices.insert(line.pricePath);
        }
    }
    return used;
}

/// Whether a figure of a catalog entry that is in use enters any result.
bool entersAResult(const ParameterView& view, const FiguresInUse& used) {
    const std::string_view key = view.parameter->key;
    const auto isBought = [&](std::string_view price) {
        return used.prices.contains(joinPath(view.record.path, price));
    };
    if (isWithin(view.record.path, "catalog.accelerators")) {
        return !key.starts_with("peak_") && key != "power"; // times use the measured rate, and power is the node's
    }
    if (key.starts_with("twin_")) {
        return isBought("twin_price");
    }
    if (key == "transceiver_price" || key == "power_per_end") {
        return isBought("transceiver_price") || !isBought("twin_price");
    }
    return key != "rack_units" || used.rackedParts.contains(view.record.path);
}

/// Leaves out what is still at its neutral default, such as one call or no serial part. No height is neutral.
bool isWorthListing(const ParameterView& view, const FiguresInUse& used) {
    const Parameter& parameter = *view.parameter;
    return parameter.isNumber() && parameter.prominence != Prominence::Hidden && view.applies() &&
           (view.value() != parameter.get(view.record.type->blank) || parameter.key == "rack_units") &&
           entersAResult(view, used);
}

void addRows(Table& table, const RecordView& record, const std::string& subject, const FiguresInUse& used) {
    const std::size_t first = table.rows.size();
    for (const Parameter& parameter : record.type->parameters) {
        const ParameterView view{&parameter, record};
        if (!isWorthListing(view, used)) {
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

std::string sourceText(const Provenance& provenance) {
    if (provenance.source.empty()) {
        return provenance.date.empty() ? "No source given" : provenance.date;
    }
    return provenance.date.empty() ? provenance.source : fmt::format("{} ({})", provenance.source, provenance.date);
}

Table assumptionTable(const Design& design, const Assessment& assessment) {
    Table table{{{"Of"}, {"Figures"}, {"Basis"}, {"Source"}}};
    const FiguresInUse used = figuresInUse(design, assessment);
    for (const Option& option : design.options) {
        addRows(table, *findRecord(design, pathOf(option) + ".what_if"), labelOf(option) + ", what-if factors", used);
    }
    forEachRecord(viewOf(design), [&](const RecordView& record) {
        if (std::ranges::any_of(used.records, [&](const std::string& path) { return isWithin(record.path, path); })) {
            addRows(table, record, record.path == "profile" ? std::string(record.type->label) : record.label(), used);
        }
    });
    return table;
}

} // namespace scalewright
