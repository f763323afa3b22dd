#pragma once

#include "models/workload/Job.h"

#include <algorithm>

namespace scalewright {

/// BF16 weights and activations.
inline constexpr Bytes halfWord{2};

/// The share of a model's layers that have experts. Each stage is taken to have the same mix.
inline double expertShare(const TransformerShape& model) {
    return real(model.expertLayers()) / real(model.layers);
}

/// The inner widths of the MLPs that one token passes in the mean layer, added up.
inline double activeMlpWidth(const TransformerShape& model) {
    const double routed = expertShare(model);
    return (1 - routed) * real(model.mlpHidden) +
           routed * real(model.expertsPerToken * model.expertHidden + model.sharedExpertHidden);
}

/// The ranks that split the job's experts; one if it has none.
inline Count expertRanksOf(const Job& job) {
    return job.transformer->model.expertLayers() > 0 ? job.plan.expert : 1;
}

// These count the weights of the mean layer on one GPU, before the data axis shards them.

inline double denseWeightsOfLayer(const Job& job) {
    const WeightCounts weights = weightsOf(job.transformer->model);
    const double routed = expertShare(job.transformer->model);
    return (weights.attention + (1 - routed) * weights.denseMlp + routed * weights.besideExperts) /
           real(job.plan.tensor);
}

inline double expertWeightsOfLayer(const Job& job) {
    const TransformerShape& model = job.transformer->model;
    return model.experts == 0 ? 0
                              : expertShare(model) * weightsOf(model).oneExpert * real(model.experts) /
                                    real(job.plan.expert * job.plan.tensor);
}

/// Weights that the same ranks hold copies or shards of.
struct WeightSet {
    /// The weights on one GPU, before the data axis shards them.
    double perLayer = 0;
    double embedding = 0;
    /// The ranks of the data axis that use these weights, and the ranks among which one copy is sharded.
    Count holders = 1;
    Count shards = 1;
};

/// How a plan divides a transformer's weights.
struct Sharding {
    WeightSet dense;
    WeightSet experts;
    /// The embedding matrices on the stage that holds the most. A pipeline's first and last stages hold one each, even
    /// if they are tied.
    double embeddings = 1;
};

/// Requires a job with a transformer, and a plan for which canBeTimed holds on these ranks.
inline Sharding shardingOf(const Job& job, Count ranks) {
    const TransformerShape& model = job.transformer->model;
    const ParallelPlan& plan = job.plan;
    const Count expertRanks = expertRanksOf(job);
    const Count holders = ranks / (plan.tensor * plan.pipeline);
    const Count sharers = plan.shardRanks > 0 ? plan.shardRanks : holders;
    const Count shards = plan.zero == ZeroStage::None ? 1 : sharers;
    return {
        .dense = {denseWeightsOfLayer(job), real(model.vocabulary * model.hidden) / real(plan.tensor), holders, shards},
        .experts = {expertWeightsOfLayer(job), 0, holders / expertRanks, std::max<Count>(1, shards / expertRanks)},
        .embeddings = plan.pipeline == 1 && !model.tiesEmbeddings ? 2.0 : 1.0};
}

} // namespace scalewright
