#pragma once

#include "models/project/Project.h"

#include <QStringList>

namespace scalewright {

/// A file to import, as it was named or found.
struct ImportSource {
    QString path;
    /// The file's name. For a file found in a folder, this is its path relative to that folder.
    std::string name;
    /// The day on which it was last changed, as YYYY-MM-DD.
    std::string date;
    Count bytes = 0;
    bool isFromFolder = false;
};

/// Lists the given files, and the files at any depth in the given folders, sorted by name. Hidden files and links to
/// folders are skipped. Fails if a folder is empty, or has more files than a project can hold.
Result<std::vector<ImportSource>> listImports(const QStringList& paths);

/// A file that was read, and what is known of it so far.
struct PendingImport {
    SharedEvidenceFile file;
    /// Its id and hash are not set.
    EvidenceRef about;
};

/// If the file is a table, this stores the columns and units that it makes clear in the mapping, so that every later
/// release reads it the same way.
PendingImport pendingImport(SharedEvidenceFile file, EvidenceRef about);

/// Adds a reference to a file. Returns false, changing nothing, if the design already has those bytes.
bool addEvidence(Design& design, const PendingImport& pending);

/// Copies the fields that are set in `stated` to a stored reference, and keeps the rest. Returns whether anything
/// changed.
bool updateEvidence(EvidenceRef& stored, const EvidenceRef& stated);

/// Sets parameters of a table's mapping from entries such as "unit=ms".
Result<TableMapping> mappingFrom(const std::vector<std::string>& entries);

} // namespace scalewright
