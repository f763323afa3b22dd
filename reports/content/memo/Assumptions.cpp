#include "reports/content/memo/Assumptions.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/decision/risk/DefaultRanges.h"
#include "reports/content/memo/FiguresInUse.h"

#include <algorithm>

namespace scalewright {
namespace {

/// A figure that takes more bytes than this to write exactly is rounded.
constexpr std::size_t longestExactText = 15;

/// Leaves out a figure that is still at its neutral default, such as one call or no serial part.
bool isWorthListing(const ParameterView& view, const FiguresInUse& used) {
    const Parameter& parameter = *view.parameter;
    return parameter.isNumber() && parameter.prominence != Prominence::Hidden && view.applies() &&
           (view.value() != parameter.get(view.record.type->blank) || parameter.isListedWhenBlank) &&
           used.entersAResult(view);
}

void addRows(Table& table, const Design& design, const RecordView& record, const std::string& subject,
             const FiguresInUse& used) {
    const std::size_t first = table.rows.size();
    for (const Parameter& parameter : record.type->parameters) {
        const ParameterView view{&parameter, record};
        if (!isWorthListing(view, used)) {
            continue;
        }
        const Provenance provenance = rangedProvenanceOf(design, view);
        const std::string basis(nameOf(provenance.basis));
        const std::string source = sourceText(provenance);
        const auto end = [&](std::optional<double> value) {
            return value ? exactText(*value, view.unit()) : view.text();
        };
        const std::string figure = fmt::format(
            "{}: {}{}", parameter.label,
            view.text().size() > longestExactText ? roundedText(std::get<double>(view.value()), view.unit())
                                                  : view.text(),
            provenance.low || provenance.high ? fmt::format(" ({} to {})", end(provenance.low), end(provenance.high))
                                              : "");
        const auto same =
            std::find_if(table.rows.begin() + static_cast<std::ptrdiff_t>(first), table.rows.end(),
                         [&](const Row& row) { return row.cells[2].text == basis && row.cells[3].text == source; });
        if (same == table.rows.end()) {
            Row& row = table.add({subject, figure, basis, source});
            row.cells[0].ink = table.rows.size() == first + 1 ? Ink::Text : Ink::Muted;
            row.cells[2].ink = provenance.basis == Basis::Assumed ? Ink::Warning : Ink::Text;
        } else {
            same->cells[1].text += "; " + figure;
        }
    }
}

std::string subjectOf(const RecordView& record) {
    if (record.path.ends_with(".layer_groups." + record.id())) {
        return fmt::format("Its {} layers", record.id());
    }
    if (record.path.starts_with("site.rows.") && record.label() == record.id()) {
        return "Row " + capitalised(record.id());
    }
    return record.path == "profile" ? std::string(record.type->label) : record.label();
}

} // namespace

std::string sourceText(const Provenance& provenance) {
    const std::string until = provenance.expires.empty() ? "" : "; holds until " + provenance.expires;
    if (provenance.source.empty()) {
        return (provenance.date.empty() ? "No source given" : provenance.date) + until;
    }
    return (provenance.date.empty() ? provenance.source : fmt::format("{} ({})", provenance.source, provenance.date)) +
           until;
}

Table assumptionTable(const Design& design, const Assessment& assessment) {
    Table table{{{"Of"}, {"Figures"}, {"Basis"}, {"Source"}}};
    const FiguresInUse used(design, assessment);
    if (const Catalog& catalog = design.catalog; catalog.currency != Catalog().currency) {
        table
            .add({"Currency", fmt::format("1 USD = {:g} {}", catalog.perDollar, catalog.currency), "assumed",
                  "The project's rate. Prices whose sources are in dollars were converted at it."})
            .cells[2]
            .ink = Ink::Warning;
    }
    for (const Option& option : design.options) {
        addRows(table, design, *findRecord(design, pathOf(option) + ".terms"), labelOf(option) + ", terms", used);
        addRows(table, design, *findRecord(design, pathOf(option) + ".what_if"), labelOf(option) + ", what-if factors",
                used);
        addRows(table, design, *findRecord(design, pathOf(option) + ".spares"), labelOf(option) + ", spares", used);
    }
    forEachRecord(viewOf(design), [&](const RecordView& record) {
        if (used.contains(record)) {
            addRows(table, design, record, subjectOf(record), used);
        }
    });
    return table;
}

} // namespace scalewright
