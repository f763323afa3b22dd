#include "models/workload/search/PlanCache.h"

namespace scalewright {

std::optional<TimedPlan> PlanCache::found(const Job& job, const FabricModel& fabric, Count ranks,
                                          const std::stop_token& stop, const Search& search) {
    const Count batch = job.batchOn(ranks);
    const double factor = job.tokenFactor(batch);
    const auto inputs =
        std::tie(ranks, batch, factor, job.plan, fabric, job.workload.phases, job.workload.edges, job.workload.scaling,
                 job.workload.referenceRanks, job.correction, *job.stack, job.profile);
    std::unique_lock lock(m_mutex);
    const std::shared_ptr<Slot>* known = m_recent.find(inputs);
    const std::shared_ptr<Slot> slot = known ? *known : m_recent.keep(inputs, std::make_shared<Slot>());
    lock.unlock();

    const std::scoped_lock searching(slot->searching);
    if (!slot->isKnown) {
        slot->best = search();
        slot->isKnown = !stop.stop_requested();
    }
    return slot->isKnown ? slot->best : std::nullopt;
}

} // namespace scalewright
