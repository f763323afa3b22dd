// Reads a user's own table, whatever its delimiter and whatever stands above its headings.

#include "models/core/QuantityText.h"
#include "models/evidence/Formats.h"
#include "models/evidence/input/Fields.h"
#include "models/evidence/tables/CellTable.h"
#include "models/evidence/tables/CellText.h"
#include "models/evidence/tables/RunOutcomes.h"
#include "models/evidence/tables/TableSections.h"
#include "models/evidence/tables/TableText.h"

#include <set>

namespace scalewright {
namespace {

constexpr std::size_t sampledBytes = std::size_t{64} * 1024;
constexpr std::size_t sampledRecords = 200;
constexpr std::size_t mostTableBytes = std::size_t{32} << 20;
constexpr std::size_t mostTableCells = 2'000'000;
constexpr std::size_t mostTableColumns = 200;
/// Of the rows under the headings; the rest may be notes and totals.
constexpr double leastShareOfDataRows = 0.6;

using SampledRecords = std::vector<TextRecord>;

/// A spreadsheet's errors, such as "#REF!", start as a comment does.
bool isCommentRow(const TextRecord& record) {
    const std::string& first = record.cells.front();
    const bool isError = record.cells.size() > 1 && (first == "#N/A" || first.ends_with('!') || first.ends_with('?'));
    return first.starts_with('#') && !isError;
}

bool isDataRow(const TextRecord& record) {
    return !isCommentRow(record) && std::ranges::any_of(record.cells, holdsAmount);
}

/// A row such as "n01,ERROR" has no number, and still counts towards a table.
bool isFailedRow(const TextRecord& record) {
    return record.cells.size() > 1 && std::ranges::any_of(record.cells.front(), isDigit) &&
           namesFailure(record.cells.back());
}

/// Whether a row with no figure is that of a failed node, as n01 is above n02, and so no heading.
bool isNamedLike(const TextRecord& record, const TextRecord& next) {
    const auto stemOf = [](std::string name) {
        std::erase_if(name, isDigit);
        return name;
    };
    return std::ranges::any_of(record.cells.front(), isDigit) &&
           stemOf(record.cells.front()) == stemOf(next.cells.front());
}

bool isRuleRow(const TextRecord& record) {
    return std::ranges::all_of(
        record.cells, [](const std::string& cell) { return cell.find_first_not_of("-=:+` ") == std::string::npos; });
}

bool isUnitRow(const TextRecord& record) {
    return std::ranges::all_of(record.cells, [](const std::string& cell) {
        return isBlankCell(cell) || unitNamed(cell) != CellUnit::NotSaid;
    });
}

struct TableShape {
    char delimiter = ',';
    std::vector<std::string> headings;
    Count firstLine = 0;
    /// How much of the sample it explains.
    double score = 0;
};

std::vector<std::string> headingsAt(const SampledRecords& records, std::size_t index, char delimiter) {
    std::vector<std::string> headings = records[index].cells;
    if (index > 0 && isUnitRow(records[index]) && records[index - 1].cells.size() >= headings.size() &&
        records[index - 1].line + 1 == records[index].line && records[index - 1].cells.size() > 1) {
        const std::vector<std::string> units = std::exchange(headings, records[index - 1].cells);
        for (std::size_t column = 0; column < units.size(); ++column) {
            headings[column] += isBlankCell(units[column]) ? "" : fmt::format(" ({})", units[column]);
        }
    }
    if (delimiter == ' ' && headings.size() > 1 && headings.front() == "#") {
        headings.erase(headings.begin());
    }
    return headings;
}

/// The share that counts for a table of these headings, over the records from `first` on. Zero if they are no table.
double scoreOfRows(const SampledRecords& records, std::size_t first, std::size_t width, bool mustBeEven) {
    double fitting = 0;
    bool reachesWidth = false;
    for (std::size_t index = first; index < records.size(); ++index) {
        const std::size_t cells = records[index].cells.size();
        const bool fits = isDataRow(records[index]) && (mustBeEven ? cells == width : cells <= width);
        fitting += fits || (cells == width && isFailedRow(records[index])) ? 1 : 0;
        reachesWidth = reachesWidth || (fits && cells >= std::min<std::size_t>(width, 2));
    }
    const auto rows = static_cast<double>(records.size() - first);
    const double fewest = records.size() == 2 && first == 1 && width > 1 && !mustBeEven ? 1 : 2;
    return reachesWidth && fitting >= fewest && fitting >= leastShareOfDataRows * rows ? fitting : 0;
}

TableShape shapeWith(std::string_view sample, char delimiter) {
    SampledRecords records;
    RecordSplitter splitter(sample, delimiter);
    for (auto record = splitter.next(); record && !record->cells.empty() && records.size() < sampledRecords;
         record = splitter.next()) {
        if (!isRuleRow(*record)) {
            records.push_back(std::move(*record));
        }
    }
    TableShape best{delimiter};
    if (!records.empty() && std::ranges::all_of(records, isDataRow) && records.front().cells.size() <= 2) {
        const std::size_t width = records.front().cells.size();
        best = {delimiter, std::vector<std::string>(width), 1, scoreOfRows(records, 0, width, true)};
    }
    for (std::size_t index = 0; index + 1 < records.size(); ++index) {
        const auto holdsResult = [&](std::size_t row) {
            return isDataRow(records[row]) || isFailedRow(records[row]) ||
                   (row > 0 && row + 1 < records.size() && isNamedLike(records[row], records[row + 1]));
        };
        if (holdsResult(index) || !holdsResult(index + 1)) {
            continue;
        }
        std::vector<std::string> headings = headingsAt(records, index, delimiter);
        // Any text is one column of something, so a delimiter that splits it wins a tie.
        const double score =
            scoreOfRows(records, index + 1, headings.size(), delimiter == ' ') * (headings.size() > 1 ? 1 : 0.9);
        if (score > best.score && headings.size() <= mostTableColumns) {
            best = {delimiter, std::move(headings), records[index + 1].line, score};
        }
    }
    return best;
}

std::optional<TableShape> shapeOfTable(std::string_view text) {
    if (trimmed(text).starts_with('{') || trimmed(text).starts_with('[')) {
        return std::nullopt;
    }
    TableShape best;
    for (const char delimiter : {'\t', ';', '|', ',', ' '}) {
        if (TableShape shape = shapeWith(text.substr(0, sampledBytes), delimiter); shape.score > best.score) {
            best = std::move(shape);
        }
    }
    return best.score > 0 ? std::optional(best) : std::nullopt;
}

std::vector<std::string> distinctHeadings(std::vector<std::string> headings) {
    for (std::size_t column = 0; column < headings.size(); ++column) {
        std::string& heading = headings[column];
        heading =
            heading.empty() || heading == everyValueColumn ? fmt::format("Column {}", column + 1) : excerpt(heading);
        while (std::ranges::any_of(std::span(headings).first(column),
                                   [&](const std::string& other) { return sameIgnoringCase(other, heading); })) {
            heading += fmt::format(" {}", column + 1);
        }
    }
    return headings;
}

class TableReader : public Reader {
public:
    void readText(std::string_view piece) override {
        if (m_isNoTable || m_text.size() > mostTableBytes) {
            return;
        }
        const bool wasSampled = m_text.size() >= sampledBytes;
        m_text += piece;
        m_isNoTable = !wasSampled && m_text.size() >= sampledBytes &&
                      !shapeOfTable(delimitedText(std::string_view(m_text).substr(0, sampledBytes)));
    }

