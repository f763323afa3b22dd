#include "models/evidence/input/Fields.h"
#include "models/evidence/ranking/EntryHardware.h"
#include "models/evidence/ranking/RankingColumns.h"
#include "models/evidence/ranking/RankingFiles.h"
#include "models/evidence/tables/CellTable.h"
#include "models/evidence/tables/CellText.h"
#include "models/evidence/tables/TableShape.h"

#include <array>
#include <cmath>

namespace scalewright {
namespace {

constexpr std::array<std::string_view, 2> rankHeadings{"Rank", "Green500 Rank"};
/// An entry of a web page takes three rows.
constexpr std::size_t mostRankingRows = 3 * mostRankingEntries;

bool isListedFigure(ListColumn column) {
    return column >= ListColumn::Rank;
}

/// The mark under which more of the figures can be read.
Result<char> decimalMarkOfList(const ListColumns& columns, const std::vector<TextRecord>& rows) {
    Count pointsAhead = 0;
    Result<char> ifEven = '.';
    for (const TextRecord& row : rows) {
        for (const auto& [column, place] : columns.places) {
            const std::string_view cell = isListedFigure(column) ? cellOf(row, place.index) : "";
            const auto withPoint = parseLocalAmount(cell, '.');
            const auto withComma = parseLocalAmount(cell, ',');
            pointsAhead += (withPoint ? 1 : 0) - (withComma ? 1 : 0);
            if (ifEven && withPoint && withComma && withPoint != withComma) {
                ifEven = fail("line {}: '{}' may have a decimal mark or a mark between thousands, and no other figure "
                              "tells which; save the figures with two decimals",
                              row.line, excerpt(cell));
            }
        }
    }
    if (pointsAhead == 0) {
        return ifEven;
    }
    return pointsAhead > 0 ? '.' : ',';
}

/// "El Capitan - HPE Cray EX255a, ..., Slingshot-11, HPE". A system with no name has no dash.
void splitSystemCell(std::string_view cell, RankingEntry& entry) {
    if (const std::size_t dash = cell.find(" - "); dash != std::string_view::npos) {
        entry.name = cell.substr(0, dash);
        cell.remove_prefix(dash + 3);
    }
    if (const std::size_t comma = cell.rfind(", "); comma != std::string_view::npos && entry.manufacturer.empty()) {
        entry.manufacturer = cell.substr(comma + 2);
        cell = cell.substr(0, comma);
    }
    entry.computer = cell;
}

class ListRows {
public:
    ListRows(const ListColumns& columns, char decimalMark) : m_columns(columns), m_decimalMark(decimalMark) {
        m_list.kind = columns.kind;
        m_list.hasBareRates = columns.hasBareRates;
    }

    Result<RankingList> read(const std::vector<TextRecord>& rows) {
        for (const TextRecord& row : rows) {
            m_row = &row;
            if (parseLocalAmount(cell(ListColumn::Rank), m_decimalMark)) {
                addEntry();
            } else if (!cell(ListColumn::Rank).empty() && !cell(ListColumn::Rmax).empty() && !isSummaryRow()) {
                m_outcome = fail("line {}: the rank '{}' is not a number", row.line, excerpt(cell(ListColumn::Rank)));
            } else if (!m_list.entries.empty()) {
                continueEntry(m_list.entries.back());
            }
            if (!m_outcome) {
                return passOn(m_outcome);
            }
        }
        // Every edition has had new systems, so the newest of a whole list dates it.
        if (m_list.entries.size() == entriesOfWholeList) {
            m_list.edition = m_list.newestEntry;
        }
        return std::move(m_list);
    }

private:
    std::string_view cell(ListColumn column) const {
        const auto place = m_columns.places.find(column);
        return place == m_columns.places.end() ? "" : cellOf(*m_row, place->second.index);
    }

    std::string words(ListColumn column) const {
        const std::string_view all = cell(column);
        return isBlankCell(all) || sameIgnoringCase(all, "None") ? "" : std::string(clipped(all, longestEntryText));
    }

    /// A row of totals has a word where the rank stands, and names no system.
    bool isSummaryRow() const {
        return cell(ListColumn::Name).empty() && cell(ListColumn::Computer).empty() && cell(ListColumn::System).empty();
    }

    double figure(ListColumn column) {
        if (words(column).empty()) {
            return 0;
        }
        const ListColumns::Place& place = m_columns.places.at(column);
        const auto value = parseLocalAmount(cell(column), m_decimalMark);
        if (!value || *value > largestListedCount) {
            m_outcome = fail("line {}: '{}' under {} is not a number of a size that a list can hold", m_row->line,
                             excerpt(cell(column)), excerpt(place.heading));
            return 0;
        }
        return *value * place.unit;
    }

