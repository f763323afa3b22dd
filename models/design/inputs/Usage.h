#pragma once

#include "models/design/Design.h"
#include "models/design/inputs/Use.h"

namespace scalewright {

/// The facts that follow from a workload's timing alone.
Uses usesOf(Timing timing);

/// The facts about the kind of an option's own work, and about what that work does. For a tenant's work, pass
/// asUsedBy(tenant, option).
Uses usesOf(const Design& design, const Option& option);

} // namespace scalewright
