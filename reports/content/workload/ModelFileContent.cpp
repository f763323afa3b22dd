#include "reports/content/workload/ModelFileContent.h"

#include "models/core/QuantityText.h"

namespace scalewright {

std::vector<ModelFigure> modelFigures(const ModelDescription& model) {
    const TransformerShape& shape = model.shape;
    const auto when = [](bool applies, Count count) { return applies ? std::optional(count) : std::nullopt; };
    const bool isSparse = shape.experts > 0;
    const bool isLatent = shape.attention == AttentionKind::Latent;
    return {{"parameters", "Parameters", static_cast<Count>(parameterCount(shape))},
            {"active_parameters", "Active parameters", static_cast<Count>(activeParameterCount(shape))},
            {"layers", "Layers", shape.layers},
            {"hidden", "Hidden size", shape.hidden},
            {"heads", "Heads", shape.heads},
            {"kv_heads", "KV heads", when(!isLatent, shape.keyHeads())},
            {"head_size", "Head size", shape.keyWidth()},
            {"kv_rank", "KV rank", when(isLatent, shape.kvRank)},
            {"mlp_hidden", "MLP size", when(shape.expertLayers() < shape.layers, shape.mlpHidden)},
            {"experts", "Experts", when(isSparse, shape.experts)},
            {"experts_per_token", "Experts a token", when(isSparse, shape.expertsPerToken)},
            {"expert_hidden", "Expert size", when(isSparse, shape.expertHidden)},
            {"shared_expert_hidden", "Shared expert", when(shape.sharedExpertHidden > 0, shape.sharedExpertHidden)},
            {"dense_layers", "Dense layers", when(isSparse, shape.denseLayers)},
            {"vocabulary", "Vocabulary", shape.vocabulary},
            {"context", "Longest sequence", when(model.context > 0, model.context)}};
}

Table modelFigureTable(const ModelDescription& model) {
    Table table{{{model.shape.name}, {"", true}}};
    for (const ModelFigure& figure : modelFigures(model)) {
        if (figure.count) {
            table.add({figure.label, countCell(*figure.count)});
        }
    }
    table.add({"Tied embeddings", model.shape.tiesEmbeddings ? "yes" : "no"});
    return table;
}

} // namespace scalewright
