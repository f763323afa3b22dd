#pragma once

#include "models/design/Design.h"
#include "models/evidence/input/ByteSource.h"

#include <optional>
#include <string>
#include <vector>

namespace scalewright {

/// What a collective ran on.
struct CaseSystem {
    std::string accelerator;
    /// That take part.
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

    bool operator==(const CaseSystem&) const = default;
};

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
Result<std::vector<CollectiveCase>> readCollectiveCases(ByteSource bytes);

} // namespace scalewright
