#pragma once

#include "models/decision/Assess.h"
#include "models/project/EvidenceFile.h"

#include <map>

namespace scalewright {

/// A design with the files that it refers to. Copies share the files, so a copy serves as a snapshot.
struct Project {
    Design design;
    /// By SHA-256. It may hold files that the design no longer refers to; those are not saved.
    std::map<std::string, SharedEvidenceFile> files;

    Readings readings() const;
};

/// Adds a reference to a file. Returns false, changing nothing, if the design already has those bytes.
bool addEvidence(Design& design, const EvidenceFile& file, const std::string& name);

} // namespace scalewright
