#pragma once

#include "models/diagnosis/findings/StoredResult.h"

#include <string>

namespace scalewright {

/// The caveats of the comparison, in whole sentences. Empty if it has none.
std::string caveatText(const ModelComparison& comparison);

/// Why the result is not judged, in whole sentences. Empty if it is judged.
std::string notJudgedText(const StoredResult& result);

/// The same, for a place that also shows the findings. Empty if one of those is the reason.
std::string reasonBesideFindings(const StoredResult& result);

/// Why the result is not judged, followed by any caveats that this reason does not already give.
std::string reasonAndCaveatText(const StoredResult& result);

} // namespace scalewright
