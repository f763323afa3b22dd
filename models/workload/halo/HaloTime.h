#pragma once

#include "models/fabric/collectives/CollectiveTime.h"
#include "models/workload/halo/HaloLayout.h"

namespace scalewright {

/// One exchange, in which all faces travel at once. Unless it is counted on a torus, it takes time in proportion to the
/// cuts' runs, not to the ranks. The formulas are in docs/workloads.md.
CollectiveTime timeHalo(const HaloLayout& layout, const FabricModel& fabric, const Profile& profile,
                        const Correction& correction, const Derivation& derivation = {});

} // namespace scalewright
