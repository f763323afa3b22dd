#pragma once

#include "models/cost/OptionFigures.h"

#include <array>
#include <span>

namespace scalewright {

enum class LimitKind {
    Budget,
    TotalSpend,
    Deadline,
    DueDates,
    Window,
    BatchWindows,
    RunBudget,
    Power,
    Racks,
    /// The racks that are needed, against the positions that the hall has for them.
    Hall,
    FirstToken,
    BetweenTokens,
    WholeRequest,
    SharedStorage,
    /// The GPU-hours that are asked for, against those that are done.
    Work
};

inline constexpr auto allLimitKinds = [] {
    std::array<LimitKind, static_cast<std::size_t>(LimitKind::Work) + 1> kinds{};
    for (std::size_t index = 0; index < kinds.size(); ++index) {
        kinds.at(index) = static_cast<LimitKind>(index);
    }
    return kinds;
}();

/// An option's figures under its terms, held against the design's limits. The verdict minimises the present value.
struct OptionScore {
    Tco tco;
    /// From the start date to the end of the main work's first run, or to the day that a service starts; and the time
    /// that the run is under way.
    Seconds finish;
    Seconds run;
    /// By LimitKind. Where a limit holds for several entries of the demand, this is the one that fares worst.
    std::array<LimitValue, allLimitKinds.size()> limits{};
    /// Whether it does all the work, has a price, and meets every limit.
    bool passes = false;

    const LimitValue& held(LimitKind kind) const { return limits.at(static_cast<std::size_t>(kind)); }
};

/// How a score came about.
struct ScoreDetail {
    std::vector<Tranche> tranches;
    Supply supply;
    std::vector<Ask> asks;
    /// By year.
    Timeline timeline;
    Ledger ledger;
    std::vector<DerivationLine> derivation;
};

/// Reads the demand, the option's terms and purchases, the economics and the limits as they now stand in the design.
OptionScore scoreOf(const OptionFigures& figures, const Option& option, const Design& design, const PlanBasis& basis,
                    ScoreDetail* detail = nullptr);

/// Takes the option as the present cluster and as the baseline, if it can be and the basis has none yet. Options are
/// offered in the order of baselineOrderOf.
void addToBasis(PlanBasis& basis, const OptionFigures& figures, const Option& option, const Economics& economics);

/// The index of the cheapest that passes, the first of equals. Empty if none does.
std::optional<std::size_t> cheapestPassing(std::span<const OptionScore> scores);

} // namespace scalewright
