#include "models/calibration/runs/TrainingCases.h"

#include "models/core/QuantityText.h"

#include <array>

namespace scalewright {
namespace {

constexpr Count widestLayer = 1 << 20;
constexpr Count longestAxis = 4096;
constexpr Count mostExperts = 1 << 16;

} // namespace

TransformerShape modelIn(RowReader& row, std::optional<bool> isGated) {
    TransformerShape model{.layers = row.count("layers", longestAxis),
                           .hidden = row.count("hidden", widestLayer),
                           .heads = row.count("heads", longestAxis),
                           .kvHeads = row.countOrZero("kv_heads", longestAxis),
                           .headSize = row.countOrZero("head_size", 1 << 16),
                           .isGated = row.flag("gated_mlp", isGated),
                           .vocabulary = row.count("vocab", 1 << 24),
                           .experts = row.countOrZero("experts", mostExperts)};
    if (model.experts > 0) {
        model.expertsPerToken = row.count("top_k", model.experts);
        model.expertHidden = row.count("expert_ffn_hidden", widestLayer);
        model.sharedExpertHidden = row.countOrZero("shared_expert_ffn_hidden", widestLayer);
    } else {
        model.mlpHidden = row.count("ffn_hidden", widestLayer);
    }
    return model;
}

namespace {

ParallelPlan planIn(RowReader& row) {
    constexpr std::array<std::string_view, 3> recomputations{"none", "selective", "full"};
    constexpr std::array<std::string_view, 3> precisions{"bf16", "fp16", "fp8"};
    const auto axis = [&](std::string_view column) { return std::max<Count>(1, row.countOrZero(column, longestAxis)); };
    return {.tensor = axis("tp"),
            .pipeline = axis("pp"),
            .interleave = axis("vpp"),
            .context = axis("cp"),
            .expert = axis("ep"),
            .microBatch = row.count("micro_batch", 1 << 16),
            .zero = static_cast<ZeroStage>(row.countOrZero("zero_stage", 3)),
            .shardRanks = row.countOrZero("shard_ranks", maxGpus),
            .isSequenceParallel = row.flag("sequence_parallel", false),
            .recompute = static_cast<Recompute>(row.choice("recompute", recomputations, 0)),
            .precision =
                precisions.at(row.choice("precision", precisions, 0)) == "fp8" ? Precision::Fp8 : Precision::Bf16,
            .fusesAttention = row.flag("flash_attention", true)};
}

TrainingCase trainingCaseIn(RowReader& row) {
    TrainingCase run{row.line(), std::string(row.cell("id")), std::string(row.cell("source")),
                     std::string(row.cell("model"))};
    run.ranks = row.count("gpus", maxGpus);
    run.system = systemIn(row, divideRoundingUp(run.ranks, row.count("gpus_per_node", mostGpusPerNode)));
    run.framework = row.cell("framework");
    run.year = row.countOrZero("year", 9999);
    run.transformer.kind = PhaseKind::Transformer;
    run.transformer.model = modelIn(row);
    run.transformer.sequenceLength = row.count(trainingKeyColumn, 1 << 26);
    run.transformer.globalBatch = row.count("global_batch", 100'000'000);
    run.plan = planIn(row);
    if (const Count replicas = row.countOrZero("dp", maxGpus);
        replicas > 0 && replicas * run.plan.replicaRanks() != run.ranks) {
        row.refuse(fmt::format("dp: {} × tp × pp × cp is {}, and gpus is {}", replicas,
                               countText(replicas * run.plan.replicaRanks()), countText(run.ranks)));
    }
    if (!row.cell("step_seconds").empty()) {
        run.measured = Seconds(row.number({.key = "step_seconds", .min = 1e-9, .max = 1e9}));
    }
    return run;
}

} // namespace

Result<std::vector<TrainingCase>> readTrainingCases(const TextTable& table) {
    return readRows(table, trainingCaseIn);
}

} // namespace scalewright
