#pragma once

#include "models/core/Provenance.h"
#include "models/core/Units.h"

#include <array>
#include <string>
#include <string_view>
#include <vector>

// What an option costs, and the limits it must meet. What each member means is in the parameter table
// (FinanceSchema.cpp).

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
    Money totalSpend;

    bool operator==(const Limits&) const = default;
};

struct Economics {
    Seconds life = year;
    double utilisation = 0;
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
    double liquidPue = 0;
    Sources sources;

    bool operator==(const Economics&) const = default;
};

enum class Tenure { Own, OnDemand, Committed, OwnAndBurst, Existing };

/// In the order of the enumeration.
inline constexpr std::array<std::string_view, 5> tenureNames{"own", "on_demand", "committed", "own_and_burst",
                                                             "existing"};

/// Whether the hardware stands on the user's site, and costs money to run.
constexpr bool ownsHardware(Tenure tenure) {
    return tenure != Tenure::OnDemand && tenure != Tenure::Committed;
}

/// How an option's GPUs are paid for.
struct Procurement {
    Tenure tenure = Tenure::Own;
    Seconds leadTime;
    Money rentPerGpuHour;
    Seconds commitment = year;
    double peakShare = 0;
    Money otherCapital;
    Money tradeIn;
    Seconds lifeLeft;
    double paidAtOrder = 1;
    double heldBack = 0;
    Seconds acceptanceTime = 30 * day;
    bool ownsRewiring = false;
    bool rentsOverflow = false;
    bool rentsUntilDelivery = false;
    Money overflowRent;
    Bytes stored;
    Money storagePerTerabyteMonth;
    Bytes egressAMonth;
    Money egressPerTerabyte;
    double rentalSupportShare = 0;
    Sources sources;

    bool operator==(const Procurement&) const = default;

    /// Whether work that its own GPUs cannot do in time is rented on demand.
    bool mayOverflow() const { return rentsOverflow || tenure == Tenure::OwnAndBurst; }
    bool rentsBeforeDelivery() const {
        return rentsUntilDelivery && (tenure == Tenure::Own || tenure == Tenure::Committed);
    }
    /// Whether any GPU-hour may be rented on demand.
    bool mayRent() const { return tenure == Tenure::OnDemand || mayOverflow() || rentsBeforeDelivery(); }
};

/// One dated order of nodes, or one step up in a commitment.
struct Purchase {
    std::string id;
    std::string name;
    Count nodes = 0;
    Seconds ordered;
    Seconds leadTime;
    double priceFactor = 1;
    Money price;
    /// The id of a node type. Empty means that of the drawing.
    std::string nodeType;
    double speed = 0;
    Sources sources;
    bool isDrawn = false;

    bool operator==(const Purchase&) const = default;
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
