#include "models/design/RecordTypes.h"
#include "models/design/catalog/Stack.h"
#include "models/design/inputs/Use.h"
#include "models/schema/SchemaBuilder.h"

namespace scalewright {

const RecordType& stackType() {
    using Stack = StackProfile;
    // clang-format off
    static const RecordType type = Describe<Stack>("Software stack")
        .flag(&Stack::usesCudaGraphs, "cuda_graphs", "CUDA graphs", "Whether it replays recorded kernels, which saves most of the host's work.")
        .share(&Stack::offloadShare, "activation_offload", "Activation offload", {0, 1},
               "The share of the layers' activations that wait for the backward pass in the host's memory.")
        .choice(&Stack::dispatcher, "dispatcher", "Expert dispatch", {{"alltoall", "Alltoall"}, {"deepep", "DeepEP"}},
                "An alltoall sends a BF16 copy of a token for each of its experts. DeepEP, like HybridEP, sends one to each node, in FP8 if the matrices are narrow.")
            .usedFor(use::experts)
        .flag(&Stack::overlapsExperts, "expert_overlap", "Expert overlap",
              "Whether it exchanges one micro-batch's tokens with the experts while it computes another's.").usedFor(use::experts)
        .flag(&Stack::hasTunedAttention, "tuned_attention", "Tuned attention",
              "Whether its flash attention is written for each generation of GPU, as cuDNN's is, or is a portable kernel.").more()
        .share(&Stack::attentionFactor, "attention_factor", "Attention kernel", {0.01, 2},
               "The rate of its flash attention over that of today's kernels.").fitted()
        .number(&Stack::elementwiseFactor, "elementwise_factor", "Elementwise traffic", {0.01, 100},
                "The memory traffic of its norms, activations, casts and loss, over that of one fused kernel for each.").fitted()
        .share(&Stack::selectiveShare, "selective_share", "Selective recompute", {0, 1},
               "With flash attention: the share of a layer's forward pass that selective recomputation does again, and of "
               "its activations that it drops.").fitted()
        .quantity(&Stack::stepOverhead, "step_overhead", "Step overhead", {0, 1000},
                  "The time of each step that the GPUs wait for the host, whatever the model.").fitted()
        .quantity(&Stack::gradientSize, "gradient_size", "Gradient size", {1, 8}, "Of one gradient, as it is summed between GPUs: 2 B in BF16, 4 B in FP32.").more()
        .quantity(&Stack::layerHostTime, "layer_host_time", "Host time a layer", {0, 1},
                  "The time that the host takes to launch one layer's kernels, forward and backward, without CUDA graphs.").fitted()
        .quantity(&Stack::routingWait, "routing_wait", "Routing wait", {0, 1},
                  "The time for which a GPU is idle in a layer of experts, while the host learns their loads and launches them.").usedFor(use::experts).fitted()
        .share(&Stack::expertRate, "expert_rate", "Grouped multiplies", {0.01, 2}, "The rate of its experts' grouped multiplies, over that of plain ones.")
            .usedFor(use::experts).fitted()
        .flag(&Stack::recomputesCheapOperators, "lean_activations", "Lean activations",
              "Whether it always works out the results of norms and activations again, in place of keeping them.").more()
        .number(&Stack::activationFactor, "activation_factor", "Activation memory", {0.1, 10}, "The activations that it keeps, over the count for fused kernels.").fitted()
        .quantity(&Stack::gradientMemory, "gradient_memory", "Gradient memory", {1, 16}, "Of one weight's gradient, as it is kept.").more()
        .quantity(&Stack::optimizerMemory, "optimizer_memory", "Optimizer memory", {0, 32}, "For each weight: 12 B for an FP32 copy and Adam's two moments.").more()
        .quantity(&Stack::logitMemory, "logit_memory", "Logit memory", {0, 64}, "What the loss holds of each logit, split by the tensor axis.").fitted()
        .quantity(&Stack::gatheredLogitMemory, "gathered_logit_memory", "Gathered logits", {0, 64},
                  "What the loss holds of each logit on every rank of the tensor axis.").fitted()
        .count(&Stack::denseRuns, "dense_runs", "Published runs, dense", {0, 1e6}, "The runs of dense models that it was fitted to. With few, a step's range is wider.").fitted()
        .count(&Stack::expertRuns, "expert_runs", "Published runs, experts", {0, 1e6}, "Likewise, of mixtures of experts.").usedFor(use::experts).fitted()
        .share(&Stack::untunedShare, "untuned_share", "Untuned runs", {0, 1}, "The share of its published runs, by their GPUs, that nobody had tuned.").fitted()
        .share(&Stack::tensorExposed, "tensor_exposed", "TP exposed", {0, 1},
               "The share of the tensor axis's traffic that it fails to hide behind matrix multiplies, with sequence parallelism.").fitted()
        .share(&Stack::sendsExposed, "sends_exposed", "PP exposed", {0, 1}, "The share of the sends between stages that it fails to hide.").fitted()
        .share(&Stack::dataExposed, "data_exposed", "DP exposed", {0, 1},
               "The share of a step's gradient sum and weight gather that it fails to hide.").fitted()
        .number(&Stack::stepLow, "step_low", "Step, low", {0.01, 1}, "Close to the published runs, one in ten takes less than this times the modelled step.").fitted()
        .number(&Stack::stepHigh, "step_high", "Step, high", {1, 100}, "One run in ten takes more than this times it.").fitted()
        .text(&Stack::gpuMaker, "gpu_maker", "GPU maker", "If it is written for one maker's GPUs, the generic stack times the others.").more()
        .text(&Stack::calibratedAs, "calibrated_as", "Calibrated as", "The id of another stack, whose imported results also correct this one.").more()
            .usedFor(use::noResult)
        .names(&Stack::frameworks, "frameworks", "Frameworks", "The names that select it in a table of runs. With none, any name does.").more()
        .count(&Stack::fromYear, "from_year", "From", {1900, 9999}, "The first year of the versions that it describes.").zeroMeans("any").calendarYear().more()
            .usedFor(use::noResult)
        .count(&Stack::untilYear, "until_year", "Until", {1900, 9999}, "The last year of the versions that it describes.").zeroMeans("any").calendarYear().more()
            .usedFor(use::noResult)
        .done();
    // clang-format on
    return type;
}

} // namespace scalewright
