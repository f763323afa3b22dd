// Reads a user's own table, whatever its delimiter and whatever stands above its headings.

#include "models/core/QuantityText.h"
#include "models/evidence/Formats.h"
#include "models/evidence/input/Fields.h"
#include "models/evidence/tables/CellTable.h"
#include "models/evidence/tables/CellText.h"
#include "models/evidence/tables/TableSections.h"
#include "models/evidence/tables/TableShape.h"
#include "models/evidence/tables/TableText.h"

namespace scalewright {
namespace {

constexpr std::size_t mostTableBytes = std::size_t{32} << 20;
constexpr std::size_t mostTableCells = 2'000'000;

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
        const bool wasSampled = m_text.size() >= tableSampleBytes;
        m_text += piece;
        m_isNoTable = !wasSampled && m_text.size() >= tableSampleBytes &&
                      !shapeOfTable(delimitedText(std::string_view(m_text).substr(0, tableSampleBytes)));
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
