#pragma once

#include "models/design/Problem.h"
#include "models/fabric/ClusterSizes.h"

#include <array>

namespace scalewright {

enum class CostCategory { Nodes, Switches, Links, Storage };

inline constexpr std::array allCostCategories{CostCategory::Nodes, CostCategory::Switches, CostCategory::Links,
                                              CostCategory::Storage};

std::string_view titleOf(CostCategory category);

struct BillLine {
    std::string item;
    CostCategory category = CostCategory::Nodes;
    Count quantity = 0;
    Money unitPrice;
    Watts unitPower;
    /// The parameter path of the price.
    std::string pricePath;

    Money total() const { return unitPrice * real(quantity); }
    Watts power() const { return unitPower * real(quantity); }
};

struct BillOfMaterials {
    /// By category. Groups and bundles of the same part share a line.
    std::vector<BillLine> lines;
    /// Paths are relative to the cluster.
    std::vector<Problem> problems;

    Money capital() const;
    Money capital(CostCategory category) const;
    /// Every part at its rating, before cooling.
    Watts power() const;
};

/// Counts what is drawn. Each bundle takes the cheapest link type that has its speed and reach.
BillOfMaterials countParts(const SizedCluster& sized, const Catalog& catalog);

} // namespace scalewright
