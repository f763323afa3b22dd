#pragma once

#include "models/core/Result.h"

#include <QString>

// What a file that is written may take the place of.

namespace scalewright {

enum class FileKind { Project, Design, Catalog, Other };

/// Whether it is an ordinary file that starts as an SQLite database does.
bool isDatabaseFile(const QString& path);

/// Refuses a path that holds an input, a project, design or catalog that is not of `kind`, a read-only file, or
/// anything but an ordinary file. Every write calls this. The error does not name the file.
Result<> checkReplaceable(const QString& path, FileKind kind);

} // namespace scalewright
