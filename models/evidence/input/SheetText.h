#pragma once

#include "models/core/Result.h"
#include "models/core/Units.h"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace scalewright {

/// A sheet as CSV, with each row on the line of its number.
class SheetText {
public:
    /// Cells come in order, and are not empty. Rows count from 1, and columns from 0. `workbookBytes` counts the text
    /// of all the sheets that were read, against its limit.
    Result<> add(Count row, Count column, std::string_view value, bool isNumber, std::size_t& workbookBytes);

    std::string csv;
    /// Whether a row has two numbers.
    bool hasTable = false;
    Count unsavedFormulas = 0;

private:
    Count m_row = 0;
    Count m_column = 0;
    Count m_numbersInRow = 0;
};

/// The CSV of the first sheet that has a table, or else of the first that has anything. `names` are those of the
/// visible sheets, with the open one first, and `read` takes an index into them.
Result<std::string> chosenSheet(const std::vector<std::string>& names,
                                const std::function<Result<SheetText>(std::size_t)>& read,
                                std::vector<std::string>& warnings);

} // namespace scalewright
