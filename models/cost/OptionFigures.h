#pragma once

#include "models/cost/PartsCache.h"
#include "models/cost/Tco.h"
#include "models/design/Design.h"
#include "models/fabric/ClusterSizes.h"

namespace scalewright {

/// An option's hardware and work as plain numbers, before any terms, dates or limits are applied. The verdict, the risk
/// simulations and the design search all start from these.
struct OptionFigures {
    CostBasis basis;
    /// By entry of the demand.
    std::vector<EntryNeed> needs;
    /// Set if the hardware is as large as the one fleet needs: the GPUs that are paid for however small that is.
    std::optional<double> leastFleetGpus;
    /// Beyond those, it is ordered this many GPUs at a time.
    double fleetStep = 1;

    bool allRun() const { return !needs.empty() && std::ranges::all_of(needs, &EntryNeed::runs); }
};

/// The cluster of a purchase that has another node type than the drawing.
struct Pod {
    std::size_t purchase = 0;
    SizedCluster cluster;
    /// The work that one of its GPUs does, over that of a drawn one.
    double speed = 1;
};

struct OptionHardware {
    const SizedCluster& drawn;
    /// The drawn type's cluster in the end: the drawing, or one grown to the work or to the purchases.
    const SizedCluster& held;
    std::span<const Pod> pods;
    /// It only saves time.
    PartsCache* counts = nullptr;
};

/// If it is given, `bill` gets the hardware's price, whether it is bought or not. Where hardware that is already owned
/// is added to, that is the price of what is added.
OptionFigures figuresOf(const Design& design, const Option& option, const OptionHardware& hardware,
                        std::vector<EntryNeed> needs, BillOfMaterials* bill = nullptr);

} // namespace scalewright
