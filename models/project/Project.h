#pragma once

#include "models/decision/Assess.h"
#include "models/diagnosis/judge/Study.h"
#include "models/project/Revision.h"
#include "models/project/files/EvidenceFile.h"

#include <map>

namespace scalewright {

/// A design with the files that it refers to. Copies share the files, so a copy serves as a snapshot.
struct Project {
    Design design;
    /// By SHA-256. A file that neither the design nor a revision refers to is not saved.
    std::map<std::string, SharedEvidenceFile> files;
    /// The oldest first.
    std::vector<SharedRevision> revisions;
    /// The digest of the design that the file held when it was opened or last saved. A save compares it, to detect that
    /// another program has saved since. Empty if the project was not read from a store.
    QByteArray storedDigest;

    Readings readings() const;
};

} // namespace scalewright
