#pragma once

#include "models/fabric/FabricModel.h"
#include "models/workload/Job.h"

#include <vector>

namespace scalewright {

/// The bounds of the parameter table, so that any plan that is found can be applied.
inline constexpr Count widestAxis = 4096;
inline constexpr Count largestMicroBatch = 1 << 16;

/// What the data axis shards, and over how many ranks.
struct ShardChoice {
    ZeroStage zero = ZeroStage::None;
    Count shardRanks = 0;

    ParallelPlan on(ParallelPlan plan) const {
        plan.zero = zero;
        plan.shardRanks = shardRanks;
        return plan;
    }
};

/// The plans that a search tries, as a tree. A layout sets the parallel axes; each of its feeds sets the micro-batch;
/// each schedule of a feed sets the pipeline's stages and the recomputation; and a schedule takes any of its layout's
/// shardings. Each level leaves the choices below it at their defaults, with ZeRO-1 over the whole data axis.
/// PlanSpace.cpp says what is left out. The job must have a transformer, and must outlive this.
class PlanSpace {
public:
    PlanSpace(const Job& job, const FabricModel& fabric, Count ranks);

    /// The choices of the tensor, pipeline, context and expert axes.
    std::vector<ParallelPlan> layouts() const;

    /// The choices of micro-batch and sequence parallelism. If a feed has a division fault, so do all its plans.
    std::vector<ParallelPlan> feedsOf(const ParallelPlan& layout) const;

    /// The choices of the number of layers in the first and last stages.
    std::vector<ParallelPlan> splitsOf(const ParallelPlan& feed) const;

    /// Each split, with each interleave from the most, and each recomputation from the least.
    std::vector<ParallelPlan> schedulesOf(const ParallelPlan& feed) const;

    std::vector<ShardChoice> shardingsOf(const ParallelPlan& layout) const;

private:
    const Job& m_job;
    const TransformerShape& m_model;
    Count m_ranks;
    Count m_gpusPerNode;
    std::vector<Count> m_divisors;
    /// What the last stage does beside its layers, in layers.
    double m_headLayers;
};

/// The divisors up to `most`, in ascending order.
std::vector<Count> divisorsOf(Count number, Count most);
std::vector<Count> divisorsAndPowersOfTwo(Count number, Count most);

/// Whether a framework can run the plan's virtual stages: each has a layer, the embedding or the output layer; those of
/// the fullest stage are alike; and there is a micro-batch for each stage.
bool canInterleave(const Job& job, const ParallelPlan& plan, Count ranks);

/// The same plan, with every choice that has no effect at its default.
ParallelPlan plainest(ParallelPlan plan, Count ranks);

} // namespace scalewright
