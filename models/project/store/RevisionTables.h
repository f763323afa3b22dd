#pragma once

#include "models/project/Revision.h"
#include "models/project/store/Database.h"

// The tables of a project that hold its revisions. docs/files.md describes them.

namespace scalewright {

void createRevisionTables(Database& database);

/// Does nothing if the database has it already. Its files are left to storeFiles.
void storeRevision(Database& database, const Revision& revision);

/// The oldest first.
std::vector<SharedRevision> loadRevisions(Database& database);

} // namespace scalewright
