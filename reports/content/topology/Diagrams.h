#pragma once

#include "models/design/Design.h"
#include "models/workload/LinkLoads.h"
#include "reports/drawing/Diagram.h"

#include <span>

namespace scalewright {

Ink inkOf(GroupKind kind);
Ink inkOf(PhaseKind kind);

/// Boxes and links that `problems` name are marked. Bundles are coloured by `loads`, which must be of these bundles.
Diagram topologyDiagram(const Option& option, const Catalog& catalog, std::span<const Problem> problems,
                        const LinkLoads* loads = nullptr);
Diagram workloadDiagram(const Workload& workload, std::span<const Problem> problems);

} // namespace scalewright
