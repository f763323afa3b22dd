#pragma once

#include "models/core/Result.h"

#include <string>
#include <string_view>
#include <vector>

namespace scalewright {

/// The most that a workbook's file may be, and the most text that its sheet may give.
inline constexpr std::size_t mostWorkbookBytes = std::size_t{32} << 20;

bool startsAsZip(std::string_view bytes);

/// One sheet of an xlsx workbook as CSV, with each row on the line of its number. It is the sheet that was open when
/// the file was saved, unless that has no row with two numbers and another visible one has. A formula gives its saved
/// value. What is passed over is added to `warnings`.
Result<std::string> workbookAsCsv(std::string_view bytes, std::vector<std::string>& warnings);

} // namespace scalewright
