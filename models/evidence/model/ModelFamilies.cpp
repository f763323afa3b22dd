#include "models/evidence/model/ModelFamilies.h"

#include "models/core/Text.h"

#include <algorithm>

namespace scalewright {
namespace {

constexpr FamilyTrait always{"", true};
constexpr FamilyTrait ifAttentionBias{"attention_bias"};
constexpr FamilyTrait unlessNoAttentionBias{"attention_bias", true};
constexpr FamilyTrait ifMlpBias{"mlp_bias"};
constexpr FamilyTrait ifUseBias{"use_bias"};
constexpr Count widestPart = 1 << 16;

void adaptFalcon(ModelFamily& family, ConfigKeys& keys) {
    // The first releases of the 40B model had no switch, and only their own name for the key heads.
    const bool isNew = keys.flag("new_decoder_architecture", keys.has({"n_head_kv"}));
    family.shapesHeads = isNew;
    family.isMultiQuery = isNew ? FamilyTrait() : FamilyTrait{"multi_query", true};
    if (keys.flag("parallel_attn", true)) {
        family.normsPerLayer = keys.count({"num_ln_in_parallel_attn"}, 1, 2).value_or(isNew ? 2 : 1);
    }
}

void adaptMpt(ModelFamily& family, ConfigKeys& keys) {
    family.mlpRatio = keys.count({"expansion_ratio"}, 1, 64).value_or(family.mlpRatio);
}

void adaptOpt(ModelFamily& family, ConfigKeys& keys) {
    family.vectorsPerNorm = keys.flag("layer_norm_elementwise_affine", true) ? 2 : 0;
}

void adaptStableLm(ModelFamily& family, ConfigKeys& keys) {
    family.normsPerLayer = keys.flag("use_parallel_residual", false) ? 1 : 2;
}

/// Two more positions; embeddings that can be narrower than the model, and projected; and perhaps no final norm.
Count optWeights(const TransformerShape& model, ConfigKeys& keys) {
    const Count width = keys.count({"word_embed_proj_dim"}, 1, widestPart).value_or(model.hidden);
    const bool lacksFinalNorm =
        !keys.flag("do_layer_norm_before", true) || keys.flag("_remove_final_layer_norm", false);
    return 2 * model.hidden + (width - model.hidden) * model.vocabulary * (model.tiesEmbeddings ? 1 : 2) +
           (width == model.hidden ? 0 : 2 * width * model.hidden) -
           (lacksFinalNorm && keys.flag("layer_norm_elementwise_affine", true) ? 2 * model.hidden : 0);
}

Count embeddingNorm(const TransformerShape& model, ConfigKeys& /*keys*/) {
    return 2 * model.hidden;
}

Count sharedExpertGates(const TransformerShape& model, ConfigKeys& /*keys*/) {
    return model.expertLayers() * model.hidden;
}

Count routerBiases(const TransformerShape& model, ConfigKeys& /*keys*/) {
    return model.expertLayers() * model.experts;
}

/// The two slopes of xIELU.
Count activationWeights(const TransformerShape& model, ConfigKeys& /*keys*/) {
    return 2 * model.layers;
}

/// An attention sink for each head, and biases on the router and on each expert's matrices.
Count gptOssWeights(const TransformerShape& model, ConfigKeys& keys) {
    return model.layers * model.heads + routerBiases(model, keys) +
           model.expertLayers() * model.experts * (2 * model.expertHidden + model.hidden);
}

/// The indexer of DeepSeek's sparse attention, in the layers that do not borrow another's.
template <Count DefaultHeads>
Count indexerWeights(const TransformerShape& model, ConfigKeys& keys) {
    const Count heads = keys.count({"index_n_heads"}, 1, 4096).value_or(DefaultHeads);
    const Count width = keys.count({"index_head_dim"}, 1, 4096).value_or(128);
    const Count period = keys.count({"index_topk_freq"}, 1, 4096).value_or(1);
    const Count offset = keys.count({"index_skip_topk_offset"}, 0, 4096).value_or(2);
    const std::vector<std::string> kinds = keys.list("indexer_types");
    Count indexers = 0;
    for (Count layer = 0; layer < model.layers; ++layer) {
        const bool isListed = layer < std::ssize(kinds);
        const bool hasIndexer =
            isListed ? kinds[layer] == "full" : std::max<Count>(layer - offset + 1, 0) % period == 0;
        indexers += hasIndexer ? 1 : 0;
    }
    return indexers * (model.queryRank * heads * width + model.hidden * (width + heads) + 2 * width);
}

// The first five sizes are listed for the families that serve as the language model of a larger one.
// clang-format off
constexpr FamilySizes llamaSizes{32, 4096, 32, 11008, 32000};
constexpr FamilySizes deepSeekSizes{.layers = 61, .hidden = 7168, .heads = 128, .mlp = 18432, .vocabulary = 129280,
    .experts = 256, .expertsPerToken = 8, .expertHidden = 2048, .sharedExperts = 1, .firstSparseLayer = 3,
    .queryRank = 1536, .kvRank = 512, .plainKey = 128, .rotaryKey = 64, .value = 128};

std::vector<ModelFamily> denseFamilies() {
    return {
        {.types = {"llama", "llava", "granite"}, .sizes = llamaSizes,
         .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias, .mlpBias = ifMlpBias},
        {.types = {"smollm3"}, .sizes = {.kvHeads = 4}, .tiesByDefault = true,
         .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias, .mlpBias = ifMlpBias},
        {.types = {"mistral", "ministral"}, .sizes = {32, 4096, 32, 14336, 32000, 8}},
        {.types = {"ministral3"}, .sizes = {34, 4096, 32, 14336, 131072, 8, 128}},
        {.types = {"phi3"}, .sizes = {32, 3072, 32, 8192, 32064}},
        {.types = {"qwen2", "qwen2_vl", "qwen2_vl_text", "qwen2_5_vl", "qwen2_5_vl_text"},
         .sizes = {32, 4096, 32, 22016, 151936, 32}, .qkvBias = always},
        {.types = {"qwen3", "qwen3_vl_text"}, .sizes = {32, 4096, 32, 22016, 151936, 32, 128},
         .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias, .qkNorm = always},
        {.types = {"gemma"}, .sizes = {28, 3072, 16, 24576, 256000, 16, 256}, .tiesByDefault = true,
         .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias},
        {.types = {"gemma2"}, .sizes = {26, 2304, 8, 9216, 256000, 4, 256}, .tiesByDefault = true,
         .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias, .normsPerLayer = 4},
        {.types = {"gemma3_text", "gemma3"}, .sizes = {26, 2304, 8, 9216, 262208, 4, 256}, .tiesByDefault = true,
         .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias, .normsPerLayer = 4, .qkNorm = always},
        {.types = {"olmo"}, .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias, .vectorsPerNorm = 0},
        {.types = {"olmo2", "olmo3"}, .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias,
         .qkNorm = always, .qkNormShape = QkNormShape::AllHeads},
        {.types = {"glm"}, .sizes = {.kvHeads = 2, .headSize = 128}, .qkvBias = unlessNoAttentionBias},
        {.types = {"glm4"}, .sizes = {.kvHeads = 2, .headSize = 128}, .qkvBias = unlessNoAttentionBias, .normsPerLayer = 4},
        {.types = {"cohere"}, .sizes = {40, 8192, 64, 22528, 256000}, .tiesByDefault = true, .qkvBias = ifAttentionBias,
         .outputBias = ifAttentionBias, .normsPerLayer = 1, .qkNorm = {"use_qk_norm"}, .qkNormShape = QkNormShape::AllHeads},
        {.types = {"cohere2"}, .sizes = {40, 8192, 64, 22528, 256000}, .tiesByDefault = true, .qkvBias = ifAttentionBias,
         .outputBias = ifAttentionBias, .normsPerLayer = 1},
        {.types = {"stablelm"}, .sizes = {.kvHeads = 32}, .qkvBias = {"use_qkv_bias"}, .vectorsPerNorm = 2,
         .qkNorm = {"qk_layernorm"}, .qkNormShape = QkNormShape::AllHeads, .adapt = adaptStableLm},
        {.types = {"exaone4"}, .sizes = {.kvHeads = 32}, .qkNorm = always},
        {.types = {"seed_oss"}, .sizes = {.kvHeads = 8, .headSize = 128},
         .qkvBias = unlessNoAttentionBias, .outputBias = {"attention_out_bias"}, .mlpBias = ifMlpBias},
        {.types = {"ernie4_5"}, .sizes = {.kvHeads = 2, .headSize = 128}, .tiesByDefault = true,
         .qkvBias = ifUseBias, .outputBias = ifUseBias, .mlpBias = ifUseBias},
        {.types = {"hunyuan_v1_dense"}, .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias, .qkNorm = always},
    };
}

std::vector<ModelFamily> ungatedFamilies() {
    return {
        {.types = {"gpt2", "gpt-sw3"}, .sizes = {.positions = 1024}, .isGated = false, .mlpRatio = 4, .shapesHeads = false,
         .tiesByDefault = true, .learnsPositions = true, .qkvBias = always, .outputBias = always, .mlpBias = always,
         .vectorsPerNorm = 2},
        {.types = {"gpt_bigcode"}, .sizes = {.positions = 1024}, .isGated = false, .mlpRatio = 4, .shapesHeads = false,
         .isMultiQuery = {"multi_query", true}, .tiesByDefault = true, .learnsPositions = true,
         .qkvBias = always, .outputBias = always, .mlpBias = always, .vectorsPerNorm = 2},
        {.types = {"gpt_neo"}, .sizes = {.positions = 2048}, .isGated = false, .mlpRatio = 4, .shapesHeads = false,
         .tiesByDefault = true, .learnsPositions = true, .outputBias = always, .mlpBias = always, .vectorsPerNorm = 2},
        {.types = {"gpt_neox"}, .isGated = false, .shapesHeads = false,
         .qkvBias = unlessNoAttentionBias, .outputBias = unlessNoAttentionBias, .mlpBias = always, .vectorsPerNorm = 2},
        {.types = {"gptj", "codegen"}, .isGated = false, .mlpRatio = 4, .shapesHeads = false,
         .mlpBias = always, .headBias = always, .normsPerLayer = 1, .vectorsPerNorm = 2},
        {.types = {"opt"}, .sizes = {.positions = 2048}, .isGated = false, .shapesHeads = false, .tiesByDefault = true,
         .learnsPositions = true, .qkvBias = {"enable_bias", true}, .outputBias = {"enable_bias", true},
         .mlpBias = {"enable_bias", true}, .adapt = adaptOpt, .ownWeights = optWeights},
        {.types = {"bloom"}, .isGated = false, .mlpRatio = 4, .shapesHeads = false, .tiesByDefault = true,
         .qkvBias = always, .outputBias = always, .mlpBias = always, .vectorsPerNorm = 2, .ownWeights = embeddingNorm},
        {.types = {"falcon", "RefinedWeb", "RefinedWebModel"}, .isGated = false, .mlpRatio = 4, .tiesByDefault = true,
         .qkvBias = {"bias"}, .outputBias = {"bias"}, .mlpBias = {"bias"}, .vectorsPerNorm = 2, .adapt = adaptFalcon},
        {.types = {"mpt"}, .isGated = false, .mlpRatio = 4, .shapesHeads = false, .tiesByDefault = true, .adapt = adaptMpt},
        {.types = {"phi"}, .sizes = {24, 2048, 32, 8192, 51200}, .isGated = false, .qkvBias = always, .outputBias = always,
         .mlpBias = always, .headBias = always, .normsPerLayer = 1, .vectorsPerNorm = 2,
         .qkNorm = {"qk_layernorm"}, .qkNormShape = QkNormShape::OneHeadWithBias},
        {.types = {"starcoder2"}, .sizes = {.kvHeads = 2}, .isGated = false, .tiesByDefault = true,
         .qkvBias = {"use_bias", true}, .outputBias = {"use_bias", true}, .mlpBias = {"use_bias", true}, .vectorsPerNorm = 2},
        {.types = {"nemotron"}, .isGated = false,
         .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias, .mlpBias = ifMlpBias, .vectorsPerNorm = 2},
        {.types = {"arcee"}, .isGated = false, .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias, .mlpBias = ifMlpBias},
        {.types = {"apertus"}, .isGated = false, .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias,
         .qkNorm = always, .ownWeights = activationWeights},
    };
}

std::vector<ModelFamily> sparseFamilies() {
    return {
        {.types = {"mixtral"}, .sizes = {.kvHeads = 8, .expertsPerToken = 2}, .isSparse = true},
        {.types = {"qwen2_moe"}, .sizes = {.kvHeads = 16, .expertsPerToken = 4, .expertHidden = 1408, .sharedHidden = 5632},
         .isSparse = true, .qkvBias = {"qkv_bias", true}, .ownWeights = sharedExpertGates},
        {.types = {"qwen3_moe", "qwen3_vl_moe_text"}, .sizes = {.kvHeads = 4, .expertsPerToken = 8, .expertHidden = 768},
         .isSparse = true, .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias, .qkNorm = always},
        {.types = {"llama4_text", "llama4"},
         .sizes = {.layers = 48, .hidden = 5120, .heads = 40, .mlp = 8192, .vocabulary = 202048, .kvHeads = 8, .headSize = 128,
                   .experts = 16, .expertsPerToken = 1, .sharedExperts = 1, .denseMlp = 16384},
         .isSparse = true, .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias},
        {.types = {"gpt_oss"}, .sizes = {.kvHeads = 8, .headSize = 64, .expertsPerToken = 4}, .isSparse = true,
         .qkvBias = unlessNoAttentionBias, .outputBias = unlessNoAttentionBias, .ownWeights = gptOssWeights},
        {.types = {"olmoe"}, .sizes = {.expertsPerToken = 8}, .isSparse = true,
         .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias, .qkNorm = always, .qkNormShape = QkNormShape::AllHeads},
        {.types = {"glm4_moe"},
         .sizes = {.kvHeads = 8, .expertsPerToken = 8, .expertHidden = 1408, .sharedExperts = 1, .firstSparseLayer = 1},
         .isSparse = true, .qkvBias = ifAttentionBias, .qkNorm = {"use_qk_norm"}},
        {.types = {"granitemoe", "granitemoeshared"}, .sizes = {.expertsPerToken = 2}, .isSparse = true,
         .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias},
        {.types = {"phimoe"}, .sizes = {.kvHeads = 8, .expertsPerToken = 2}, .isSparse = true,
         .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias, .headBias = {"lm_head_bias"}, .vectorsPerNorm = 2},
        {.types = {"dbrx"}, .sizes = {.kvHeads = 1, .expertsPerToken = 1}, .isSparse = true},
        {.types = {"minimax_m2"}, .sizes = {.kvHeads = 8, .headSize = 128, .expertsPerToken = 8}, .isSparse = true,
         .qkNorm = always, .qkNormShape = QkNormShape::AllHeads},
        {.types = {"ernie4_5_moe"},
         .sizes = {.kvHeads = 4, .expertsPerToken = 6, .expertHidden = 1536, .sharedExperts = 2, .firstSparseLayer = 1},
         .isSparse = true, .tiesByDefault = true, .qkvBias = ifUseBias, .outputBias = ifUseBias, .mlpBias = ifUseBias,
         .headBias = ifUseBias, .ownWeights = routerBiases},
        {.types = {"hunyuan_v1_moe"}, .sizes = {.expertsPerToken = 1, .sharedExperts = 1}, .isSparse = true,
         .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias, .qkNorm = always},
        {.types = {"dots1"}, .sizes = {.kvHeads = 32, .expertHidden = 1408}, .isSparse = true,
         .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias, .qkNorm = always},

        {.types = {"deepseek_v2"}, .sizes = {.expertHidden = 1407, .sharedExperts = 2, .queryRank = 1536}, .isSparse = true,
         .isLatent = true, .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias, .mlpBias = ifMlpBias},
        {.types = {"deepseek_v3", "kimi_k2"}, .sizes = deepSeekSizes, .isSparse = true, .isLatent = true,
         .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias},
        {.types = {"deepseek_v32"}, .sizes = deepSeekSizes, .isSparse = true, .isLatent = true,
         .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias, .ownWeights = indexerWeights<64>},
        {.types = {"glm_moe_dsa"},
         .sizes = {.expertsPerToken = 8, .expertHidden = 2048, .sharedExperts = 1, .firstSparseLayer = 3, .queryRank = 2048},
         .isSparse = true, .isLatent = true, .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias,
         .ownWeights = indexerWeights<32>},
        {.types = {"glm4_moe_lite"},
         .sizes = {.expertsPerToken = 4, .expertHidden = 1536, .sharedExperts = 1, .firstSparseLayer = 1, .queryRank = 768},
         .isSparse = true, .isLatent = true, .qkvBias = ifAttentionBias, .outputBias = ifAttentionBias},
    };
}
// clang-format on

ModelFamily familyShownBy(ConfigKeys& keys) {
    return {.isSparse = keys.count(expertCountKeys, 0, widestPart).value_or(0) > 1,
            .isLatent = keys.has({"kv_lora_rank"}),
            .qkvBias = ifAttentionBias,
            .outputBias = ifAttentionBias,
            .mlpBias = ifMlpBias,
            .qkNorm = {"use_qk_norm"}};
}

} // namespace

ModelFamily familyOf(ConfigKeys& keys) {
    const std::string type = keys.text("model_type");
    for (const auto group : {denseFamilies, ungatedFamilies, sparseFamilies}) {
        for (ModelFamily& family : group()) {
            if (std::ranges::any_of(family.types,
                                    [&](std::string_view each) { return sameIgnoringCase(each, type); })) {
                if (family.adapt) {
                    family.adapt(family, keys);
                }
                return std::move(family);
            }
        }
    }
    return familyShownBy(keys);
}

} // namespace scalewright
