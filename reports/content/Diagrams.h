#pragma once

#include "models/design/Design.h"
#include "reports/drawing/Diagram.h"

#include <span>

namespace scalewright {

Ink inkOf(GroupKind kind);
Ink inkOf(PhaseKind kind);

/// Boxes and links that `problems` name are marked.
Diagram topologyDiagram(const Option& option, const Catalog& catalog, std::span<const Problem> problems);
Diagram workloadDiagram(const Workload& workload, std::span<const Problem> problems);

} // namespace scalewright
