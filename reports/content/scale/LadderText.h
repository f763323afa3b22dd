#pragma once

#include "models/scaling/Ladder.h"

#include <string>
#include <vector>

namespace scalewright {

// What the ladder's tables and its plots share.

/// The terms that take any time at any size.
std::vector<Term> termsPresent(const Ladder& ladder);
/// Whether the target's step has an 80% range.
bool hasRange(const Ladder& ladder);

/// "4.9 to 6.1 s": a unit that both ends share is given once.
std::string betweenText(Seconds low, Seconds high);
/// The step's 80% range, in that form.
std::string stepRangeText(const Rung& rung);
/// An expected number of interruptions: "3.2", or "under 0.01".
std::string interruptionsText(double interruptions);

} // namespace scalewright
