#pragma once

#include "models/evidence/Results.h"
#include "models/evidence/input/LineSplitter.h"

namespace scalewright {

/// Takes what a line of Megatron, Megatron-Bridge, NeMo or torchtitan says of a job's setup, unless that is already
/// stated. Returns whether the line is of that kind.
bool readTrainingSetup(const Line& line, StatedSetup& setup);

/// Whether nothing that both state differs.
bool setupsAgree(const StatedSetup& a, const StatedSetup& b);

/// Fills in what only `other` states.
void completeSetup(StatedSetup& setup, const StatedSetup& other);

} // namespace scalewright
