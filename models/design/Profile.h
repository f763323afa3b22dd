#pragma once

#include "models/core/Provenance.h"
#include "models/core/Units.h"
#include "models/design/Method.h"
#include "models/design/catalog/Engine.h"

#include <string>

namespace scalewright {

enum class Algorithms { Fastest, RingOnly };

/// The constants of a transformer's step that do not depend on the software stack.
struct TrainingConstants {
    Seconds kernelLaunch;
    double operandsExposed = 0;
    double fp8Share = 1;
    Bytes scoreTraffic;
    Bytes routingTraffic;
    Bytes castTraffic;
    Bytes lossTraffic;
    Bytes accumulateTraffic;
    Bytes gatherTraffic;
    Bytes optimizerTraffic;
    double crossDomainFactor = 1;
    double contextExposed = 0;
    double expertFactor = 1;
    double bucketsPerLayer = 1;
    double overlapPower = 1;
    Bytes runtimeMemory;
    Sources sources;

    bool operator==(const TrainingConstants&) const = default;
};

/// How far measurements may move the model, and how far they are trusted away from where they were taken. Each spread
/// and width is a difference of natural logarithms.
struct CalibrationConstants {
    double linkSpread = 1;
    double mixedSpread = 1;
    double kernelSpread = 1;
    double serialSpread = 1;
    double trafficSpread = 1;
    double stepScatter = 0.01;
    double traceScatter = 0.01;
    double carryOver = 0;
    double nearWidth = 0;
    double fasterPerDoubling = 0;
    double slowerPerDoubling = 0;
    double otherPlanWidth = 0;
    double curveNearShare = 1;
    double curveSharePerDoubling = 1;
    double strongSweepFloor = 0;
    double weakSweepFloor = 0;
    FittingConstants fitting;
    Sources sources;

    bool operator==(const CalibrationConstants&) const = default;
};

/// The constants of the model. The defaults here describe an ideal machine; real ones are in resources/.
/// What each member means is in the parameter table (ProfileSchema.cpp).
struct Profile {
    std::string name;
    Algorithms algorithms = Algorithms::Fastest;
    Seconds startUp;
    Seconds scaleUpHop;
    double scaleUpEfficiency = 1;
    double meshEfficiency = 1;
    double mixedPathEfficiency = 1;
    double treeEfficiency = 1;
    Seconds routerHop;
    double ringFill = 0;
    double treeFill = 0;
    double treeHopFactor = 1;
    double lowLatencyHopShare = 1;
    double lowLatencyTransferFactor = 1;
    double flaggedHopShare = 1;
    double flaggedTransferFactor = 1;
    Seconds inSwitchLatencyPerGpu;
    Count inSwitchMinRanks = 2;
    Seconds allToAllPerPeer;
    double latencyLow = 1;
    double latencyHigh = 1;
    double transferLow = 1;
    double transferHigh = 1;
    double extrapolationWidening = 1;
    double memoryEfficiency = 1;
    double jitter = 0;
    double negligibleLoss = 0;

    double computeLow = 1;
    double computeHigh = 1;
    Seconds checkpointWithoutStorage;
    TrainingConstants training;
    CalibrationConstants calibration;
    ServingConstants serving;
    PlanSearchConstants planSearch;
    Sources sources;

    bool operator==(const Profile&) const = default;
};

} // namespace scalewright
