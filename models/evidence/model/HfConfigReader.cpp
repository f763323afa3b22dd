#include "models/core/QuantityText.h"
#include "models/core/Text.h"
#include "models/design/RecordTypes.h"
#include "models/evidence/Formats.h"
#include "models/evidence/input/Fields.h"
#include "models/evidence/model/ConfigCaveats.h"
#include "models/evidence/model/ModelFamilies.h"
#include "models/schema/ValueText.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace scalewright {
namespace {

const KeyNames layerKeys{"num_hidden_layers", "n_layer", "n_layers", "num_layers"};
const KeyNames hiddenKeys{"hidden_size", "n_embd", "n_embed", "d_model"};
const KeyNames headKeys{"num_attention_heads", "n_head", "n_heads", "num_heads"};
const KeyNames kvHeadKeys{"num_key_value_heads", "num_kv_heads", "n_head_kv", "multi_query_group_num",
                          "attn_config.kv_n_heads"};
const KeyNames mlpKeys{"intermediate_size", "n_inner", "ffn_dim", "ffn_hidden_size", "ffn_config.ffn_hidden_size"};
const KeyNames contextKeys{"max_position_embeddings", "n_positions", "max_seq_len", "seq_length"};
const KeyNames expertsPerTokenKeys{
    "num_experts_per_tok", "experts_per_token",   "num_experts_per_token", "moe_k", "moe_topk",
    "top_k_experts",       "ffn_config.moe_top_k"};

constexpr Count longestContext = Count{1} << 31;
/// Well within the whole numbers that a double holds exactly.
constexpr double mostParameters = 1e15;

/// The bound that the parameter table sets on a member of the shape.
Count mostOf(std::string_view parameter) {
    return static_cast<Count>(std::ranges::find(transformerType().parameters, parameter, &Parameter::key)->max);
}

/// Derives a model's shape from the keys of one file.
class ShapeReading {
public:
    explicit ShapeReading(ConfigKeys& keys) : m_keys(keys), m_family(familyOf(keys)), m_sizes(m_family.sizes) {}

    Result<Reading> read() {
        readTrunk();
        if (m_family.isLatent) {
            readLatentAttention();
        } else {
            readGroupedAttention();
        }
        if (m_family.isSparse) {
            readExperts();
        }
        const Count context = m_keys.count(contextKeys, 1, longestContext).value_or(m_sizes.positions);
        m_model.otherParameters = biases() + furtherNorms() +
                                  (m_family.learnsPositions ? context * m_model.hidden : 0) +
                                  (m_family.ownWeights ? m_family.ownWeights(m_model, m_keys) : 0);
        checkBounds();
        std::ranges::move(untimedParts(m_keys, context), std::back_inserter(m_warnings));
        nameAndCredit();
        return m_keys.outcome().map([&] {
            return Reading{.format = "hf-config",
                           .warnings = m_warnings,
                           .model = ModelDescription{m_model, m_keys.text("model_type"), context}};
        });
    }

private:
    /// A size that only a nested configuration may leave to its class.
    Count required(const KeyNames& names, std::string_view parameter, Count ofClass) {
        if (const auto given = m_keys.count(names, 1, mostOf(parameter))) {
            return *given;
        }
        if (!m_keys.isNested() || ofClass == 0) {
            m_keys.refuse(
                {fmt::format("{} is missing; the model's size cannot be worked out without it", names.front())});
        }
        return std::max<Count>(ofClass, 1);
    }

    /// A size that is zero if it is null, and the class's if it is missing.
    Count defaulted(const KeyNames& names, std::string_view parameter, Count ofClass) {
        if (m_keys.mentions(names)) {
            return m_keys.count(names, 0, mostOf(parameter)).value_or(0);
        }
        if (ofClass > 1 && !m_keys.isNested()) {
            m_warnings.push_back(fmt::format("{} is missing, and is taken as {}, as transformers does", names.front(),
                                             countText(ofClass)));
        }
        return ofClass;
    }

    void readTrunk() {
        m_model.layers = required(layerKeys, "layers", m_sizes.layers);
        m_model.hidden = required(hiddenKeys, "hidden", m_sizes.hidden);
        m_model.heads = required(headKeys, "heads", m_sizes.heads);
        m_model.vocabulary = required({"vocab_size", "padded_vocab_size"}, "vocabulary", m_sizes.vocabulary);
        m_model.tiesEmbeddings = m_keys.flag("tie_word_embeddings", m_family.tiesByDefault);
        m_model.isGated = m_family.isGated;
        if (m_family.mlpRatio > 0 && !m_keys.has(mlpKeys)) {
            m_model.mlpHidden = m_family.mlpRatio * m_model.hidden;
        } else if (!m_family.isSparse || m_keys.has(mlpKeys) || m_keys.isNested()) {
            m_model.mlpHidden = required(mlpKeys, "mlp_hidden", m_sizes.mlp);
        } else {
            m_model.mlpHidden = 0; // readExperts finds out whether any layer needs it
        }
    }

