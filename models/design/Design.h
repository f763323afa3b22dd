#pragma once

#include "models/design/Evidence.h"
#include "models/design/Explorer.h"
#include "models/design/MemoSettings.h"
#include "models/design/Profile.h"
#include "models/design/VendorClaim.h"
#include "models/design/catalog/Catalog.h"
#include "models/design/cluster/Cluster.h"
#include "models/design/cluster/Placement.h"
#include "models/design/demand/Demand.h"
#include "models/design/finance/Finance.h"
#include "models/design/finance/Quote.h"
#include "models/design/site/Site.h"
#include "models/design/workload/Plan.h"
#include "models/design/workload/Workload.h"

#include <string>
#include <vector>

// What each member means, with its unit and bounds, is in the parameter table (DesignSchema.cpp).

namespace scalewright {

/// Factors on the drawn cluster that change its speed and not its price.
struct WhatIf {
    double bandwidth = 1;
    double latency = 1;
    double mtbf = 1;

    bool operator==(const WhatIf&) const = default;
};

/// Nodes that stand by, to take the place of one that fails.
struct Spares {
    Count nodes = 0;
    Seconds repairTime;
    Sources sources;

    bool operator==(const Spares&) const = default;
};

struct Option {
    std::string id;
    std::string name;
    /// The workload, size and plans here are those of the design's main work. `deployments` has those of the rest.
    std::string workload;
    /// The size of the job. Zero means every GPU that is drawn.
    Count ranks = 0;
    WhatIf whatIf;
    Cluster cluster;
    Placement placement;
    ParallelPlan plan;
    Replanning replanning = Replanning::Never;
    /// The id of the software that trains a transformer. Empty means the catalog's generic one.
    std::string stack;
    Spares spares;
    Procurement terms;
    std::vector<Override> overrides;
    Quote quote;
    std::vector<OwnLine> ownLines;
    ServingPlan serving;
    std::vector<Deployment> deployments;
    bool queuesBatchWork = false;
    /// The ids of the entries of the demand that it does not do.
    std::vector<std::string> leftOut;
    std::vector<Purchase> purchases;
    bool isRetuned = false;

    bool operator==(const Option&) const = default;
};

/// An option as it was when results were measured on it. Its references are to its own workload and catalog.
struct MeasuredSystem {
    std::string id;
    std::string name;
    Option option;
    Workload workload;
    Catalog catalog;

    bool operator==(const MeasuredSystem&) const = default;
};

enum class Overlay { Options, Sizes };

/// Which modelled S-curves the window and the memo compare.
struct CurveChoice {
    Collective collective = Collective::AllReduce;
    Among among = Among::AllRanks;
    Count ranks = 0;
    Overlay overlay = Overlay::Options;

    bool operator==(const CurveChoice&) const = default;
};

/// Everything that the user decides, as one value. The first option is the baseline.
struct Design {
    std::string name;
    std::string description;
    /// The date of the order.
    std::string startDate;
    Limits limits;
    Economics economics;
    std::vector<Workload> workloads;
    std::vector<Option> options;
    std::vector<EvidenceRef> evidence;
    /// The entries that the design uses, so that a newer built-in catalog does not change its figures.
    Catalog catalog;
    Profile profile;
    CurveChoice curves;
    std::vector<MeasuredSystem> systems;
    Calibrate calibrate = Calibrate::AsMeasured;
    ReviewRules rules;
    Scoring score;
    DesignSpace space;
    MemoSettings memo;
    std::vector<VendorClaim> claims;
    /// DemandPlan.h says what these three mean when they are left empty.
    Seconds horizon;
    std::vector<Demand> demand;
    std::string mainWork;
    Site site;
    Explorer explorer;
    /// Zero leaves it to workStartOf.
    Seconds workStart;

    bool operator==(const Design&) const = default;
};

/// Null if the option's workload has no transformer phase, or is not in the design.
const Phase* transformerOf(const Design& design, const Option& option);

/// The type of the first group of nodes. Null if there is none.
const NodeType* nodeTypeOf(const Cluster& cluster, const Catalog& catalog);
const Accelerator* acceleratorOf(const Cluster& cluster, const Catalog& catalog);

/// The stack that times the option. It is the generic one if the option names none, or one for another maker's GPUs.
std::string stackIdOf(const Option& option, const Catalog& catalog);

/// Null if the option's workload is a job, or is not in the design.
const Service* serviceOf(const Design& design, const Option& option);

inline std::string engineIdOf(const ServingPlan& plan) {
    return plan.engine.empty() ? std::string(genericEngine) : plan.engine;
}

/// How the imported results correct the option's predictions.
inline Calibrate calibrateOf(const Design& design, const Option& option) {
    return option.isRetuned && design.calibrate == Calibrate::AsMeasured ? Calibrate::IfRetuned : design.calibrate;
}

inline Currency currencyOf(const Design& design) {
    return currencyOf(design.catalog);
}

bool isOfDrawnType(const Purchase& purchase, const Option& option);

/// Whether it orders any hardware.
inline bool buysHardware(const Option& option) {
    return option.terms.tenure == Tenure::Existing ? !option.purchases.empty() : ownsHardware(option.terms.tenure);
}

/// The project's hall, if it has one and the option's hardware stands in it. Otherwise null.
inline const Site* hallOf(const Design& design, const Option& option) {
    return design.site.hasHall() && ownsHardware(option.terms.tenure) ? &design.site : nullptr;
}

inline std::string pathOf(const Option& option) {
    return "options." + option.id;
}

inline std::string pathOf(const Option& option, const Purchase& purchase) {
    return pathOf(option) + ".purchases." + purchase.id;
}

inline std::string pathOf(const Workload& workload) {
    return "workloads." + workload.id;
}

inline std::string pathOf(const MeasuredSystem& system) {
    return "systems." + system.id;
}

} // namespace scalewright
