#include "models/design/RecordTypes.h"
#include "models/design/finance/Quote.h"
#include "models/schema/SchemaBuilder.h"

#include <charconv>

namespace scalewright {
namespace {

constexpr Count mostPartsInUnit = 1'000'000;
constexpr Bounds supportTermBounds{day.value, 100 * year.value};

std::optional<IncludedPart> readIncludedPart(std::string_view word) {
    const std::string_view key = word.substr(0, word.find(':'));
    const std::string_view digits = word.substr(std::min(key.size() + 1, word.size()));
    Count count = 0;
    const char* end = std::to_address(digits.end());
    const bool isWhole = std::from_chars(std::to_address(digits.begin()), end, count).ptr == end;
    return isPartKey(key) && isWhole && count >= 1 && count <= mostPartsInUnit
               ? std::optional(IncludedPart{std::string(key), count})
               : std::nullopt;
}

std::string includedPartText(const IncludedPart& included) {
    return fmt::format("{}:{}", included.part, included.count);
}

std::vector<Choice> ownLineKindChoices() {
    std::vector<Choice> choices = lineKindChoices();
    choices.resize(static_cast<std::size_t>(LineKind::Part));
    return choices;
}

// clang-format off
RecordType describeQuoteLine() {
    const auto hasParts = [](const QuoteLine& line) { return pricesParts(line.kind); };
    const auto isOnePart = [](const QuoteLine& line) { return line.kind == LineKind::Part; };
    return Describe<QuoteLine>("Line of the quote")
        .text(&QuoteLine::partNumber, "part_number", "Part number", "The vendor's own.")
        .text(&QuoteLine::description, "description", "Description", "The vendor's words.")
        .number(&QuoteLine::quantity, "quantity", "Quantity", {0, mostLineQuantity}, "All of it is paid for, whether or not the drawing needs it.")
        .quantity(&QuoteLine::unitPrice, "unit_price", "Unit price", {0, mostLinePrice.value}, "Before the line's discount, and before tax.")
        .share(&QuoteLine::discount, "discount", "Discount", {0, 1}, "Off this line's price.")
        .quantity(&QuoteLine::statedTotal, "stated_total", "Stated total", {1e-9, mostLinePrice.value}, "The line's total as the vendor gives it. It is only checked.")
            .zeroMeans("not stated").more()
        .choice(&QuoteLine::kind, "kind", "Kind", lineKindChoices(), "What the line pays for. A discount is spread over all the other lines.").hidden()
        .text(&QuoteLine::part, "part", "Part", "The part of the bill of materials that it prices, such as nodes.dgx-b300 or links.multimode-400g.twin.").when(hasParts).hidden()
        .count(&QuoteLine::partsPerUnit, "parts_per_unit", "Parts in each", {1, real(mostPartsInUnit)}, "The nodes in one rack, or the parts in one pack.").when(hasParts)
        .words(&QuoteLine::includes, "includes", "Each also includes", readIncludedPart, includedPartText, "switches.qm9700:2",
               "Other parts that the price of one unit covers, each with its number.").when(hasParts).more()
        .quantity(&QuoteLine::term, "term", "Support lasts", supportTermBounds, "From delivery. No yearly support is assumed until it ends.")
            .when([](const QuoteLine& line) { return line.kind == LineKind::Support; })
        .quantity(&QuoteLine::portSpeed, "port_speed", "Port speed", {1e6, 1e15}, "The speed of each port of the quoted part. It is checked against the drawn part's.")
            .zeroMeans("not stated").when(isOnePart)
        .count(&QuoteLine::ports, "ports", "Ports", {1, 1e6}, "The ports of a quoted switch. They are checked against the drawn switch's.")
            .zeroMeans("not stated").when(isOnePart)
        .count(&QuoteLine::drawnParts, "drawn_parts", "Parts drawn when quoted", {0, 1e12}, "How many of its part the cluster had before it was resized or rewired.")
            .when([](const QuoteLine& line) { return line.drawnParts > 0; }).hidden()
        .done();
}
// clang-format on

} // namespace

std::vector<Choice> lineKindChoices() {
    return {{"hardware", "Other hardware"}, {"software", "Software"},
            {"support", "Support"},         {"installation", "Installation"},
            {"other", "Other cost"},        {"part", "Part"},
            {"rack", "Rack of nodes"},      {"discount", "Discount on the whole quote"}};
}

// clang-format off
const RecordType& quoteType() {
    static const RecordType line = describeQuoteLine();
    static const RecordType type = Describe<Quote>("Quote")
        .text(&Quote::vendor, "vendor", "Vendor", "Who made the quote.")
        .text(&Quote::reference, "reference", "Reference", "The vendor's number for it.")
        .text(&Quote::expires, "expires", "Valid until", "The last day on which it is valid, as YYYY-MM-DD.", ValueKind::Date)
        .text(&Quote::note, "note", "Note", "The file that it was read from, and any rate at which it was converted.", ValueKind::Paragraph).more()
        .quantity(&Quote::statedTotal, "stated_total", "Stated total", {1e-9, mostLinePrice.value}, "The total before tax as the vendor gives it. It is only checked.")
            .zeroMeans("not stated").when([](const Quote& quote) { return quote.isGiven(); }).more()
        .count(&Quote::drawnNodes, "drawn_nodes", "Nodes drawn when quoted", {1, 1e12}, "The nodes that the cluster had before it was resized or rewired. Set it to 0 once the lines are those for the present cluster.")
            .zeroMeans("as now drawn").when([](const Quote& quote) { return quote.drawnNodes > 0; })
        .list(&Quote::lines, "lines", line, mostQuoteLines)
        .done();
    return type;
}

const RecordType& ownLineType() {
    static const RecordType type = Describe<OwnLine>("Your own line")
        .choice(&OwnLine::kind, "kind", "Kind", ownLineKindChoices(), "Installation and support replace the shares that are otherwise assumed.")
        .count(&OwnLine::quantity, "quantity", "Quantity", {1, mostLineQuantity}, "How many are bought.")
        .quantity(&OwnLine::unitPrice, "unit_price", "Unit price", {0, mostLinePrice.value}, "It is paid at the order.")
        .quantity(&OwnLine::term, "term", "Support lasts", supportTermBounds, "From delivery. No yearly support is assumed until it ends.")
            .when([](const OwnLine& own) { return own.kind == LineKind::Support; })
        .done();
    return type;
}
// clang-format on

} // namespace scalewright
