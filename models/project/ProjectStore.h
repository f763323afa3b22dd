#pragma once

#include "models/design/Library.h"
#include "models/project/Project.h"

#include <QString>

// A project as one SQLite file. Errors do not name the file: the caller knows it.

namespace scalewright {

/// "SCWR".
inline constexpr int projectApplicationId = 0x53435752;
inline constexpr int projectFormatVersion = 1;
inline constexpr const char* projectSuffix = "scalewright";

/// Never changes the file, except to roll back a save that was cut off.
Result<Project> loadStoredProject(const QString& path, const Library& library);

/// Writes a new file beside `path` and renames it over whatever is there.
Result<> createStoredProject(const QString& path, const Project& project);

/// Brings an existing project file up to date in one transaction, keeping any tables that the user has added.
Result<> updateStoredProject(const QString& path, const Project& project);

} // namespace scalewright
