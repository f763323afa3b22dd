#include "models/evidence/model/ConfigCaveats.h"

#include "models/core/QuantityText.h"
#include "models/evidence/input/Fields.h"

#include <algorithm>

namespace scalewright {
namespace {

bool namesRecurrence(std::string_view name) {
    return std::ranges::any_of(KeyNames{"mamba", "rwkv", "lstm", "recurrent", "linear", "conv", "hybrid"},
                               [&](std::string_view word) { return hasText(name, word); });
}

/// The key that shows layers which keep a state in place of attention, or nothing.
std::string_view recurrenceKey(const ConfigKeys& keys) {
    if (const std::vector<std::string> kinds = keys.list("layer_types"); !kinds.empty()) {
        return std::ranges::any_of(kinds, namesRecurrence) ? "layer_types" : "";
    }
    if (std::ranges::count(keys.list("attn_type_list"), "0") > 0) {
        return "attn_type_list";
    }
    for (const std::string_view start :
         {"mamba_", "ssm_", "state_size", "linear_attn", "linear_conv", "conv_L_cache"}) {
        if (const std::string_view key = keys.keyStartingWith(start); !key.empty()) {
            return key;
        }
    }
    return namesRecurrence(keys.text("model_type")) ? "model_type" : "";
}

/// Zero if every layer sees the whole sequence.
Count attentionWindow(ConfigKeys& keys) {
    const std::vector<std::string> kinds = keys.list("layer_types");
    const bool isAllFull = !kinds.empty() && std::ranges::count(kinds, "full_attention") == std::ssize(kinds);
    if (isAllFull || !keys.flag("use_sliding_window", true)) {
        return 0;
    }
    for (const std::string_view key : {"sliding_window", "attention_chunk_size", "window_size", "index_topk"}) {
        if (const double window = parseAmount(keys.text(key)).value_or(0); window >= 1 && window < 1e12) {
            return static_cast<Count>(window);
        }
    }
    return 0;
}

} // namespace

Result<> checkDecoderOnly(ConfigKeys& keys) {
    const auto refusal = [](std::string_view kind) {
        return fail("it describes {}; only decoder-only transformers are timed", kind);
    };
    if (keys.flag("is_encoder_decoder", false) || keys.flag("add_cross_attention", false) ||
        keys.has({"encoder_layers", "num_decoder_layers"})) {
        return refusal("an encoder-decoder model");
    }
    if (keys.has({"type_vocab_size"}) || keys.text("architectures").ends_with("ForMaskedLM")) {
        return refusal("an encoder, such as BERT");
    }
    if (const std::string_view key = recurrenceKey(keys); !key.empty()) {
        return refusal(fmt::format("a state-space, linear-attention or hybrid model (see its {})", key));
    }
    if (keys.has({"block_configs"})) {
        return fail(
            "its block_configs give each layer a shape of its own; only models whose layers are alike are timed");
    }
    return {};
}

std::vector<std::string> untimedParts(ConfigKeys& keys, Count context) {
    std::vector<std::string> parts;
    if (const Count window = attentionWindow(keys); window > 0 && (context == 0 || window < context)) {
        parts.push_back(
            fmt::format("some layers attend to only {} tokens; all are timed with full attention, so longer "
                        "sequences will come out slower than they run",
                        countText(window)));
    }
    if (parseAmount(keys.text("num_nextn_predict_layers")).value_or(0) > 0) {
        parts.emplace_back("its multi-token prediction layers are neither counted nor timed");
    }
    if (keys.isNested() || keys.has({"vision_config"})) {
        parts.emplace_back("only the language model is counted and timed, without any vision or audio tower");
    }
    return parts;
}

} // namespace scalewright
