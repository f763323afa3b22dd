#include "reports/wording/QuoteWording.h"

#include "models/core/Ids.h"
#include "models/cost/quote/MatchLines.h"
#include "models/design/RecordTypes.h"

#include <fmt/ranges.h>

#include <cmath>

namespace scalewright {

std::string quoteTitle(const Quote& quote) {
    return fmt::format("Quote{}{}", quote.reference.empty() ? "" : " " + quote.reference,
                       quote.vendor.empty() ? "" : " from " + quote.vendor);
}

std::string reconciliationFinding(const Quote& quote, const Reconciliation& reconciliation, Formatter format) {
    std::vector<std::string> faults;
    if (std::ranges::any_of(reconciliation.parts, &PartTally::missing)) {
        faults.push_back(fmt::format("leaves out {} of parts", format.money(reconciliation.missingAmount())));
    }
    if (reconciliation.excessAmount().value > 0) {
        faults.push_back(fmt::format("includes {} of surplus parts", format.money(reconciliation.excessAmount())));
    }
    if (const Count misfits = std::ssize(reconciliation.misfits); misfits > 0) {
        faults.push_back(fmt::format("has {} not fit the ports", counted(misfits, "line that does", "lines that do")));
    }
    if (!reconciliation.wrongTotals.empty()) {
        faults.emplace_back("does not add up");
    }
    const std::string total = format.money(quote.total());
    if (faults.empty()) {
        return fmt::format("The quote of {} covers every part of the design", total);
    }
    const std::string last = faults.back();
    faults.pop_back();
    return fmt::format("The quote of {} {}{}{}", total, fmt::join(faults, ", "), faults.empty() ? "" : " and ", last);
}

std::string misfitText(const PortMisfit& misfit, const Quote& quote) {
    const std::string line = excerpt(findById(quote.lines, misfit.lineId)->label());
    switch (misfit.kind) {
    case MisfitKind::Speed:
        return fmt::format("“{}” runs at {} per port, but the design's part runs at {}.", line,
                           text(BitsPerSecond(misfit.quoted)), text(BitsPerSecond(misfit.drawn)));
    case MisfitKind::Ports:
        return fmt::format("“{}” has {}, but the design's switch has {}.", line,
                           counted(std::llround(misfit.quoted), "port"), countText(std::llround(misfit.drawn)));
    case MisfitKind::NoSuchPort:
        break;
    }
    return fmt::format("No port in the design takes “{}”: the links use another type of cable or transceiver.", line);
}

std::string wrongTotalText(const WrongTotal& wrong, const Quote& quote, Formatter format) {
    if (wrong.lineId.empty()) {
        return fmt::format("The lines add up to {}, but the quote states {}. The sum of the lines is used.",
                           format.wholeMoney(wrong.computed), format.wholeMoney(wrong.stated));
    }
    return fmt::format(
        "The quantity, price and discount of “{}” give {}, but the quote states {}. The calculated amount is used.",
        excerpt(findById(quote.lines, wrong.lineId)->label()), format.wholeMoney(wrong.computed),
        format.wholeMoney(wrong.stated));
}

std::string matchName(LineKind kind, std::string_view partKey, const Catalog& catalog) {
    if (pricesParts(kind)) {
        return (kind == LineKind::Rack ? "Rack of " : "") + nameOfPart(partKey, catalog);
    }
    return lineKindChoices().at(static_cast<std::size_t>(kind)).label;
}

std::string matchText(const QuoteLine& line, const Catalog& catalog) {
    std::string words = matchName(line.kind, line.part, catalog);
    if (line.kind == LineKind::Support) {
        return fmt::format("{} for {:.3g} {}", words, line.term / year, line.term == year ? "year" : "years");
    }
    if (!pricesParts(line.kind)) {
        return words;
    }
    if (line.partsPerUnit > 1 || line.kind == LineKind::Rack) {
        words += fmt::format(", {} in each", countText(line.partsPerUnit));
    }
    for (const IncludedPart& included : line.includes) {
        words += fmt::format("; with {} of {}", countText(included.count), nameOfPart(included.part, catalog));
    }
    return words;
}

} // namespace scalewright
