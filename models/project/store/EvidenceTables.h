#pragma once

#include "models/project/Project.h"
#include "models/project/store/Database.h"

// The tables of a project that hold imported files. docs/files.md describes them.

namespace scalewright {

void createEvidenceTables(Database& database);

/// Stores those of the project's files, named by their SHA-256, that the database lacks.
void storeFiles(Database& database, const Project& project, const std::vector<std::string>& wanted);

/// Stores the files that the design refers to, and removes all others but those of stored revisions.
void storeEvidence(Database& database, const Project& project);

/// Fails if the file is not stored, or its rows are not ones that a reader could have given.
Result<SharedEvidenceFile> loadEvidence(Database& database, const std::string& sha256);

} // namespace scalewright
