#pragma once

#include "models/project/store/Database.h"

#include <span>

namespace scalewright {

/// Takes a project from one format version to the next, inside a transaction. It rewrites the tables, and the JSON of
/// the design and of each revision's design.
using Migration = void (*)(Database&);

/// The first takes version 1 to version 2. So the present version is one more than their number.
using Migrations = std::span<const Migration>;

Migrations projectMigrations();

inline int formatVersionAfter(Migrations migrations) {
    return static_cast<int>(migrations.size()) + 1;
}

/// Writes a copy of the database as it stands. The target must be empty, or not exist.
Result<> copyDatabase(Database& database, const QString& target);

/// Brings a project up to date in one transaction. It does nothing to a project in the present format.
Result<> migrate(Database& database, Migrations migrations);

/// Migrates the user's own file, after copying it to NAME.format-N.backup beside it.
Result<> migrateWithBackup(Database& database, const QString& path, Migrations migrations);

} // namespace scalewright
