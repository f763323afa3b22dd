#include "models/cost/Prices.h"

#include "models/core/QuantityText.h"
#include "models/cost/quote/QuoteAtSize.h"
#include "models/cost/quote/Reconciliation.h"
#include "models/design/inputs/Parameters.h"
#include "models/schema/ValueText.h"

#include <set>

namespace scalewright {
namespace {

/// The error in a part's price or power, or an empty string. A part may be free only if a quote says so, such as one
/// that includes it in another line.
std::string faultInPrice(const Design& design, const BillLine& line) {
    const bool isNode = isWithin(line.pricePath, "catalog.nodes");
    const bool isCable = line.pricePath.ends_with(".cable_price");
    // An imported device of unknown kind is listed as storage with no rate, and is not being bought.
    const bool isStorage = std::ranges::any_of(design.catalog.storage, [&](const StorageType& type) {
        return type.readRate.value > 0 && isWithin(line.pricePath, "catalog.storage." + type.id);
    });
    if (!isNode && !isCable && !isStorage && !isWithin(line.pricePath, "catalog.switches")) {
        return "";
    }
    if (line.unitPrice.value == 0 && findParameter(design, line.pricePath)->provenance().isExample()) {
        return fmt::format("{} has no price. Enter one; if it costs nothing, mark its price as quoted.", line.item);
    }
    if (isNode && line.unitPrice.value > 0 &&
        line.unitPrice.value < design.rules.decision.leastNodePrice * design.catalog.perDollar) {
        return fmt::format("{} has a price of {}, which no node has. Write thousands as 380,000 or 380k.", line.item,
                           text(line.unitPrice, currencyOf(design)));
    }
    return isNode && line.unitPower.value == 0 ? fmt::format("{} has no power rating. Enter one.", line.item) : "";
}

/// A quote gives a node no rating, and its price may have lost its thousands as a typed one may.
void checkQuotedNodes(const Design& design, const Option& option, const BillOfMaterials& bill, PriceCheck& check) {
    for (const QuoteLine& line : option.quote.lines) {
        const auto drawn = std::ranges::find(bill.drawn, "catalog." + line.part + ".price", &BillLine::pricePath);
        if (!pricesParts(line.kind) || !line.part.starts_with("nodes.") || drawn == bill.drawn.end() ||
            line.unitPrice.value == 0) {
            continue;
        }
        BillLine node = *drawn;
        node.unitPrice = line.unitPrice;
        if (std::string fault = faultInPrice(design, node); !fault.empty()) {
            check.problems.push_back({Severity::Error, std::move(fault),
                                      node.unitPower.value == 0
                                          ? "catalog." + line.part
                                          : fmt::format("{}.quote.lines.{}", pathOf(option), line.id)});
        }
    }
}

/// An order with a price or a price factor of its own does not rely on the quote. Null if there is none.
const Purchase* firstOrderAfterExpiry(const Design& design, const Option& option) {
    const auto start = parseDate(design.startDate);
    const auto expiry = parseDate(option.quote.expires);
    const auto late = std::ranges::find_if(option.purchases, [&](const Purchase& purchase) {
        return start && expiry && purchase.price.value == 0 && purchase.priceFactor == 1 &&
               isOfDrawnType(purchase, option) && std::floor(purchase.ordered / day) > real((*expiry - *start).count());
    });
    return late == option.purchases.end() ? nullptr : &*late;
}

void checkQuote(const Design& design, const Option& option, const BillOfMaterials& bill, PriceCheck& check) {
    const Quote& quote = option.quote;
    const auto warn = [&](std::string message) {
        check.problems.push_back({Severity::Warning, std::move(message), pathOf(option) + ".quote"});
    };
    if (!buysHardware(option)) {
        if (quote.isGiven() || !option.ownLines.empty()) {
            warn("This option buys no hardware, so its quote and its own lines are not paid. They only price what "
                 "buying would cost.");
        }
        return;
    }
    if (!quote.isGiven()) {
        return;
    }
    checkQuotedNodes(design, option, bill, check);
    if (!quote.expires.empty() && quote.expires < design.startDate) {
        check.hasExpiredQuote = true;
        warn(fmt::format("The quote of {} expires on {}, before the order. Renew it.",
                         text(quote.total(), currencyOf(design)), dateText(*parseDate(quote.expires))));
    } else if (const Purchase* late = firstOrderAfterExpiry(design, option)) {
        check.hasExpiredQuote = true;
        warn(fmt::format("The quote expires on {}, before {} is ordered. Have its price held, or give that order a "
                         "price of its own.",
                         dateText(*parseDate(quote.expires)), labelOf(*late)));
    }
    if (quoteAtSize(quote, bill.drawn) != quote) {
        check.hasExpiredQuote = true;
        warn(fmt::format("The quote is for the cluster as it was, with {}. Its unit prices are applied to the parts of "
                         "the present design. Ask for a new one.",
                         quote.drawnNodes == countOfPart(bill.drawn, "nodes.") ? "as many nodes but other parts"
                                                                               : counted(quote.drawnNodes, "node")));
    }
    const Reconciliation reconciliation = reconcile(quote, bill, design.catalog);
    if (const Money missing = reconciliation.missingAmount(); missing.value > 0) {
        warn(fmt::format(
            "The quote leaves out parts, which add {} at the catalog's prices. Ask for them, or match their lines.",
            text(missing, currencyOf(design))));
    }
    if (!reconciliation.misfits.empty()) {
        warn("The quote has parts that do not fit the design's ports. Change the quote or the design.");
    }
    if (!reconciliation.wrongTotals.empty()) {
        warn("The quote does not add up. Ask the vendor which figure is right.");
    }
}

} // namespace

Provenance provenanceOfLine(const BillLine& line, const ParameterView& price, const Option& option) {
    if (!line.isQuoted) {
        return price.provenance();
    }
    const Quote& quote = option.quote;
    return {.basis = Basis::Quoted,
            .source = std::string(trimmed(
                fmt::format("{} {}", quote.vendor.empty() ? "The vendor's quote" : quote.vendor, quote.reference))),
            .expires = quote.expires};
}

std::string rentPathOf(const Design& design, const Option& option) {
    const NodeType* node = nodeTypeOf(option.cluster, design.catalog);
    if (node == nullptr || (ownsHardware(option.terms.tenure) && !option.terms.mayRent())) {
        return "";
    }
    if (option.terms.rentPerGpuHour.value > 0) {
        return pathOf(option) + ".terms.rent";
    }
    return fmt::format("catalog.accelerators.{}.{}", node->accelerator,
                       option.terms.tenure == Tenure::Committed ? "committed_price" : "on_demand_price");
}

PriceCheck checkPrices(const Design& design, const Option& option, const BillOfMaterials& bill) {
    std::set<std::string> paths{rentPathOf(design, option)};
    PriceCheck check;
    for (const BillLine& line : buysHardware(option) ? bill.lines : std::span<const BillLine>()) {
        paths.insert(line.unitPrice.value > 0 && !line.isQuoted ? line.pricePath : "");
        if (std::string fault = faultInPrice(design, line); !fault.empty()) {
            check.problems.push_back(
                {Severity::Error, std::move(fault), findParameter(design, line.pricePath)->record.path});
        }
    }
    checkQuote(design, option, bill, check);
    paths.erase("");
    for (const std::string& path : paths) {
        const ParameterView price = *findParameter(design, path);
        const Provenance provenance = price.provenance();
        check.hasExamples = check.hasExamples || (provenance.isExample() && price.parameter->unit == Unit::Currency);
        if (!provenance.expires.empty() && provenance.expires < design.startDate) {
            check.hasExpiredQuote = true;
            check.problems.push_back(
                {Severity::Warning,
                 fmt::format("The quote of {} for {} expires on {}, before the order. Renew it.",
                             roundedText(std::get<double>(price.value()), {price.parameter->unit, currencyOf(design)}),
                             isWithin(path, "options") ? fmt::format("“{}”", price.parameter->label)
                                                       : price.record.label(),
                             dateText(*parseDate(provenance.expires))),
                 price.record.path});
        }
    }
    if (const Catalog& catalog = design.catalog;
        check.hasExamples && catalog.currency != Catalog().currency && catalog.perDollar == 1) {
        check.problems.push_back(
            {Severity::Warning,
             fmt::format("Built-in prices were converted at 1 {} to the dollar. Check each example price.",
                         catalog.currency),
             "economics"});
    }
    return check;
}

} // namespace scalewright
