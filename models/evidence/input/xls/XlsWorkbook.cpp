// FreeXL trusts the lengths and chains in a file, so it never sees the user's. It reads a copy made of checked records.

#include "models/evidence/input/xls/XlsWorkbook.h"

#include "models/evidence/input/SheetText.h"
#include "models/evidence/input/xls/BiffReader.h"
#include "models/evidence/input/xls/CompoundFile.h"
#include "models/evidence/input/xls/LittleEndian.h"
#include "models/evidence/input/xls/XlsBook.h"

#include <freexl.h>

#include <cstdio>
#include <memory>

namespace scalewright {
namespace {

using FreeXlHandle = std::unique_ptr<const void, int (*)(const void*)>;

std::string checkedCopyOf(const XlsBook& book) {
    const std::string begin = biffRecord(Biff::Bof, littleEndian(0x600, 8));
    const std::string end = biffRecord(Biff::Eof, "");
    const auto sheetAt = [](std::size_t offset) {
        return biffRecord(Biff::BoundSheet, littleEndian(offset, 6) + littleEndian(1, 2) + "A");
    };
    const std::size_t first = begin.size() + book.strings.size() + book.sheets.size() * sheetAt(0).size() + end.size();
    std::string globals = begin + book.strings;
    std::string sheets;
    for (const XlsSheet& sheet : book.sheets) {
        globals += sheetAt(first + sheets.size());
        const std::string size = littleEndian(0, 4) + littleEndian(sheet.rows, 6) + littleEndian(sheet.columns, 4);
        sheets.append(begin).append(biffRecord(Biff::Dimensions, size)).append(sheet.records).append(end);
    }
    return compoundFileOf("Workbook", globals.append(end).append(sheets));
}

/// FreeXL opens only by path. The temporary file has no name, so nothing is left behind.
Result<FreeXlHandle> openedByFreeXl(std::string_view bytes) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        std::fseek(file.get(), 0, SEEK_SET) != 0) {
        return fail("the temporary folder has no room for a copy of the xls workbook");
    }
    const void* opened = nullptr;
    const int code = freexl_open(fmt::format("/dev/fd/{}", fileno(file.get())).c_str(), &opened);
    FreeXlHandle handle(opened, freexl_close);
    if (code != FREEXL_OK) {
        return fail("FreeXL could not read the xls workbook (error {}); save it as xlsx or CSV", code);
    }
    return handle;
}

Result<SheetText> textOfXlsSheet(const void* handle, const XlsBook& book, std::size_t index, std::size_t& textBytes) {
    if (freexl_select_active_worksheet(handle, static_cast<unsigned short>(index)) != FREEXL_OK) {
        return damagedXls();
    }
    SheetText sheet;
    for (const XlsCell& cell : book.sheets[index].cells) {
        FreeXL_CellValue saved{};
        if (freexl_get_cell_value(handle, cell.row, cell.column, &saved) != FREEXL_OK ||
            saved.type == FREEXL_CELL_NULL) {
            return damagedXls();
        }
        const bool isNumber = saved.type == FREEXL_CELL_INT || saved.type == FREEXL_CELL_DOUBLE;
        std::string value;
        if (isNumber) {
            const double number = saved.type == FREEXL_CELL_INT ? saved.value.int_value : saved.value.double_value;
            value = shownNumber(fmt::format("{}", number), book.formatOf(cell), book.countsFrom1904);
        } else {
            value = saved.value.text_value;
        }
        if (value.empty()) {
            continue;
        }
        if (const auto added = sheet.add(cell.row + 1, cell.column, value, isNumber, textBytes); !added) {
            return passOn(added);
        }
    }
    return sheet;
}

} // namespace

Result<std::string> xlsAsCsv(std::string_view bytes, std::vector<std::string>& warnings) {
    const auto book = workbookStreamOf(bytes).and_then(checkedXlsBook);
    if (!book) {
        return passOn(book);
    }
    const auto handle = openedByFreeXl(checkedCopyOf(*book));
    if (!handle) {
        return passOn(handle);
    }
    std::vector<std::string> names;
    std::ranges::transform(book->sheets, std::back_inserter(names), &XlsSheet::name);
    std::size_t textBytes = 0;
    const auto read = [&](std::size_t index) { return textOfXlsSheet(handle->get(), *book, index, textBytes); };
    return chosenSheet(names, read, warnings);
}

} // namespace scalewright
