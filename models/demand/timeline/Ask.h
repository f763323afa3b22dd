#pragma once

#include "models/demand/EntryNeed.h"
#include "models/design/Design.h"

#include <span>
#include <vector>

namespace scalewright {

/// How the timeline places work. The kinds are served in this order.
enum class AskKind {
    /// So many GPUs in each hour of the day: a service, and then jobs that cannot wait.
    Service,
    Steady,
    /// One job each day, within a window.
    Batch,
    /// Jobs that must start within a longest wait, on GPUs that are set aside for them.
    Queue,
    /// So many GPU-hours each day, at any hour.
    Waiting,
    /// One job, the earliest due date first.
    OneRun,
    /// Jobs that may fall behind, and catch up later.
    Runs,
    /// Work that fills any idle GPU: what a stated utilisation adds.
    Further
};

/// One entry of the demand, as GPUs and time on one option. Times count from the start date.
struct Ask {
    AskKind kind = AskKind::Runs;
    Seconds start;
    Seconds end;
    /// A year, from the start.
    double growth = 0;
    /// The GPUs of one job, the fewest that it can make do with, and the time that it takes on the first.
    double gpus = 1;
    double leastGpus = 1;
    Seconds duration;
    /// The mean number of GPUs that it keeps busy, at its start. Zero for a single run. A fleet does not grow in
    /// proportion to its load, so for one that grows this is its mean GPUs over its mean growth.
    double load = 0;
    /// For a service and for steady or waiting work: the GPUs in each hour. For a queue: when jobs arrive.
    ByHour<double> byHour{};
    /// For a run: the time by which it must end, or zero. Its slowest likely run takes `margin` longer than `duration`.
    Seconds due;
    Seconds margin;
    /// For a batch: the hours of the day in which it may run.
    std::size_t firstHour = 0;
    Seconds window;
    /// For a queue: see EntryNeed::headroom. The GPUs that are set aside are a multiple of `gpus`.
    double headroom = 0;
    /// The GPUs that a job which bursts rents for each one that it owns.
    double burstRatio = 0;
    /// Its GPU time for the same work, over the baseline's.
    double relative = 1;
    /// The same over the present cluster's. Zero if there is none, or the work cannot run there.
    double againstPresent = 0;
    bool isLeftOut = false;
    ResourceUse perGpu{1};
    /// For a service whose load changes: how its size follows, and the GPUs that stand by on top of that.
    std::shared_ptr<const FleetSensitivity> fleet;
    double standbyGpus = 0;

    /// The factor by which it has grown at that time.
    double growthAt(Seconds time) const { return growth == 0 ? 1 : std::pow(1 + growth, (time - start) / year); }
    /// The mean of that factor between two times.
    double meanGrowth(Seconds from, Seconds to) const;
    double gpuHours() const;
    /// The factor that it is placed with between two times of one month. A fleet is resized monthly, for the highest
    /// load of the month.
    double placedGrowth(Seconds from, Seconds to) const;
    /// `byHour` at that factor. Of a fleet, only the part that carries the load grows.
    ByHour<double> grownByHour(double grown) const;
};

/// What makes the work the same for every option.
struct PlanBasis {
    /// One unit of an entry on the baseline: the option whose hardware is already owned, or else the first that runs.
    struct Unit {
        double gpus = 0;
        Seconds held;
        double stepShare = 0;
    };

    /// The cluster that is already owned. An option that replaces it keeps it running until its own first delivery.
    struct PresentCluster {
        double gpus = 0;
        Seconds lifeLeft;
        /// Its running costs for a year with no work, and for one in which it is always busy.
        Money idleYear;
        Money busyYear;
        std::vector<Unit> units;
    };

    /// The day by which every option has its first GPUs. Work that recurs, and has no start of its own, starts then.
    Seconds workStart;
    double baselineGpus = 0;
    /// By entry.
    std::vector<Unit> units;
    std::optional<PresentCluster> present;
};

std::vector<PlanBasis::Unit> unitsOf(std::span<const EntryNeed> needs);

/// The highest factor on a service's load at the start, over the time for which that entry runs.
double mostGrowthOf(const Design& design, const Option& option, std::size_t entry, Seconds workStart);

/// Whether the cluster is as large as its fleet's highest load needs, unless the plan sets the replicas. Terms that
/// rent the overflow leave the growth to that.
bool growsWithLoad(const Design& design, const Option& option);

/// One for each entry, and then one for the further work if a utilisation is stated. `ownedGpus` matters only to a job
/// that bursts beyond them.
std::vector<Ask> asksOf(const Design& design, const Option& option, std::span<const EntryNeed> needs,
                        const PlanBasis& basis, double ownedGpus);

} // namespace scalewright
