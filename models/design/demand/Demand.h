#pragma once

#include "models/core/Provenance.h"
#include "models/design/workload/Plan.h"
#include "models/design/workload/Service.h"

#include <string>
#include <vector>

// The work that every option must do. What each member means is in the parameter table (DemandSchema.cpp).

namespace scalewright {

/// How often a job runs. A service has none of these: it runs from its start to its end.
enum class DemandPattern { Once, Runs, Stream, Batch, Steady };

/// The jobs of one size in a stream that was read from a job history.
struct JobClass {
    std::string id;
    Count gpus = 1;
    double share = 1;
    Seconds meanTime = hour;
    double spread = 0;

    bool operator==(const JobClass&) const = default;
};

/// One entry of the demand plan.
struct Demand {
    std::string id;
    std::string name;
    std::string workload;
    DemandPattern pattern = DemandPattern::Once;
    Count ranks = 0;
    Seconds start;
    Seconds end;
    Seconds due;
    double growth = 0;
    double runsPerYear = 0;
    double jobsPerDay = 0;
    Seconds longestWait;
    double lengthSpread = 0;
    Seconds period = day;
    Count firstHour = 0;
    Seconds window;
    Count jobsAtOnce = 0;
    std::vector<JobClass> history;
    Seconds recordedWait;
    double recordedHeadroom = 0;
    Sources sources;

    bool operator==(const Demand&) const = default;
};

/// How an option does one entry of the demand, whose id it has. An entry with none gets these defaults.
struct Deployment {
    std::string id;
    std::string workload;
    Count ranks = 0;
    Replanning replanning = Replanning::EverySize;
    ParallelPlan plan;
    ServingPlan serving;

    bool operator==(const Deployment&) const = default;
};

} // namespace scalewright
