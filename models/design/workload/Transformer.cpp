#include "models/design/workload/Transformer.h"

namespace scalewright {
namespace {

double attentionWeights(const TransformerShape& model) {
    const double hidden = real(model.hidden);
    const double queries = real(model.heads * model.keyWidth());
    const double output = real(model.heads * model.valueWidth()) * hidden;
    if (model.attention == AttentionKind::Grouped) {
        return hidden * (queries + real(model.keyHeads() * (model.keyWidth() + model.valueWidth()))) + output;
    }
    // As in DeepSeek-V2 (arXiv 2405.04434): all heads share one rotary key, which bypasses the latent vector.
    const double toQueries = model.queryRank > 0 ? real(model.queryRank) * (hidden + queries) : hidden * queries;
    const double expanded = real(model.heads * (model.keyWidth() - model.ropeSize + model.valueWidth()));
    return toQueries + hidden * real(model.kvRank + model.ropeSize) + real(model.kvRank) * expanded + output;
}

double countWithExperts(const TransformerShape& model, Count experts) {
    const WeightCounts weights = weightsOf(model);
    return real(model.layers) * weights.attention + real(model.layers - model.expertLayers()) * weights.denseMlp +
           real(model.expertLayers()) * (real(experts) * weights.oneExpert + weights.besideExperts) +
           weights.embedding * (model.tiesEmbeddings ? 1 : 2) + real((2 * model.layers + 1) * model.hidden) +
           real(model.otherParameters);
}

} // namespace

WeightCounts weightsOf(const TransformerShape& model) {
    const double perUnit = (model.isGated ? 3 : 2) * real(model.hidden);
    return {.attention = attentionWeights(model),
            .denseMlp = perUnit * real(model.mlpHidden),
            .oneExpert = perUnit * real(model.expertHidden),
            .besideExperts = perUnit * real(model.sharedExpertHidden) + real(model.hidden * model.experts),
            .embedding = real(model.vocabulary * model.hidden)};
}

double parameterCount(const TransformerShape& model) {
    return countWithExperts(model, model.experts);
}

double activeParameterCount(const TransformerShape& model) {
    return countWithExperts(model, model.expertsPerToken);
}

} // namespace scalewright
