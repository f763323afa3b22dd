#include "models/workload/training/StepBounds.h"

#include "models/workload/RankGroups.h"
#include "models/workload/training/ExpertDispatch.h"
#include "models/workload/training/Pipeline.h"
#include "models/workload/training/PlanRules.h"
#include "models/workload/training/StepParts.h"
#include "models/workload/training/Traffic.h"

namespace scalewright {

MicroBatchCost::MicroBatchCost(const Job& job, const FabricModel& fabric, Count ranks) {
    const auto [passes, ofStep] = timeLayers(job, fabric, ranks);
    m_passes = passes;
    const double perRun = real(job.plan.pipeline) / real(microBatchesOf(job, ranks));
    m_traffic = {ofStep.everyLayer * perRun, ofStep.experts * perRun};
}

MicroBatchCost::Key MicroBatchCost::keyOf(const Job& job, const FabricModel& fabric, Count ranks) {
    const ParallelPlan& plan = job.plan;
    const auto strideOf = [&](Among axis, bool isUsed) {
        return isUsed ? groupAmong(axis, plan, fabric, ranks).stride : 0;
    };
    return {plan.microBatch,
            plan.tensor,
            plan.context,
            plan.expert,
            strideOf(Among::TensorAxis, plan.tensor > 1),
            strideOf(Among::DataAxis, plan.context * plan.expert > 1),
            plan.recompute,
            plan.isSequenceParallel,
            plan.foldsExperts,
            overlapsExperts(job, microBatchesOf(job, ranks))};
}

LayerTraffic MicroBatchCost::trafficOf(const Job& job, Count microBatches) const {
    const double runs = real(microBatches) / real(job.plan.pipeline);
    return {m_traffic.everyLayer * runs, m_traffic.experts * runs};
}

Seconds MicroBatchCost::leastStep(const Job& job, Count microBatches) const {
    const Pipeline stages(job, m_passes, microBatches, trafficOf(job, microBatches), {});
    return stages.length(stages.load()) + stepOverheadOf(job);
}

Seconds MicroBatchCost::leastStepOfAnySchedule(const Job& job, Count microBatches) const {
    const Count stages = job.plan.pipeline;
    // The embedding and the output layer can each be a virtual stage.
    const Count chunks = microBatches < stages ? 1 : (job.transformer->model.layers + 2) / stages;
    return Pipeline(job, m_passes, microBatches, trafficOf(job, microBatches), {}).leastLength(chunks) +
           stepOverheadOf(job);
}

ShardingCost::ShardingCost(const Job& job, const FabricModel& fabric, Count ranks)
    : m_stages(job.plan.pipeline), m_unevenness(scheduleOf(job.plan).isMirrored ? 2 : 1),
      m_exposedShare(job.stack->dataExposed), m_overlapPower(job.profile.training.overlapPower),
      m_factor(std::min(1.0, job.correction.trafficTime)) {
    const Sharding sharding = shardingOf(job, ranks);
    const StepTraffic traffic = timeDataAxis(job, fabric, ranks, sharding);
    const double furtherRounds = real(divideRoundingUp(microBatchesOf(job, ranks), m_stages) - 1);
    m_optimizer = optimizerTime(job, fabric.gpu, sharding);
    m_sync = traffic.sync.total();
    m_ofFirstRound = std::max(Seconds(), traffic.sharded.total() - traffic.ofEachRound * furtherRounds);
    m_ofEachRound = traffic.ofEachRound;
}

Seconds ShardingCost::leastStep(Seconds rest, Count microBatches) const {
    const double lastRound = std::min(1.0, m_unevenness * real(m_stages) / real(microBatches));
    const Seconds sharded = m_ofFirstRound + m_ofEachRound * real(divideRoundingUp(microBatches, m_stages) - 1);
    // More work hides more of both kinds of traffic, so their sum could fall as `rest` rises. Neither of these does.
    const Seconds ofSync = exposedPart(m_sync, m_exposedShare, rest * lastRound);
    const Seconds ofSharded = m_sync * m_exposedShare + stretchBy(sharded, rest, m_overlapPower);
    return rest + m_optimizer + std::max(ofSync, ofSharded) * m_factor;
}

} // namespace scalewright
