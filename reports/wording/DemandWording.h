#pragma once

#include "models/decision/Assessment.h"

namespace scalewright {

/// What to call one of an option's asks: an entry of the demand, or the further work after them.
std::string askLabelOf(const Design& design, std::size_t ask);

/// How often the entry runs, and from when: "15 runs a year, growing 20% a year".
std::string patternText(const Design& design, std::size_t entry);

/// The day on which so long has passed since the start date, or "month 7" if the design has no date.
std::string dayText(const Design& design, Seconds afterStart);

/// "12%", and never "0%" for a share that is not zero.
std::string smallShareText(double share);

/// How one option does an entry, where options differ in that: the workload's name, or "FP8".
std::string wayText(const Design& design, const Option& option, std::size_t entry, OtherWay::Kind kind);

/// A sentence on what must be ordered next, and by when. Empty if there is nothing to say.
std::string nextPhaseText(const Design& design, const PhaseAdvice::NextOrder& order);

/// A sentence on what becomes of the present cluster. Empty unless the option replaces it.
std::string handoverText(const Design& design, const OptionAssessment& option);

} // namespace scalewright