    void readGroupedAttention() {
        if (m_family.shapesHeads) {
            m_model.kvHeads = defaulted(kvHeadKeys, "kv_heads", m_sizes.kvHeads);
            m_model.headSize = defaulted({"head_dim", "kv_channels"}, "head_size", m_sizes.headSize);
        }
        if (m_family.isMultiQuery.holds(m_keys)) {
            m_model.kvHeads = 1;
        }
        if (m_model.headSize == 0 && m_model.hidden % m_model.heads != 0) {
            m_keys.refuse({fmt::format("its {} do not divide the hidden size of {}, and it gives no head_dim",
                                       counted(m_model.heads, "attention head"), countText(m_model.hidden))});
        }
        if (m_model.heads % m_model.keyHeads() != 0) {
            m_keys.refuse(
                {fmt::format("its {} cannot be shared evenly among {} (num_key_value_heads)",
                             counted(m_model.heads, "attention head"), counted(m_model.kvHeads, "key head"))});
        }
    }

    void readLatentAttention() {
        m_model.attention = AttentionKind::Latent;
        m_model.queryRank = defaulted({"q_lora_rank"}, "query_rank", m_sizes.queryRank);
        m_model.kvRank = required({"kv_lora_rank"}, "kv_rank", m_sizes.kvRank);
        m_model.ropeSize = required({"qk_rope_head_dim"}, "rope_size", m_sizes.rotaryKey);
        m_model.headSize = required({"qk_nope_head_dim"}, "head_size", m_sizes.plainKey) + m_model.ropeSize;
        m_model.valueSize = required({"v_head_dim"}, "value_size", m_sizes.value);
    }

    void readExperts() {
        m_model.experts = required(expertCountKeys, "experts", m_sizes.experts);
        m_model.expertsPerToken = defaulted(expertsPerTokenKeys, "experts_per_token", m_sizes.expertsPerToken);
        if (m_model.expertsPerToken < 1 || m_model.expertsPerToken > m_model.experts) {
            m_keys.refuse({fmt::format("num_experts_per_tok must be given, and be from 1 to the {}",
                                       counted(m_model.experts, "expert"))});
        }
        // Where experts have no width of their own, they have the one that dense layers have in other families.
        const Count ownWidth = defaulted({"moe_intermediate_size"}, "expert_hidden", m_sizes.expertHidden);
        m_model.expertHidden = ownWidth > 0 ? ownWidth : required(mlpKeys, "expert_hidden", m_sizes.mlp);
        m_model.sharedExpertHidden = defaulted({"shared_expert_intermediate_size", "shared_intermediate_size"},
                                               "shared_expert_hidden", m_sizes.sharedHidden);
        if (m_model.sharedExpertHidden == 0) {
            const KeyNames sharedKeys{"n_shared_experts", "num_shared_experts", "moe_num_shared_experts"};
            m_model.sharedExpertHidden = m_model.expertHidden * defaulted(sharedKeys, "experts", m_sizes.sharedExperts);
        }
        m_model.denseLayers = m_model.layers - sparseLayers();
        if (const Count width =
                defaulted({"intermediate_size_mlp", "dense_intermediate_size"}, "mlp_hidden", m_sizes.denseMlp)) {
            m_model.mlpHidden = width;
        } else if (m_model.mlpHidden == 0) {
            m_model.mlpHidden = m_model.denseLayers > 0 ? required(mlpKeys, "mlp_hidden", 0) : m_model.expertHidden;
        }
    }

    /// The layers of the model that a list of indices names.
    std::set<Count> layersListedIn(std::string_view key) const {
        std::set<Count> layers;
        for (const std::string& item : m_keys.list(key)) {
            if (const auto layer = parseAmount(item); layer && *layer < real(m_model.layers)) {
                layers.insert(static_cast<Count>(*layer));
            }
        }
        return layers;
    }

    Count sparseLayers() {
        for (const auto& [key, sparse] : {std::pair{"mlp_layer_types", "sparse"}, std::pair{"moe_layer_freq", "1"}}) {
            if (std::vector<std::string> kinds = m_keys.list(key); !kinds.empty()) {
                kinds.resize(m_model.layers, kinds.back());
                return std::ranges::count(kinds, sparse);
            }
        }
        if (m_keys.has({"moe_layers"})) {
            return std::ssize(layersListedIn("moe_layers"));
        }
        const Count first =
            defaulted({"first_k_dense_replace", "moe_layer_start_index"}, "layers", m_sizes.firstSparseLayer);
        // ERNIE writes -1 for its last layer.
        const double last = parseAmount(m_keys.text("moe_layer_end_index")).value_or(real(m_model.layers));
        const KeyNames stepKeys{"decoder_sparse_step", "interleave_moe_layer_step", "moe_layer_interval"};
        const Count step = m_keys.count(stepKeys, 1, mostOf("layers")).value_or(1);
        const Count period = m_keys.count({"moe_layer_freq"}, 1, mostOf("layers")).value_or(1);
        const std::set<Count> dense = layersListedIn("mlp_only_layers");
        Count sparse = 0;
        for (Count layer = first; layer < m_model.layers && real(layer) <= last; ++layer) {
            sparse += (layer + 1) % step == 0 && layer % period == 0 && !dense.contains(layer) ? 1 : 0;
        }
        return sparse;
    }

