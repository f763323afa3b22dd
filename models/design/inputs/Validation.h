#pragma once

#include "models/core/Result.h"
#include "models/design/Design.h"

namespace scalewright {

/// Whether a design is well formed: values within bounds, ids unique, references present, no cycle of phases.
/// Every later stage relies on that. Faults that a drawing may have while it is edited are Problems instead.
Result<> validate(const Design& design);

} // namespace scalewright
