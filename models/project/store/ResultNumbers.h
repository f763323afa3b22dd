#pragma once

#include "models/design/Design.h"
#include "models/evidence/Measurements.h"
#include "models/project/store/Database.h"

// A user's notes refer to a file's results by number, and a corrected reader may split, join, add or drop results.

namespace scalewright {

struct RenumberedNotes {
    std::vector<RunNote> notes;
    /// Whether some result or note could not be traced, so that the user should look at them.
    bool needsCheck = false;
};

/// Moves each note of `file` from the result that the tables of a format 1 project hold to those of `reading` that have
/// the same figures. A result that cannot be traced is left out if any result of the file was.
RenumberedNotes renumberNotes(Database& formatOne, const EvidenceRef& file, const Reading& reading,
                              const Design& design);

} // namespace scalewright
