#pragma once

#include "models/core/Result.h"

#include <string>
#include <string_view>

namespace scalewright {

/// Whether it is an OLE compound file, the container of xls and of other Office documents.
bool startsAsCompoundFile(std::string_view bytes);

/// The records of the workbook in a compound file. They are never larger than the file.
Result<std::string> workbookStreamOf(std::string_view file);

/// A compound file with this one stream, which is padded with zeros and may be up to 400 MiB. `name` is ASCII.
std::string compoundFileOf(std::string_view name, std::string_view stream);

tl::unexpected<Error> damagedXls();

} // namespace scalewright
