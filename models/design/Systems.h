#pragma once

#include "models/design/Design.h"

// A measured system is a frozen copy of the option that some results were measured on.

namespace scalewright {

/// The system as a design with one option, and with no constants.
Design designOf(const MeasuredSystem& system);

/// Adds a copy of the option, without its what-if factors and terms, to the design's systems, unless an equal one is
/// there already. Returns the system's id.
std::string freezeOption(Design& design, const Option& option);

/// Removes the systems that no imported file names.
void dropUnusedSystems(Design& design);

} // namespace scalewright
