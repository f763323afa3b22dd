#pragma once

#include "models/core/Result.h"

#include <string>
#include <string_view>
#include <vector>

namespace scalewright {

/// As workbookAsCsv, for a compound file.
Result<std::string> xlsAsCsv(std::string_view bytes, std::vector<std::string>& warnings);

} // namespace scalewright
