#pragma once

#include "models/core/RecentResults.h"
#include "models/workload/search/BestPlan.h"

#include <functional>
#include <memory>
#include <mutex>

namespace scalewright {

/// Keeps the best plans of recent evaluations, so that an edit to a price, a date or the length of a run searches
/// nothing. Threads may share one.
class PlanCache {
public:
    using Search = std::function<std::optional<TimedPlan>()>;

    /// What `search` finds, which must depend on the first three arguments alone. If another thread is searching for
    /// the same, this waits for it.
    std::optional<TimedPlan> found(const Job& job, const FabricModel& fabric, Count ranks, const std::stop_token& stop,
                                   const Search& search);

private:
    /// All that a step's time depends on, with those that differ most often first. It starts with the ranks, the batch
    /// and its factor on tokens.
    using Inputs = std::tuple<Count, Count, double, ParallelPlan, FabricModel, std::vector<Phase>, std::vector<Edge>,
                              Scaling, Count, Correction, StackProfile, Profile>;

    struct Slot {
        std::mutex searching;
        bool isKnown = false;
        std::optional<TimedPlan> best;
    };

    /// Each option searches at every rung of its ladder, and for each other entry of the demand.
    static constexpr std::size_t mostKept = 512;

    std::mutex m_mutex;
    RecentResults<Inputs, std::shared_ptr<Slot>, mostKept> m_recent;
};

/// As bestPlan, through the cache if there is one.
inline std::optional<TimedPlan> bestPlanIn(PlanCache* cache, const Job& job, const FabricModel& fabric, Count ranks,
                                           const std::stop_token& stop) {
    const auto search = [&] { return bestPlan(job, fabric, ranks, stop); };
    return cache ? cache->found(job, fabric, ranks, stop, search) : search();
}

} // namespace scalewright
