#pragma once

#include "models/design/Provenance.h"
#include "models/design/Units.h"

#include <string>

namespace scalewright {

enum class Algorithms { Fastest, RingOnly };

/// The constants of the model. The defaults here describe an ideal machine; real ones are in resources/.
/// What each member means is in the parameter table (ProfileSchema.cpp).
struct Profile {
    std::string name;
    Algorithms algorithms = Algorithms::Fastest;
    Seconds startUp;
    Seconds scaleUpHop;
    double scaleUpEfficiency = 1;
    double mixedPathEfficiency = 1;
    double ringFill = 0;
    double treeFill = 0;
    double treeHopFactor = 1;
    double lowLatencyHopShare = 1;
    double lowLatencyTransferFactor = 1;
    Seconds inSwitchLatencyPerGpu;
    Count inSwitchMinRanks = 2;
    Seconds allToAllPerPeer;
    double memoryEfficiency = 1;
    double jitter = 0;
    double negligibleLoss = 0;
    Sources sources;

    bool operator==(const Profile&) const = default;
};

} // namespace scalewright
