#include "models/design/RecordTypes.h"
#include "models/design/catalog/Stack.h"
#include "models/design/inputs/Use.h"
#include "models/schema/SchemaBuilder.h"

namespace scalewright {

const RecordType& stackType() {
    using Stack = StackProfile;
    // clang-format off
    static const RecordType type = Describe<Stack>("Software stack")
        .flag(&Stack::hasTunedAttention, "tuned_attention", "Tuned attention",
              "Whether its flash attention is written for each generation of GPU, as cuDNN's is, or is a portable kernel.")
        .share(&Stack::attentionFactor, "attention_factor", "Attention kernel", {0.01, 2},
               "The rate of its flash attention over that of today's kernels.")
        .number(&Stack::elementwiseFactor, "elementwise_factor", "Elementwise traffic", {0.01, 100},
                "The memory traffic of its norms, activations, casts and loss, over that of one fused kernel for each.")
        .share(&Stack::selectiveShare, "selective_share", "Selective recompute", {0, 1},
               "With flash attention: the share of a layer's forward pass that selective recomputation does again, and of "
               "its activations that it drops.")
        .quantity(&Stack::stepOverhead, "step_overhead", "Step overhead", {0, 1000},
                  "The time of each step that the GPUs wait for the host, whatever the model.")
        .quantity(&Stack::gradientSize, "gradient_size", "Gradient size", {1, 8}, "Of one gradient, as it is kept and summed: 2 B in BF16, 4 B in FP32.")
        .share(&Stack::tensorExposed, "tensor_exposed", "TP exposed", {0, 1},
               "The share of the tensor axis's traffic that it fails to hide behind matrix multiplies, with sequence parallelism.")
        .share(&Stack::sendsExposed, "sends_exposed", "PP exposed", {0, 1}, "The share of the sends between stages that it fails to hide.")
        .share(&Stack::dataExposed, "data_exposed", "DP exposed", {0, 1},
               "The share of a step's gradient sum and weight gather that it fails to hide.")
        .number(&Stack::stepLow, "step_low", "Step, low", {0.01, 1}, "One run in ten takes less than this times the modelled step.")
        .number(&Stack::stepHigh, "step_high", "Step, high", {1, 100}, "One run in ten takes more than this times it.")
        .names(&Stack::frameworks, "frameworks", "Frameworks", "The names that select it in a table of runs. With none, any name does.").more()
        .count(&Stack::fromYear, "from_year", "From", {1900, 9999}, "The first year of the versions that it describes.").zeroMeans("any").more()
            .usedFor(use::noResult)
        .count(&Stack::untilYear, "until_year", "Until", {1900, 9999}, "The last year of the versions that it describes.").zeroMeans("any").more()
            .usedFor(use::noResult)
        .done();
    // clang-format on
    return type;
}

} // namespace scalewright
