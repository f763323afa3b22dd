#include "models/evidence/input/SheetText.h"

#include "models/core/QuantityText.h"
#include "models/evidence/input/Fields.h"
#include "models/evidence/input/Workbook.h"

namespace scalewright {
namespace {

void appendCsvCell(std::string& csv, std::string_view cell) {
    constexpr std::string_view escapedReturn = "_x000D_";
    const bool needsQuotes = cell.find_first_of(",;\"") != std::string_view::npos;
    csv += needsQuotes ? "\"" : "";
    while (!cell.empty()) {
        const bool isReturn = cell.starts_with(escapedReturn);
        const bool isBreak = isReturn || cell.front() == '\n' || cell.front() == '\r' || cell.front() == '\t';
        csv.append(cell.front() == '"' ? 2 : 1, isBreak ? ' ' : cell.front());
        cell.remove_prefix(isReturn ? escapedReturn.size() : 1);
    }
    csv += needsQuotes ? "\"" : "";
}

} // namespace

Result<> SheetText::add(Count row, Count column, std::string_view value, bool isNumber, std::size_t& workbookBytes) {
    if (row == m_row) {
        csv.pop_back();
    } else {
        csv.append(row - std::exchange(m_row, row) - 1, '\n');
        m_column = 0;
        m_numbersInRow = 0;
    }
    const std::size_t before = csv.size();
    csv.append(column - std::exchange(m_column, column), ',');
    appendCsvCell(csv, value);
    // One long string that many cells share is small in the file, and large here.
    workbookBytes += csv.size() - before;
    csv += '\n';
    m_numbersInRow += isNumber || isDigit(value.front()) ? 1 : 0;
    hasTable = hasTable || m_numbersInRow >= 2;
    if (workbookBytes > mostWorkbookBytes) {
        return fail("the workbook holds over {} MiB of text; keep only the rows and columns that are needed",
                    mostWorkbookBytes >> 20);
    }
    return {};
}

Result<std::string> chosenSheet(const std::vector<std::string>& names,
                                const std::function<Result<SheetText>(std::size_t)>& read,
                                std::vector<std::string>& warnings) {
    if (names.empty()) {
        return fail("the workbook has no visible sheet of cells");
    }
    std::size_t chosen = 0;
    Result<SheetText> sheet = read(0);
    for (std::size_t index = 1; sheet && !sheet->hasTable && index < names.size(); ++index) {
        if (auto next = read(index); !next || next->hasTable || sheet->csv.empty()) {
            sheet = std::move(next);
            chosen = index;
        }
    }
    if (!sheet) {
        return passOn(sheet);
    }
    if (names.size() > 1) {
        warnings.push_back(fmt::format("of the workbook's {} sheets, only “{}” was read; to read another, save the "
                                       "workbook with that one open",
                                       names.size(), excerpt(names[chosen])));
    }
    if (sheet->unsavedFormulas > 0) {
        warnings.push_back(fmt::format("no value is saved for {}; open the workbook in a spreadsheet and save it",
                                       counted(sheet->unsavedFormulas, "formula")));
    }
    return std::move(sheet->csv);
}

} // namespace scalewright
