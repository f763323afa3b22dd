#pragma once

#include "models/cost/OptionFigures.h"

#include <array>
#include <span>

namespace scalewright {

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

/// An option's figures under its terms, held against the design's limits.
struct OptionScore {
    Tco tco;
    /// From the order to the end of the first run, or to the day that a service starts.
    Seconds finish;
    /// By LimitKind.
    std::array<LimitValue, allLimitKinds.size()> limits{};
    /// Whether it runs, has a price, and meets every limit.
    bool passes = false;
    /// What the verdict minimises: the cost of a run, or of a step if any option runs for a fixed time.
    Money objective;

    const LimitValue& held(LimitKind kind) const { return limits.at(static_cast<std::size_t>(kind)); }
};

bool isComparedByStep(const Design& design);

/// It does not allocate.
OptionScore scoreOf(const OptionFigures& figures, const Procurement& terms, const Design& design);

/// The index of the cheapest that passes, the first of equals. Empty if none does.
std::optional<std::size_t> cheapestPassing(std::span<const OptionScore> scores);

} // namespace scalewright
