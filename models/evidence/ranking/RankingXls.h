#pragma once

#include "models/core/Result.h"

#include <string>
#include <string_view>

namespace scalewright {

/// Any OLE file does, such as an xlsx workbook with a password.
bool startsAsXls(std::string_view bytes);

/// The first sheet as CSV, if it is a whole TOP500 or Green500 list. Any other workbook is refused, since FreeXL drops
/// formulas and number formats, reads an error cell as 1, and may take damage for the end of the sheet.
Result<std::string> xlsListAsCsv(std::string_view bytes);

} // namespace scalewright
