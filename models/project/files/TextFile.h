#pragma once

#include "models/core/Result.h"

#include <QString>

#include <string>
#include <string_view>

namespace scalewright {

inline constexpr qint64 largestTextFileBytes = qint64{32} << 20;

/// A whole file of JSON text, of at most 32 MiB. Editors on Windows save it as UTF-16, or with a byte-order mark.
/// `expected` says what the file should be, as in "a catalog", for the message that refuses it.
Result<std::string> readAsUtf8(const QString& path, std::string_view expected);

} // namespace scalewright
