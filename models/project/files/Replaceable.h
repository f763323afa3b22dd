#pragma once

#include "models/core/Result.h"

#include <QString>

// The rules on which existing files a write may replace.

namespace scalewright {

enum class FileKind { Project, Design, Catalog, Other };

/// Whether it is an ordinary file that starts as an SQLite database does.
bool isDatabaseFile(const QString& path);

/// Refuses to replace a file that was read as input, a read-only file, anything but an ordinary file, or a project,
/// design or catalog of another kind than `kind`. Every write calls this. The error does not name the file.
Result<> checkReplaceable(const QString& path, FileKind kind);

} // namespace scalewright
