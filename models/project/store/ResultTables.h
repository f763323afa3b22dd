#pragma once

#include "models/evidence/Measurements.h"
#include "models/project/store/Database.h"

// The tables that hold a file's results other than collectives, and a user's own table. docs/files.md describes them.

namespace scalewright {

void createResultTables(Database& database);

void storeResults(Database& database, const QString& sha256, const Reading& reading);

/// Returns false if the rows are not ones that a reader could have given.
bool loadResults(Database& database, const QString& sha256, Reading& reading);

} // namespace scalewright
