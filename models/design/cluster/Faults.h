#pragma once

#include "models/design/cluster/Cluster.h"

#include <string>

namespace scalewright {

bool hasFaults(const Cluster& cluster);

Cluster withoutFaults(Cluster cluster);

/// "2 of Spines down, 1 cable degraded". Empty if there are no faults.
std::string faultsText(const Cluster& cluster);

/// Adds the index if the ranges lack it, and removes it if they have it.
void toggleIndex(std::vector<IndexRange>& ranges, Count index);

/// The lowest index that the ranges do not cover.
Count firstUncovered(const std::vector<IndexRange>& ranges);

} // namespace scalewright
