#pragma once

#include "models/design/Design.h"
#include "reports/drawing/Diagram.h"

#include <span>

namespace scalewright {

Ink inkOf(PhaseKind kind);

/// Marks the phases that `problems` name.
Diagram workloadDiagram(const Workload& workload, std::span<const Problem> problems);

} // namespace scalewright
