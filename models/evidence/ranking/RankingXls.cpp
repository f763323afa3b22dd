#include "models/evidence/ranking/RankingXls.h"

#include "models/evidence/input/CellFormat.h"
#include "models/evidence/input/InChildProcess.h"
#include "models/evidence/input/SheetText.h"
#include "models/evidence/ranking/RankingFiles.h"

#include <dlfcn.h>
#include <freexl.h>
#include <iconv.h>

#include <cstdio>
#include <memory>

/// The TOP500 lists of 2008 and 2009 are in Mac OS Roman. FreeXL asks for it as "MacRoman", a name that glibc lacks.
/// This stands before glibc's function in the whole program, and passes every other name on.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's names are reserved
extern "C" iconv_t iconv_open(const char* to, const char* from) {
    const auto ofGlibc = reinterpret_cast<decltype(&iconv_open)>(dlsym(RTLD_NEXT, "iconv_open"));
    return ofGlibc(to, std::string_view(from) == "MacRoman" ? "MACINTOSH" : from);
}

namespace scalewright {
namespace {

std::string textOfXlsCell(const FreeXL_CellValue& cell) {
    switch (cell.type) {
    case FREEXL_CELL_NULL:
        return "";
    case FREEXL_CELL_INT:
        return std::to_string(cell.value.int_value);
    case FREEXL_CELL_DOUBLE:
        return shownNumber(fmt::format("{}", cell.value.double_value), {}, false);
    default:
        return cell.value.text_value;
    }
}

/// Runs in a process of its own, whose end frees the workbook.
std::optional<std::string> firstXlsSheet(const std::string& path) {
    const void* book = nullptr;
    unsigned rows = 0;
    unsigned short columns = 0;
    if (freexl_open(path.c_str(), &book) != FREEXL_OK || freexl_select_active_worksheet(book, 0) != FREEXL_OK ||
        freexl_worksheet_dimensions(book, &rows, &columns) != FREEXL_OK) {
        return std::nullopt;
    }
    SheetText sheet;
    std::size_t textBytes = 0;
    for (unsigned row = 0; row < rows; ++row) {
        for (unsigned short column = 0; column < columns; ++column) {
            FreeXL_CellValue cell{};
            if (freexl_get_cell_value(book, row, column, &cell) != FREEXL_OK) {
                return std::nullopt;
            }
            const std::string text = textOfXlsCell(cell);
            if (!text.empty() && !sheet.add(Count{row} + 1, column, text, false, textBytes)) {
                return std::nullopt;
            }
        }
    }
    return std::move(sheet.csv);
}

} // namespace

bool startsAsXls(std::string_view bytes) {
    return bytes.starts_with("\xD0\xCF\x11\xE0");
}

Result<std::string> xlsListAsCsv(std::string_view bytes) {
    // FreeXL opens only by path. The temporary file has no name, so nothing is left behind.
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        std::fflush(file.get()) != 0) {
        return fail("the temporary folder has no room for a copy of the xls workbook");
    }
    // FreeXL crashes on some damaged files.
    auto csv = inChildProcess([&] { return firstXlsSheet(fmt::format("/dev/fd/{}", fileno(file.get()))); });
    if (!csv) {
        return fail(
            "the file cannot be read as an xls workbook: it may be damaged or too large, or have a password; save "
            "it as plain xlsx or CSV");
    }
    const auto list = startsAsRankingTable(*csv) ? readRankingTable(*csv) : Result<RankingList>();
    if (!list || list->entries.size() != entriesOfWholeList) {
        return fail("the file is an xls workbook, and no whole TOP500 or Green500 list; save it as xlsx or CSV");
    }
    return std::move(*csv);
}

} // namespace scalewright
