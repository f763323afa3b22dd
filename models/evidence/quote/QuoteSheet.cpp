#include "models/evidence/quote/QuoteSheet.h"

#include "models/evidence/input/DecodeText.h"
#include "models/evidence/quote/QuoteMapping.h"

#include <algorithm>

namespace scalewright {
namespace {

constexpr Count mostPreambleRows = 100;
constexpr std::size_t mostQuoteColumns = 200;

struct HeadingsRow {
    char delimiter = ',';
    Count line = 0;
    /// The number of columns that have a meaning, or zero if they are too few for a quote.
    Count known = 0;
    std::size_t width = 0;
};

Count knownQuoteColumns(const std::vector<std::string>& headings) {
    const QuoteMapping mapping = guessQuoteMapping(headings);
    const auto has = [&](QuoteColumn column) { return mapping[column].has_value(); };
    const bool hasMoney = has(QuoteColumn::UnitPrice) || has(QuoteColumn::NetPrice) || has(QuoteColumn::Total);
    const bool isQuote =
        hasMoney && has(QuoteColumn::Quantity) && (has(QuoteColumn::Description) || has(QuoteColumn::PartNumber));
    return isQuote ? std::ranges::count_if(allQuoteColumns, has) : 0;
}

HeadingsRow findQuoteHeadings(std::string_view text) {
    HeadingsRow best;
    for (const char delimiter : std::string_view("\t;,|")) {
        RecordSplitter splitter(text, delimiter);
        Count known = 0;
        // A later section may have more columns, and its headings must not win over those of the first.
        for (Count row = 0; row < mostPreambleRows && known == 0; ++row) {
            const auto record = splitter.next();
            if (!record || record->cells.empty()) {
                break;
            }
            const std::size_t width = record->cells.size();
            if (width < 2 || width > mostQuoteColumns) {
                continue;
            }
            known = width > 2 ? knownQuoteColumns(record->cells) : 0;
            if (known > best.known || (best.known == 0 && width > best.width)) {
                best = {delimiter, record->line, known, width};
            }
        }
    }
    return best;
}

} // namespace

bool startsAsQuote(std::string_view text) {
    return findQuoteHeadings(text).known > 0;
}

Result<QuoteSheet> splitQuote(std::string_view text) {
    if (text.size() > mostQuoteBytes) {
        return fail("the quote is over {} MiB; keep only its lines", mostQuoteBytes >> 20);
    }
    const HeadingsRow headings = findQuoteHeadings(text);
    if (headings.width == 0) {
        return fail(
            "no table was found; a quote has a row of headings, and columns parted by commas, semicolons or tabs");
    }
    QuoteSheet sheet{.delimiter = headings.delimiter};
    RecordSplitter splitter(text, headings.delimiter);
    for (auto record = splitter.next(); !record || !record->cells.empty(); record = splitter.next()) {
        if (!record) {
            return passOn(record);
        }
        if (record->line == headings.line) {
            sheet.headings = std::move(*record);
        } else {
            (record->line < headings.line ? sheet.preamble : sheet.rows).push_back(std::move(*record));
        }
    }
    return sheet;
}

Result<QuoteSheet> readQuoteSheet(ByteSource bytes, const std::stop_token& stop) {
    std::vector<std::string> warnings;
    const auto source = decodeText(std::move(bytes), "a quote is read from CSV or xlsx", stop, &warnings);
    if (!source) {
        return passOn(source);
    }
    std::string text;
    for (auto piece = (*source)(); piece != "" && text.size() <= mostQuoteBytes; piece = (*source)()) {
        if (!piece) {
            return passOn(piece);
        }
        text += *piece;
    }
    return splitQuote(text).map([&](QuoteSheet&& sheet) {
        sheet.warnings = std::move(warnings);
        return std::move(sheet);
    });
}

} // namespace scalewright
