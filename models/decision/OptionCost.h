#pragma once

#include "models/decision/OptionScore.h"

namespace scalewright {

/// Owning the option's hardware, or its commitment if it has one, against renting on demand.
struct UseCurve {
    /// The cost of a GPU-hour at each utilisation, ascending.
    std::vector<std::pair<double, Money>> points;
    /// Zero if there is no such price.
    Money onDemand;
    /// The utilisation at which the two cost the same. It may be over 1.
    std::optional<double> breakEven;
};

/// What an option's money is spent on, and when.
struct OptionCost {
    Tenure tenure = Tenure::Own;
    /// The drawn cluster, or one grown to hold the work. If it is rented, this is what it would cost to buy.
    BillOfMaterials bill;
    bool hasExamplePrices = false;
    bool hasExpiredQuote = false;
    // These are empty if the cluster has no working fabric.
    std::vector<CashYear> cash;
    std::vector<DerivationLine> derivation;
    UseCurve byUse;

    /// What is paid at the order.
    Money capital() const { return buysHardware(tenure) ? bill.capital() : Money(); }
};

struct CostedOption {
    OptionFigures figures;
    OptionCost cost;
    /// Empty if the cluster has no working fabric.
    std::optional<OptionScore> score;
    /// With its prices and its terms.
    std::vector<Problem> problems;
};

/// Costs the option under its overrides. `held` is the cluster that holds the work, and `drawn` is the option's own.
CostedOption costOption(const Design& design, const Option& option, const SizedCluster& drawn, const SizedCluster& held,
                        const std::optional<Need>& need);

} // namespace scalewright
