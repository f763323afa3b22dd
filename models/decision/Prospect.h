#pragma once

#include "models/cost/WholeCost.h"
#include "models/scaling/Ladder.h"

#include <array>
#include <span>

// The numbers on which an option is judged. The verdict, the risk draws and the design search all go through these.

namespace scalewright {

/// An option's figure beside a limit, both in the base unit. The limit is zero if none applies.
struct HeldFigure {
    double figure = 0;
    double limit = 0;

    bool passes() const { return limit == 0 || figure <= limit; }
};

/// What a service is held to, and how its fleet would follow another load or speed.
struct FleetStake {
    /// By Latency, at the peak with the nodes down.
    std::array<HeldFigure, 3> latencies{};
    /// Factors on the assessed load, and on a replica's times.
    double load = 1;
    double slowdown = 1;

    /// Whether the fleet is as large as it needs to be, and not set.
    bool isSized = false;
    /// In replicas: the fewest at the peak, or zero if no number is enough; those lost with the nodes that are down;
    /// and the most that a set fleet has without them.
    double needed = 0;
    double lost = 0;
    double room = 0;
    /// Those that are bought whatever the fleet.
    Count drawnGpus = 0;
    /// The replicas go as this power of the slowdown, below 1 and above it.
    double fastExponent = 1;
    double slowExponent = 1;
    /// The worst latency of a lone request over its target.
    double aloneRatio = 0;
};

/// An option's hardware and job, before any terms or limits are applied.
struct Prospect {
    /// Whether the job can run. If not, only the basis means anything.
    bool runs = false;
    CostBasis basis;
    /// The run that a limit on time counts.
    Seconds slowestRun;
    /// The share of a run that one step of the reference size or of the global batch takes, failures included.
    double stepShare = 0;
    /// Set for a service, whose run is a year.
    std::optional<FleetStake> fleet;
    /// The concurrent peak of a shared cluster, against what is drawn.
    HeldFigure sharedGpus;
    HeldFigure sharedStorage;
};

/// `held` is the cluster that holds the target, which may be null; `drawn` is the option's own. If it is given, `bill`
/// gets the hardware's price, whether it is bought or not.
Prospect prospectOf(const Design& design, const Option& option, const SizedCluster& drawn, const SizedCluster& held,
                    const Rung* target, BillOfMaterials* bill = nullptr);

enum class LimitKind {
    Budget,
    Deadline,
    Window,
    RunBudget,
    Power,
    Racks,
    FirstToken,
    BetweenTokens,
    WholeRequest,
    SharedGpus,
    SharedStorage
};

inline constexpr std::array allLimitKinds{LimitKind::Budget,     LimitKind::Deadline,      LimitKind::Window,
                                          LimitKind::RunBudget,  LimitKind::Power,         LimitKind::Racks,
                                          LimitKind::FirstToken, LimitKind::BetweenTokens, LimitKind::WholeRequest,
                                          LimitKind::SharedGpus, LimitKind::SharedStorage};

struct Standing {
    WholeCost cost;
    /// From the order.
    Seconds finish;
    /// By LimitKind.
    std::array<HeldFigure, allLimitKinds.size()> limits{};
    /// Whether it runs, has a price, and meets every limit.
    bool passes = false;
    /// What the verdict makes least: the cost of a run, or of a step if any option runs for a fixed time.
    Money yardstick;

    const HeldFigure& held(LimitKind kind) const { return limits.at(static_cast<std::size_t>(kind)); }
};

bool isComparedByStep(const Design& design);

/// It does not allocate.
Standing standingOf(const Prospect& prospect, const Procurement& terms, const Design& design);

/// The index of the cheapest that passes, the first of equals. Empty if none does.
std::optional<std::size_t> cheapestPassing(std::span<const Standing> standings);

} // namespace scalewright
