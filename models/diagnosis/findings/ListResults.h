#pragma once

#include "models/design/Design.h"
#include "models/diagnosis/findings/StoredResult.h"

namespace scalewright {

/// Each thing that a file measured, as the user's notes complete it, with what can be found in it alone. There is at
/// least one: a file with no result, or a table with a question to answer, gives one of the kind Nothing. The design
/// gives only its rules and constants. What mapping a table warns of is added to `warnings`.
std::vector<StoredResult> listResults(const EvidenceRef& file, const Reading& reading, const Design& design,
                                      std::vector<std::string>& warnings);

} // namespace scalewright
