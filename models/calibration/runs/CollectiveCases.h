#pragma once

#include "models/calibration/runs/CaseSystem.h"

#include <optional>
#include <string>
#include <vector>

namespace scalewright {

/// The column that marks a table of collectives.
inline constexpr std::string_view collectiveKeyColumn = "collective";

/// One row of a table of collectives.
struct CollectiveCase {
    /// Labels, which no prediction reads.
    Count line = 0;
    std::string id;
    std::string source;

    CaseSystem system;
    Collective collective = Collective::AllReduce;
    Count ranks = 0;
    Bytes size;
    std::optional<Seconds> measured;
};

/// The columns are in docs/command-line.md. Errors name the line and the column.
Result<std::vector<CollectiveCase>> readCollectiveCases(const TextTable& table);

} // namespace scalewright
