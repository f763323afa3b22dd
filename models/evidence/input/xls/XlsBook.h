#pragma once

#include "models/core/Result.h"
#include "models/evidence/input/CellFormat.h"

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace scalewright {

struct XlsCell {
    /// From 0.
    std::uint16_t row = 0;
    std::uint16_t column = 0;
    std::uint16_t style = 0;
};

struct XlsSheet {
    std::string name;
    /// In order, and each place once.
    std::vector<XlsCell> cells;
    std::size_t rows = 0;
    std::size_t columns = 0;
    /// The records of the cells, each whole. A formula, a truth value or an error is there as a number or a text.
    std::string records;
};

/// What FreeXL does not tell of a workbook, and the records that it can safely be given.
struct XlsBook {
    /// The visible sheets of cells, with the open one first.
    std::vector<XlsSheet> sheets;
    /// The records of the shared strings.
    std::string strings;
    /// By the index of a cell's style.
    std::vector<std::uint16_t> formatIds;
    std::map<std::uint16_t, CellFormat> ownFormats;
    bool countsFrom1904 = false;

    CellFormat formatOf(const XlsCell& cell) const;
};

/// Checks the records of an Excel 5 to 2003 workbook, and holds them to the limits.
Result<XlsBook> checkedXlsBook(std::string_view stream);

} // namespace scalewright
