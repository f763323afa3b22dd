#pragma once

#include "models/core/Provenance.h"
#include "models/core/Units.h"

#include <array>
#include <string>
#include <string_view>
#include <vector>

// What an option costs, and what it is held to. What each member means is in the parameter table (FinanceSchema.cpp).

namespace scalewright {

/// Zero means no limit.
struct Limits {
    Money budget;
    Seconds deadline;
    Watts power;
    double efficiencyTarget = 0.5;
    Money runBudget;
    Seconds window;
    double reserve = 0;
    Count racks = 0;

    bool operator==(const Limits&) const = default;
};

struct Economics {
    Seconds life = year;
    double utilisation = 1;
    double load = 1;
    double pue = 1;
    Money pricePerKilowattHour;
    double idleLoad = 0;
    double discountRate = 0;
    double residualShare = 0;
    double installationShare = 0;
    double sparePartsShare = 0;
    Money colocationPerKilowattMonth;
    double supportShare = 0;
    Money staffPerGpuYear;
    double kilogramsPerKilowattHour = 0;
    Seconds purchaseLeadTime;
    Seconds rentalLeadTime;
    Sources sources;

    bool operator==(const Economics&) const = default;
};

enum class Tenure { Own, OnDemand, Committed, OwnAndBurst };

/// In the order of the enumeration.
inline constexpr std::array<std::string_view, 4> tenureNames{"own", "on_demand", "committed", "own_and_burst"};

constexpr bool buysHardware(Tenure tenure) {
    return tenure == Tenure::Own || tenure == Tenure::OwnAndBurst;
}

/// How an option's GPUs are paid for.
struct Procurement {
    Tenure tenure = Tenure::Own;
    Seconds leadTime;
    Money rentPerGpuHour;
    Seconds commitment = year;
    double peakShare = 0;
    Money otherCapital;
    Sources sources;

    bool operator==(const Procurement&) const = default;
};

/// An option's own figure for a price or a running cost that the options otherwise share.
struct Override {
    std::string id;
    std::string path;
    /// As a user types it. If it is empty, the shared figure holds.
    std::string value;

    bool operator==(const Override&) const = default;
};

enum class ScoreMethod { None, Geometric, CclBench };

struct Scoring {
    ScoreMethod method = ScoreMethod::None;
    double timeWeight = 1;
    double costWeight = 1;
    double energyWeight = 0;

    bool operator==(const Scoring&) const = default;
};

/// The clusters that the design search tries.
struct DesignSpace {
    std::vector<std::string> nodeTypes;
    Count leastGpus = 0;
    Count mostGpus = 0;
    bool triesFewerNics = false;
    std::vector<std::string> shapes;
    std::vector<Count> oversubscriptions;
    std::vector<Tenure> tenures;

    bool operator==(const DesignSpace&) const = default;
};

} // namespace scalewright
