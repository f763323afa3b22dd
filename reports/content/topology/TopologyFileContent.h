#pragma once

#include "models/evidence/Measurements.h"
#include "models/fabric/import/ImportedCluster.h"
#include "reports/content/Table.h"

#include <string_view>
#include <vector>

namespace scalewright {

struct TopologyCount {
    /// Its key in the JSON that `inspect` prints.
    std::string_view key;
    std::string_view label;
    Count count = 0;
};

/// What a topology file holds. Empty for any other reading.
std::vector<TopologyCount> topologyCounts(const Reading& reading);

Table topologyCountTable(const Reading& reading);

/// The counts that are not zero, on one line.
std::string topologyCountText(const Reading& reading);

/// Each group with its part and its count.
Table importedGroupTable(const ImportedCluster& imported);

/// Its GPUs, nodes and cables, on one line.
std::string importedSummary(const ImportedCluster& imported);

/// "switch", "mesh" or "pcie".
std::string_view keyOf(Interconnect interconnect);

} // namespace scalewright
