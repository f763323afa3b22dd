#pragma once

#include "models/project/Database.h"
#include "models/project/Project.h"

// The tables of a project that hold imported files. docs/files.md describes them.

namespace scalewright {

void createEvidenceTables(Database& database);

/// Stores the files that the design refers to and the database lacks, and removes all others.
void storeEvidence(Database& database, const Project& project);

/// Fails if the file is not stored, or its rows are not ones that a reader could have given.
Result<SharedEvidenceFile> loadEvidence(Database& database, const std::string& sha256);

} // namespace scalewright
