#include "models/cost/quote/PricedBill.h"

#include "models/core/Ids.h"
#include "models/cost/quote/QuoteAtSize.h"

#include <cmath>

namespace scalewright {
namespace {

CostCategory categoryOfLine(LineKind kind, std::string_view partKey) {
    if (!pricesParts(kind)) {
        return kind == LineKind::Hardware ? CostCategory::OtherHardware : CostCategory::Extras;
    }
    constexpr auto byList =
        std::to_array<std::pair<std::string_view, CostCategory>>({{"switches.", CostCategory::Switches},
                                                                  {"links.", CostCategory::Links},
                                                                  {"storage.", CostCategory::Storage},
                                                                  {"racks.", CostCategory::Racks}});
    const auto* list = std::ranges::find_if(byList, [&](const auto& each) { return partKey.starts_with(each.first); });
    return list == byList.end() ? CostCategory::Nodes : list->second;
}

/// How many of a part one line supplies. A rack of nodes also supplies the rack, of whatever type is drawn.
Count suppliedBy(const QuoteLine& line, std::string_view partKey) {
    if (!pricesParts(line.kind)) {
        return 0;
    }
    Count each = line.part == partKey ? line.partsPerUnit : 0;
    for (const IncludedPart& included : line.includes) {
        each += included.part == partKey ? included.count : 0;
    }
    each = line.kind == LineKind::Rack && partKey.starts_with("racks.") ? std::max<Count>(each, 1) : each;
    return static_cast<Count>(line.quantity * real(each));
}

void noteService(BillOfMaterials& bill, LineKind kind, Seconds term) {
    bill.hasInstallation = bill.hasInstallation || kind == LineKind::Installation;
    bill.supportPaidFor = std::max(bill.supportPaidFor, kind == LineKind::Support ? term : Seconds());
}

/// Takes what the quote supplies off the counted lines, and returns the power that passes to each of the quote's lines.
std::vector<Watts> takeQuotedParts(std::vector<BillLine>& counted, const Quote& quote) {
    std::vector<Watts> powers(quote.lines.size());
    for (auto first = counted.begin(); first != counted.end(); ++first) {
        // Spare nodes have a line of their own, which takes what the drawn nodes leave.
        if (std::ranges::find(counted, first->pricePath, &BillLine::pricePath) != first) {
            continue;
        }
        const std::string_view key = partKeyOf(first->pricePath);
        Count left = quotedCount(quote, key);
        Count taken = 0;
        for (auto same = first; same != counted.end(); ++same) {
            const Count covered = same->pricePath == first->pricePath ? std::min(left, same->quantity) : 0;
            same->quantity -= covered;
            left -= covered;
            taken += covered;
        }
        for (std::size_t index = 0; index < quote.lines.size() && taken > 0; ++index) {
            const Count share = std::min(taken, suppliedBy(quote.lines[index], key));
            powers[index] += first->unitPower * real(share);
            taken -= share;
        }
    }
    std::erase_if(counted, [](const BillLine& line) { return line.quantity == 0; });
    return powers;
}

void applyQuote(BillOfMaterials& bill, const Quote& quote, const std::string& optionPath) {
    bill.drawn = bill.lines;
    const std::vector<Watts> powers = takeQuotedParts(bill.lines, quote);
    std::vector<BillLine> quoted;
    const double leftToPay = quote.shareLeftToPay();
    for (std::size_t index = 0; index < quote.lines.size(); ++index) {
        const QuoteLine& line = quote.lines[index];
        if (line.kind == LineKind::Discount || line.quantity == 0) {
            continue;
        }
        // The bill counts whole things, so 2.5 days of work are one item.
        const Count quantity = line.quantity == std::floor(line.quantity) ? std::llround(line.quantity) : 1;
        quoted.push_back({line.label(), categoryOfLine(line.kind, line.part), quantity,
                          line.total() * leftToPay / real(quantity), powers[index] / real(quantity),
                          fmt::format("{}.quote.lines.{}.unit_price", optionPath, line.id), true});
        noteService(bill, line.kind, line.term);
    }
    for (BillLine& missing : bill.lines) {
        missing.item += ", not in the quote";
        quoted.push_back(std::move(missing));
    }
    bill.lines = std::move(quoted);
}

} // namespace

BillOfMaterials pricedBill(BillOfMaterials counted, const Option& option) {
    if (!option.quote.isGiven() && option.ownLines.empty()) {
        return counted;
    }
    const std::string path = pathOf(option);
    if (option.quote.isGiven()) {
        applyQuote(counted, quoteAtSize(option.quote, counted.lines), path);
    }
    for (const OwnLine& own : option.ownLines) {
        counted.lines.push_back({labelOf(own), categoryOfLine(own.kind, ""), own.quantity, own.unitPrice, Watts(),
                                 fmt::format("{}.own_lines.{}.unit_price", path, own.id)});
        // A line that has yet to be given its price replaces nothing.
        if (own.unitPrice.value > 0) {
            noteService(counted, own.kind, own.term);
        }
    }
    std::ranges::stable_sort(counted.lines, {}, &BillLine::category);
    return counted;
}

Count quotedCount(const Quote& quote, std::string_view partKey) {
    Count priced = 0;
    Count insideOthers = 0;
    Count atNoCharge = 0;
    for (const QuoteLine& line : quote.lines) {
        const Count supplied = suppliedBy(line, partKey);
        if (line.kind == LineKind::Rack || line.part != partKey) {
            insideOthers += supplied;
        } else {
            (line.total().value > 0 ? priced : atNoCharge) += supplied;
        }
    }
    return priced + std::max(insideOthers, atNoCharge);
}

BillOfMaterials countPartsFor(const Design& design, const Option& option, const SizedCluster& sized, Count spareNodes,
                              PartsCache* cache) {
    const Site* hall = hallOf(design, option);
    const auto countWith = [&](const Catalog& catalog) {
        return cache ? cache->count(sized, catalog, spareNodes, hall) : countParts(sized, catalog, spareNodes, {hall});
    };
    return hall != nullptr && option.quote.isGiven() ? countWith(catalogForCables(design, option))
                                                     : countWith(design.catalog);
}

BillOfMaterials drawnParts(const Design& design, const Option& option) {
    return countPartsFor(design, option, {option.cluster, compile(option.cluster, design.catalog)});
}

} // namespace scalewright
