#pragma once

#include "models/core/Provenance.h"
#include "models/core/Units.h"

namespace scalewright {

// The constants of the program's method. Their values and sources are in resources/method.json, and what each means is
// in the parameter table (MethodSchema.cpp). The initialisers here are only placeholders within the bounds.

/// The finer thresholds by which imported results are judged.
struct FindingRules {
    double slowShareOfModel = 0;
    double mostCredibleMfu = 0;
    double farthestFromModel = 1;
    double leastShareOfSmallRun = 0;
    double narrowestFlatSpan = 1;
    Count fewestStepsForTail = 2;
    Count fewestStepsForDrift = 8;
    double leastDriftOverNoise = 0;
    Count stepsForEachOfWarmUp = 4;
    double fewestBeyondPercentile = 0;
    double busyShareOfClients = 0;
    double leastBusyShare = 0;
    double leastTensorShare = 0;
    Bytes leastStorageTransfer{1};
    Seconds shortestStorageRun;
    double likeQuality = 0;
    Sources sources;

    bool operator==(const FindingRules&) const = default;
};

/// What the acceptance checklist and the test plan ask for.
struct AcceptanceRules {
    Count fewestOfSweep = 1;
    Count mostSweptSizes = 1;
    Bytes largestTestedSize{1};
    double arrivalDeviations = 0;
    double assumedRequests = 1;
    double mostForLastAnswer = 0;
    double mostOverPeak = 1;
    Seconds storageTestTime{1};
    Sources sources;

    bool operator==(const AcceptanceRules&) const = default;
};

/// How far options are explored, and how they are compared and reviewed.
struct DecisionRules {
    double tieMargin = 0;
    Count ladderReach = 1;
    Count kneeReach = 1;
    Count farthestForecast = 1;
    double computeBoundShare = 0;
    double likeLengths = 0;
    double tolerableSpareWait = 1;
    double leastNodePrice = 0;
    Count simulations = 100;
    double sharedError = 0;
    double growthError = 0;
    double flipReach = 1;
    double leastShareRaised = 0;
    double examplePriceError = 0;
    double waitPercentile = 0.5;
    Seconds longestSlip;
    Count sizingJobs = 100;
    Count mostSimulatedJobs = 100;
    Count searchReach = 1;
    double leastRemedyGain = 0;
    double slowPlanShare = 0;
    Sources sources;

    bool operator==(const DecisionRules&) const = default;
};

/// How the model is fitted to measurements. Each scatter is a difference of natural logarithms.
struct FittingConstants {
    double untestedWidening = 1;
    Count mostBacktests = 0;
    double doublingsAtMeasurement = 0;
    double mostEfficiencyGain = 1;
    double mostSlowdown = 1;
    Count largestFittedRanks = 1;
    double otherCollectiveDoublings = 0;
    double largeScatter = 1;
    double smallScatter = 1;
    double tokenScatter = 1;
    double firstTokenScatter = 1;
    double negligibleWait = 1;
    Count likeSizeFactor = 1;
    double siteStepScatter = 1;
    double siteExpertScatter = 1;
    double siteTokenScatter = 1;
    double siteFirstTokenScatter = 1;
    double pooledRuns = 0;
    double pooledSources = 0;
    double dominantShare = 0.5;
    Sources sources;

    bool operator==(const FittingConstants&) const = default;
};

/// Which parallel plans are tried or suggested.
struct PlanSearchConstants {
    Count leastContextTokens = 1;
    Count mostChanges = 1;
    double mostSlowdown = 1;
    Sources sources;

    bool operator==(const PlanSearchConstants&) const = default;
};

/// A run of D tokens is assumed to have a critical batch of `tokens` × D^`power` tokens.
struct CriticalBatchLaw {
    double tokens = 1;
    double power = 1;
    Sources sources;

    bool operator==(const CriticalBatchLaw&) const = default;
};

/// How a serving fleet is simulated and sized.
struct FleetConstants {
    Count turnovers = 0;
    Count measuredPerWarmUp = 1;
    double loadPrecision = 1;
    Count widestReplica = 1;
    double rivalMargin = 1;
    Sources sources;

    bool operator==(const FleetConstants&) const = default;
};

} // namespace scalewright
