#pragma once

#include "models/project/Project.h"

#include <QStringList>

namespace scalewright {

/// A file to import, as it was named or found.
struct ImportSource {
    QString path;
    /// Its name, with the folders below the one that was given.
    std::string name;
    /// The day on which it was last changed, as YYYY-MM-DD.
    std::string date;
    Count bytes = 0;
    bool isFromFolder = false;
};

/// Each file, and each folder's files at any depth by name, less the hidden ones. Links to folders are not followed.
/// Fails if there are more than a project holds.
Result<std::vector<ImportSource>> listImports(const QStringList& paths);

/// A file that was read, and what is known of it so far.
struct PendingImport {
    SharedEvidenceFile file;
    /// Its id and hash are not set.
    EvidenceRef about;
};

/// With what a table leaves no doubt of added to its mapping, so that it is read the same way by every release.
PendingImport pendingImport(SharedEvidenceFile file, EvidenceRef about);

/// Adds a reference to a file. Returns false, changing nothing, if the design already has those bytes.
bool addEvidence(Design& design, const PendingImport& pending);

/// Gives a stored reference what `said` has to say, and keeps the rest. Returns whether anything changed.
bool updateEvidence(EvidenceRef& stored, const EvidenceRef& said);

/// Sets parameters of a table's mapping from entries such as "unit=ms".
Result<TableMapping> mappingFrom(const std::vector<std::string>& entries);

} // namespace scalewright
