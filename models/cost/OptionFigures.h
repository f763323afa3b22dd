#pragma once

#include "models/cost/Tco.h"
#include "models/demand/Need.h"
#include "models/design/Design.h"
#include "models/fabric/ClusterSizes.h"

namespace scalewright {

/// An option's hardware and work as plain numbers, before any terms or limits are applied. The verdict, the risk
/// simulations and the design search all start from these.
struct OptionFigures {
    CostBasis basis;
    /// Empty if the work cannot run.
    std::optional<Need> need;
};

/// `held` is the cluster that holds the work, and `drawn` is the option's own. If it is given, `bill` gets the
/// hardware's price, whether it is bought or not.
OptionFigures figuresOf(const Design& design, const Option& option, const SizedCluster& drawn, const SizedCluster& held,
                        const std::optional<Need>& need, BillOfMaterials* bill = nullptr);

/// Requires figures with a fleet. Applies the fleet's load and slowdown: a fleet that the program sizes grows or
/// shrinks in proportion, and one of a set size misses its targets once it is too small. Nothing is simulated again.
OptionFigures settledFleet(OptionFigures figures);

} // namespace scalewright
