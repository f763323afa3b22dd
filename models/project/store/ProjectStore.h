#pragma once

#include "models/design/catalog/Library.h"
#include "models/project/Project.h"
#include "models/project/store/Migrations.h"

#include <QString>

// A project as one SQLite file. Errors do not name the file: the caller knows it.

namespace scalewright {

/// "SCWR".
inline constexpr int projectApplicationId = 0x53435752;

inline constexpr const char* projectSuffix = "scalewright";

/// Never changes the file, except to roll back a save that was cut off. An older format is read through a migrated
/// copy.
Result<Project> loadStoredProject(const QString& path, const Library& library,
                                  Migrations migrations = projectMigrations());

/// What Project::storedDigest becomes once the design is saved.
QByteArray digestOf(const Design& design);

/// Writes a new file beside `path` and renames it over whatever is there.
Result<> createStoredProject(const QString& path, const Project& project);

/// Brings an existing project file up to date in one transaction, keeping any tables that the user has added. It
/// refuses if another program has saved a different design there since the project was read.
Result<> updateStoredProject(const QString& path, const Project& project, Migrations migrations = projectMigrations());

/// Adds a revision, with those of the project's files that it needs, in one transaction. The stored design stays as it
/// is.
Result<> appendRevision(const QString& path, const Revision& revision, const Project& project);

} // namespace scalewright
