#pragma once

#include "models/design/Design.h"
#include "models/diagnosis/findings/StoredResult.h"

namespace scalewright {

/// The results of one file, completed by the user's notes, each with the findings that it gives on its own. There is at
/// least one: a file with no result, or a table with an open question, gives one of the kind Nothing. Only the design's
/// rules and constants are read. Warnings from mapping a table are added to `warnings`.
std::vector<StoredResult> listResults(const EvidenceRef& file, const Reading& reading, const Design& design,
                                      std::vector<std::string>& warnings);

} // namespace scalewright
