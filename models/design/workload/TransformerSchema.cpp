#include "models/design/RecordTypes.h"
#include "models/design/cluster/Cluster.h"
#include "models/design/inputs/Use.h"
#include "models/design/workload/Plan.h"
#include "models/design/workload/Transformer.h"
#include "models/schema/SchemaBuilder.h"

namespace scalewright {
namespace {

constexpr Bounds widthBounds{1, 1 << 20};
constexpr Bounds axisBounds{1, 4096};

bool hasExperts(const TransformerShape& model) {
    return model.experts > 0;
}

bool isLatent(const TransformerShape& model) {
    return model.attention == AttentionKind::Latent;
}

bool isPipelined(const ParallelPlan& plan) {
    return plan.pipeline > 1;
}

} // namespace

// clang-format off
const RecordType& transformerType() {
    using Shape = TransformerShape;
    static const RecordType type = Describe<Shape>("Model")
        .count(&Shape::layers, "layers", "Layers", {1, 4096}, "Transformer layers, each of attention and an MLP.").required()
        .count(&Shape::hidden, "hidden", "Hidden size", widthBounds, "The width of the vector that passes between layers.").required()
        .count(&Shape::heads, "heads", "Heads", {1, 4096}, "Attention heads in one layer.").required()
        .choice(&Shape::attention, "attention", "Attention", {{"grouped", "Grouped (MHA, GQA)"}, {"latent", "Latent (MLA)"}},
                "Whether keys and values come straight from the hidden vector, or through a narrow latent one.").more()
        .count(&Shape::kvHeads, "kv_heads", "KV heads", {1, 4096}, "Heads of keys and values, which groups of query heads share.")
            .zeroMeans("one a head").when([](const Shape& model) { return !isLatent(model); }).more()
        .count(&Shape::headSize, "head_size", "Head size", {1, 1 << 16}, "The width of one head's query, with its rotary part.")
            .zeroMeans("hidden / heads").more()
        .count(&Shape::valueSize, "value_size", "Value size", {1, 1 << 16}, "The width of one head's value.")
            .zeroMeans("the head size").more()
        .count(&Shape::queryRank, "query_rank", "Query rank", widthBounds, "The width of the latent vector behind the queries.")
            .zeroMeans("none").when(isLatent).more()
        .count(&Shape::kvRank, "kv_rank", "KV rank", widthBounds, "The width of the latent vector behind the keys and values.").required()
            .when(isLatent).more()
        .count(&Shape::ropeSize, "rope_size", "Rotary size", {0, 1 << 16}, "The part of a key that all heads share.")
            .when(isLatent).more()
        .count(&Shape::mlpHidden, "mlp_hidden", "MLP size", widthBounds, "The inner width of a dense layer's MLP.").more()
        .flag(&Shape::isGated, "gated_mlp", "Gated MLP", "A gated MLP, such as SwiGLU, has three matrices, and a plain one two.").more()
        .count(&Shape::vocabulary, "vocabulary", "Vocabulary", {1, 1 << 24}, "The number of distinct tokens.").required().more()
        .flag(&Shape::tiesEmbeddings, "tied_embeddings", "Tied embeddings", "Whether the output layer reuses the input embedding.").more()
        .count(&Shape::experts, "experts", "Experts", {1, 1 << 16}, "Routed experts in one layer.").zeroMeans("dense").more()
        .count(&Shape::expertsPerToken, "experts_per_token", "Experts a token", {1, 1 << 16}, "The routed experts that each token visits.").required()
            .when(hasExperts).more()
        .count(&Shape::expertHidden, "expert_hidden", "Expert size", widthBounds, "The inner width of one routed expert.").required()
            .when(hasExperts).more()
        .count(&Shape::sharedExpertHidden, "shared_expert_hidden", "Shared expert", widthBounds,
               "The inner widths of the experts that every token visits, added up.").zeroMeans("none").when(hasExperts).more()
        .count(&Shape::denseLayers, "dense_layers", "Dense layers", {0, 4096}, "Layers that have a dense MLP in place of experts.")
            .when(hasExperts).more()
        .count(&Shape::otherParameters, "other_parameters", "Other parameters", {-1e12, 1e12},
               "Biases, position tables and norms, beyond two norms a layer and a final one. They only complete the count.").more()
        .done();
    return type;
}

const RecordType& planType() {
    using Plan = ParallelPlan;
    static const RecordType type = Describe<Plan>("Parallel plan").usuallyUsedFor(use::training + use::givenPlan)
        .count(&Plan::tensor, "tensor", "Tensor (TP)", axisBounds, "Ranks that split each matrix of a layer.")
            .usedFor(use::givenPlan)
        .count(&Plan::pipeline, "pipeline", "Pipeline (PP)", axisBounds,
               "Stages that split the layers. The data axis takes the ranks that the tensor and pipeline axes leave.")
            .usedFor(use::givenPlan)
        .count(&Plan::interleave, "interleave", "Interleave", axisBounds,
               "Virtual stages on each pipeline rank. More of them shrink the bubble, and add sends and memory.").when(isPipelined)
        .count(&Plan::context, "context", "Context (CP)", axisBounds, "Ranks of the data axis that split each sequence.")
        .count(&Plan::expert, "expert", "Expert (EP)", axisBounds, "Ranks of the data axis that split the experts.")
            .usedFor(use::training + use::givenPlan + use::experts)
        .count(&Plan::microBatch, "micro_batch", "Micro-batch", {1, 1 << 16}, "Sequences that one replica takes at a time.")
        .choice(&Plan::zero, "zero_stage", "Sharding",
                {{"none", "None"}, {"zero1", "ZeRO-1: optimizer"}, {"zero2", "ZeRO-2: gradients"}, {"zero3", "ZeRO-3: weights"}},
                "What the data axis shards. Each stage also shards what those before it do; ZeRO-3 is FSDP.")
        .choice(&Plan::recompute, "recompute", "Recompute", {{"none", "None"}, {"selective", "Selective"}, {"full", "Full"}},
                "What the backward pass works out again rather than keeps: attention's scores and the cheap operators, or "
                "whole layers.")
        .choice(&Plan::precision, "precision", "Precision", {{"bf16", "BF16"}, {"fp8", "FP8"}},
                "Of the layers' matrix multiplies. Attention and the output layer stay in BF16.")
            .usedFor(use::training)
        .count(&Plan::shardRanks, "shard_ranks", "Shard over", {1, real(maxGpus)},
               "Hybrid sharding: groups of this many neighbouring ranks of the data axis each hold a whole copy.")
            .zeroMeans("the data axis").when([](const Plan& plan) { return plan.zero != ZeroStage::None; }).more()
        .flag(&Plan::isSequenceParallel, "sequence_parallel", "Sequence parallel",
              "Whether the tensor axis also splits the norms and residuals between the matrices.")
            .when([](const Plan& plan) { return plan.tensor > 1; }).more()
        .flag(&Plan::fusesAttention, "flash_attention", "Flash attention", "A fused kernel never writes attention's scores to memory.").more()
            .usedFor(use::training)
        .count(&Plan::firstStageLayers, "first_stage_layers", "First stage's layers", axisBounds,
               "Fewer layers leave room for the embedding, and for the activations that this stage holds longest.")
            .zeroMeans("an even share").when(isPipelined).more()
        .count(&Plan::lastStageLayers, "last_stage_layers", "Last stage's layers", axisBounds,
               "Fewer layers leave time for the output layer.").zeroMeans("an even share").when(isPipelined).more()
        .done();
    return type;
}
// clang-format on

} // namespace scalewright
