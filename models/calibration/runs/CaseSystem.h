#pragma once

#include "models/calibration/correct/CalibrationKey.h"
#include "models/calibration/runs/RowReader.h"
#include "models/design/Design.h"

#include <string>

namespace scalewright {

inline constexpr Count mostGpusPerNode = 1024;

/// What a row of a table of runs ran on.
struct CaseSystem {
    std::string accelerator;
    Count gpusPerNode = 0;
    /// In GPUs.
    Count scaleUpDomain = 0;
    /// Zero if the run has no network.
    Count nicsPerNode = 0;
    BitsPerSecond nicSpeed;
    std::string transport;
    Count nodes = 0;
    std::string topology = "rail-optimized";
    Count switchRadix = 64;
    double oversubscription = 1;
    NodeOrder placement = NodeOrder::Packed;
    Routing routing = Routing::Adaptive;
    bool reducesInNetwork = false;
    /// The GPUs of each node that take part. Zero if all do.
    Count ranksPerNode = 0;

    bool operator==(const CaseSystem&) const = default;
};

/// From the columns that all tables of runs share.
CaseSystem systemIn(RowReader& row, Count nodes);

/// Its node and its network.
CalibrationKey calibrationKeyOf(const CaseSystem& system);

} // namespace scalewright
