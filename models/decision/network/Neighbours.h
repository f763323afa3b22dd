#pragma once

#include "models/decision/Assess.h"
#include "models/decision/network/BusyHour.h"

#include <functional>

namespace scalewright {

/// A figure with each job on neighbouring nodes, and with the nodes handed out at random.
template <class Figure>
struct ByPlacement {
    Figure packed{};
    Figure fragmented{};

    const Figure& in(NodeOrder order) const { return order == NodeOrder::Packed ? packed : fragmented; }
    Figure& in(NodeOrder order) { return order == NodeOrder::Packed ? packed : fragmented; }
};

struct NeighbourSteps {
    ConcurrentJobs jobs;
    /// Packed, with the network to itself.
    Seconds alone;
    /// The mean over its jobs, while all the others run.
    ByPlacement<Seconds> together;
};

/// The same jobs on the same nodes, with the leaves oversubscribed so many times.
struct TaperOutcome {
    double taper = 1;
    /// The price of the hardware, and how much less that is than at the least taper.
    Money price;
    Money saving;
    /// The GPU time that the jobs need on top of what they need at the least taper, as a share of all the demand's.
    ByPlacement<double> timeLost;

    /// The price of the hardware that would make that time up.
    Money costOfTime(NodeOrder order) const { return price * timeLost.in(order); }
    Money gain(NodeOrder order) const { return saving - costOfTime(order); }
};

struct Neighbours {
    std::vector<NeighbourSteps> mix;
    /// The share of the demand's GPU time that packing its jobs saves.
    double placementGain = 0;
    /// The price of that share of the hardware. Zero unless the hardware is to be bought.
    Money placementWorth;
    /// From the least taper up. Empty unless the hardware is to be bought, and a taper would save something.
    std::vector<TaperOutcome> tapers;
    /// Whether the cluster has faults, which all of this leaves out.
    bool isRepaired = false;

    /// The taper that gains most. Requires some.
    const TaperOutcome& bestTaper(NodeOrder order) const;
    /// The least taper past the best whose time costs more than it saves. Null if none does.
    const TaperOutcome* firstLosingTaper(NodeOrder order) const;
};

/// Runs the busy hour's jobs together, on the option's network and on that network at other tapers. `progress` gets the
/// share that is done. It fails if it is stopped. An error message is a sentence.
Result<Neighbours> simulateNeighbours(const Design& design, std::size_t option, const Assessment& assessment,
                                      const Catalog& library, const Workers& workers = {},
                                      const std::function<void(double)>& progress = {});

} // namespace scalewright
