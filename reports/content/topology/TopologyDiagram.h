#pragma once

#include "models/design/Design.h"
#include "models/workload/LinkLoads.h"
#include "reports/drawing/Diagram.h"

#include <span>

namespace scalewright {

Ink inkOf(GroupKind kind);

/// Marks the boxes and links that `problems` name. If `loads` is given, it must be of this cluster's bundles, and it
/// colours them.
Diagram topologyDiagram(const Option& option, const Catalog& catalog, std::span<const Problem> problems,
                        const LinkLoads* loads = nullptr);

} // namespace scalewright