    Count whole(ListColumn column) { return std::llround(figure(column)); }

    ListedPower powerSource() const {
        ListedPower source = ListedPower::NotSaid;
        for (const std::size_t index : m_columns.powerSources) {
            const std::string said = folded(cellOf(*m_row, index));
            source = std::max({source, said.starts_with("submi") ? ListedPower::Submitted : source,
                               said == "derived" ? ListedPower::Derived : source,
                               said == "optimized" ? ListedPower::Optimized : source});
        }
        return source;
    }

    void addEntry() {
        RankingEntry entry{.rank = whole(ListColumn::Rank),
                           .top500Rank =
                               whole(m_list.kind == RankingKind::Top500 ? ListColumn::Rank : ListColumn::Top500Rank),
                           .name = words(ListColumn::Name),
                           .computer = words(ListColumn::Computer),
                           .site = words(ListColumn::Site),
                           .manufacturer = words(ListColumn::Manufacturer),
                           .country = words(ListColumn::Country),
                           .installedYear = whole(ListColumn::Year),
                           .processor = words(ListColumn::Processor),
                           .accelerator = words(ListColumn::Accelerator),
                           .interconnect = words(ListColumn::Interconnect),
                           .cores = whole(ListColumn::Cores),
                           .acceleratorCores = whole(ListColumn::AcceleratorCores),
                           .coresPerSocket = whole(ListColumn::CoresPerSocket),
                           .hpl = FlopsPerSecond(figure(ListColumn::Rmax)),
                           .peak = FlopsPerSecond(figure(ListColumn::Rpeak)),
                           .hpcg = FlopsPerSecond(figure(ListColumn::Hpcg)),
                           .power = Watts(figure(ListColumn::Power)),
                           .powerSource = powerSource(),
                           .listedEfficiency = figure(ListColumn::Efficiency)};
        if (entry.label().empty()) {
            splitSystemCell(words(ListColumn::System), entry);
        }
        if (m_outcome && (entry.rank == 0 || entry.hpl.value == 0)) {
            m_outcome = fail("line {}: the entry has no {}", m_row->line, entry.rank == 0 ? "rank" : "Rmax");
        }
        if (const Count first = whole(ListColumn::FirstAppearance); first > 0) {
            m_list.newestEntry = std::max(m_list.newestEntry, std::optional(ListEdition{first}));
        }
        completeHardware(entry, m_columns.has(ListColumn::Accelerator));
        m_list.entries.push_back(std::move(entry));
    }

    /// A web page's table puts the site and the country on rows of their own, under the system.
    void continueEntry(RankingEntry& entry) const {
        if (std::string& next = entry.site.empty() ? entry.site : entry.country; next.empty()) {
            next = words(ListColumn::System);
        }
    }

    const ListColumns& m_columns;
    char m_decimalMark;
    const TextRecord* m_row = nullptr;
    RankingList m_list;
    Result<> m_outcome;
};

Result<std::vector<TextRecord>> rowsOfList(std::string_view text, const TableShape& shape) {
    std::vector<TextRecord> rows;
    RecordSplitter splitter(text, shape.delimiter);
    while (rows.size() <= mostRankingRows) {
        auto record = splitter.next();
        if (!record || record->cells.empty()) {
            return record.map([&](const TextRecord&) { return std::move(rows); });
        }
        if (record->line >= shape.firstLine && record->cells != shape.headings && !isCommentRow(*record)) {
            rows.push_back(std::move(*record));
        }
    }
    return fail("the list has more than {} rows; import one edition at a time", mostRankingRows);
}

} // namespace

bool startsAsRankingTable(std::string_view start) {
    const auto shape = hasText(lowered(start), "rmax") ? shapeOfTable(start, rankHeadings) : std::nullopt;
    return shape && listColumnsOf(shape->headings).areOfList();
}

Result<RankingList> readRankingTable(std::string_view text) {
    const TableShape shape = shapeOfTable(text, rankHeadings).value_or(TableShape());
    const ListColumns columns = listColumnsOf(shape.headings);
    for (const auto& [column, place] : columns.places) {
        if (place.unit == 0) {
            return fail("the heading '{}' names no known unit; write it like HPCG [TFlop/s]", excerpt(place.heading));
        }
    }
    return rowsOfList(text, shape).and_then([&](const std::vector<TextRecord>& rows) {
        return decimalMarkOfList(columns, rows).and_then([&](char mark) { return ListRows(columns, mark).read(rows); });
    });
}

} // namespace scalewright