    std::optional<Result<Reading>> finish() override {
        if (m_isNoTable) {
            return std::nullopt;
        }
        m_text = m_text.size() > mostTableBytes ? m_text : delimitedText(m_text);
        const auto shape = shapeOfTable(m_text);
        if (!shape) {
            return std::nullopt;
        }
        return rowsOf(*shape).map([](CellTable&& table) {
            return Reading{.format = "table", .table = std::make_shared<const CellTable>(std::move(table))};
        });
    }

    bool isLastResort() const override { return true; }

private:
    Result<CellTable> rowsOf(const TableShape& shape) const {
        CellTable table{distinctHeadings(shape.headings), {}, shape.delimiter};
        RecordSplitter splitter(m_text, shape.delimiter);
        TableSections sections(shape.headings);
        for (std::size_t cells = 0; cells <= mostTableCells && m_text.size() <= mostTableBytes;) {
            auto record = splitter.next();
            if (!record || record->cells.empty()) {
                sections.addColumnTo(table);
                return record.map([&](const TextRecord&) { return std::move(table); });
            }
            if (isRuleRow(*record)) {
                continue;
            }
            sections.note(*record);
            if (record->line >= shape.firstLine && record->cells != shape.headings && !isCommentRow(*record)) {
                cells += record->cells.size();
                table.rows.push_back(std::move(*record));
            }
        }
        return fail("the table is over 32 MiB or {} cells; keep only the columns that are needed",
                    countText(mostTableCells));
    }

    std::string m_text;
    bool m_isNoTable = false;
};

} // namespace

std::unique_ptr<Reader> makeTableReader() {
    return std::make_unique<TableReader>();
}

} // namespace scalewright
