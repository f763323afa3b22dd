#pragma once

#include "models/core/Provenance.h"
#include "models/core/Units.h"

#include <string>

namespace scalewright {

enum class AttentionKind { Grouped, Latent };

/// A decoder-only language model. What each member means is in the parameter table (TransformerSchema.cpp).
struct TransformerShape {
    std::string name;
    Count layers = 1;
    Count hidden = 1;
    Count heads = 1;
    Count kvHeads = 0;
    Count headSize = 0;
    Count mlpHidden = 1;
    bool isGated = true;
    Count vocabulary = 1;
    bool tiesEmbeddings = false;

    Count experts = 0;
    Count expertsPerToken = 1;
    Count expertHidden = 1;
    Count sharedExpertHidden = 0;
    Count denseLayers = 0;

    AttentionKind attention = AttentionKind::Grouped;
    Count queryRank = 0;
    Count kvRank = 1;
    Count ropeSize = 0;
    Count valueSize = 0;

    Count otherParameters = 0;
    Sources sources;

    bool operator==(const TransformerShape&) const = default;

    Count keyHeads() const { return kvHeads > 0 && attention == AttentionKind::Grouped ? kvHeads : heads; }
    /// The width of one head's query or key, with its rotary part.
    Count keyWidth() const { return headSize > 0 ? headSize : divideRoundingUp(hidden, heads); }
    Count valueWidth() const { return valueSize > 0 ? valueSize : keyWidth(); }
    Count expertLayers() const { return experts > 0 && layers > denseLayers ? layers - denseLayers : 0; }
};

/// The weights of a model's matrices, by their place in the model. They are whole numbers, and exact up to 2^53.
struct WeightCounts {
    // These count the weights of one layer.
    double attention = 0;
    double denseMlp = 0;
    double oneExpert = 0;
    /// The shared expert and the router.
    double besideExperts = 0;
    /// The input embedding, and as many again for the output unless the two are tied.
    double embedding = 0;
};

WeightCounts weightsOf(const TransformerShape& model);

/// Every weight: the matrices, two norms a layer and a final one, and the model's other parameters.
double parameterCount(const TransformerShape& model);

/// The active weights: those that one token passes through.
double activeParameterCount(const TransformerShape& model);

} // namespace scalewright