    Count biases() {
        const auto ofMlp = [&](Count width) {
            return width > 0 ? (m_model.isGated ? 2 : 1) * width + m_model.hidden : 0;
        };
        const Count qkv = m_family.isLatent ? m_model.queryRank + m_model.kvRank + m_model.ropeSize
                                            : (m_model.heads + 2 * m_model.keyHeads()) * m_model.keyWidth();
        const Count mlps = (m_model.layers - m_model.expertLayers()) * ofMlp(m_model.mlpHidden) +
                           m_model.expertLayers() * ofMlp(m_model.sharedExpertHidden);
        return (m_family.qkvBias.holds(m_keys) ? m_model.layers * qkv : 0) +
               (m_family.outputBias.holds(m_keys) ? m_model.layers * m_model.hidden : 0) +
               (m_family.mlpBias.holds(m_keys) ? mlps : 0) + (m_family.headBias.holds(m_keys) ? m_model.vocabulary : 0);
    }

    /// The weights beyond those that parameterCount assumes: two vectors a layer, and a final one. It can be negative.
    Count furtherNorms() {
        Count inAttention = m_family.isLatent ? m_model.queryRank + m_model.kvRank : 0;
        if (m_family.qkNorm.holds(m_keys)) {
            const Count heads = m_family.qkNormShape == QkNormShape::AllHeads ? m_model.heads + m_model.keyHeads() : 2;
            inAttention += heads * m_model.keyWidth() * (m_family.qkNormShape == QkNormShape::OneHeadWithBias ? 2 : 1);
        }
        const Count vectors = (m_family.normsPerLayer * m_model.layers + 1) * m_family.vectorsPerNorm;
        return (vectors - (2 * m_model.layers + 1)) * m_model.hidden + m_model.layers * inAttention;
    }

    /// Sizes that are each within bounds can still multiply to one that is not.
    void checkBounds() {
        if (parameterCount(m_model) > mostParameters) {
            m_keys.refuse({fmt::format("its sizes come to {:.3g} parameters, which is beyond any model; check them",
                                       parameterCount(m_model))});
        }
        for (const Parameter& parameter : transformerType().parameters) {
            if (const Result<> fits = checkValue(parameter, parameter.get(&m_model), noCurrency); !fits) {
                m_keys.refuse({fmt::format("the model's {}: {}", parameter.key, fits.error().message)});
            }
        }
    }

    /// "LlamaForCausalLM" gives "Llama 8.03B".
    void nameAndCredit() {
        const std::string type = m_keys.text("model_type");
        std::string family = m_keys.text("architectures");
        for (const std::string_view head : {"For", "LMHead"}) {
            family = family.substr(0, family.find(head));
        }
        if (family.empty()) {
            family = type.empty() ? "Model" : capitalised(type);
        }
        m_model.name = fmt::format("{} {}", family, roundedText(parameterCount(m_model), Unit::None));
        m_model.sources[""] = {Basis::Published, "A Hugging Face config.json"};
        if (m_family.types.empty()) {
            m_model.sources[""] = {Basis::Assumed,
                                   "A Hugging Face config.json of an unknown family, read like Llama's"};
            m_warnings.insert(m_warnings.begin(),
                              fmt::format("{}, so it is read like Llama, and the parameter count may be inexact",
                                          type.empty() ? "it has no model_type"
                                                       : fmt::format("its model_type '{}' is not known", type)));
        }
    }

    ConfigKeys& m_keys;
    ModelFamily m_family;
    FamilySizes m_sizes;
    TransformerShape m_model;
    std::vector<std::string> m_warnings;
};

bool isModelConfig(const Json& document) {
    const auto hasAny = [&](const KeyNames& names) {
        return std::ranges::any_of(names, [&](std::string_view key) { return !memberOf(document, key).is_null(); });
    };
    return hasAny({"model_type", "architectures", "text_config"}) || (hasAny(layerKeys) && hasAny(hiddenKeys));
}

class HfConfigReader : public Reader {
public:
    void readJson(const Json& document) override {
        if (!isModelConfig(document)) {
            return;
        }
        if (m_reading) {
            m_reading = fail("it holds more than one model's configuration; give each a file of its own");
            return;
        }
        ConfigKeys keys(document);
        m_reading = checkDecoderOnly(keys).and_then([&] { return ShapeReading(keys).read(); });
    }

    std::optional<Result<Reading>> finish() override { return std::move(m_reading); }

    bool needsWholeJson() const override { return true; }

private:
    std::optional<Result<Reading>> m_reading;
};

} // namespace

std::unique_ptr<Reader> makeHfConfigReader() {
    return std::make_unique<HfConfigReader>();
}

} // namespace scalewright
