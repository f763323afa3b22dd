#pragma once

#include "models/scaling/Ladder.h"

#include <map>

namespace scalewright {

/// Decides at which sizes a job runs, and with which plan and batch. Its arguments must outlive it.
class SizePlanner {
public:
    SizePlanner(const Job& job, const FabricModel& drawn, const LadderSettings& settings, std::stop_token stop);

    /// Whether a search chooses the plan at sizes other than the target.
    bool replans() const { return m_job.transformer != nullptr && m_settings.replanning != Replanning::Never; }

    /// Every size is a multiple of this.
    Count granule() const { return replans() ? m_drawn.gpusPerNode : m_settings.granule; }

    /// The smallest size at which a transformer runs; the target if there is none below it.
    Count smallest();

    /// The largest size that runs, above the first and at most the second. Zero if there is none.
    Count largestWithin(Count above, Count most);

    /// The job as it runs at that size. Past the target its spares grow in proportion. The result is valid until the
    /// next call of any function here.
    Result<Job> jobAt(const FabricModel& fabric, Count ranks);

    /// Whether the batch is too small for this size, at which the job does not run.
    bool outgrowsBatch(Count ranks);

    /// Why the job does not run at a size past the target, as a clause.
    std::string whyNotAt(Count ranks);

private:
    Job withBatchFor(Count ranks);
    bool searchesAt(Count ranks) const;
    bool isRound(Count ranks) const;
    bool runsAt(Count ranks);

    const Job& m_job;
    const FabricModel& m_drawn;
    const LadderSettings& m_settings;
    std::stop_token m_stop;
    /// A copy of the job's workload, whose batch tolerance follows the size.
    Workload m_workload;
    std::map<Count, ParallelPlan> m_bestPlans;
};

} // namespace scalewright
