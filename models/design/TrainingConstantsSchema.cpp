#include "models/design/Profile.h"
#include "models/design/RecordTypes.h"
#include "models/design/inputs/Use.h"
#include "models/schema/SchemaBuilder.h"

namespace scalewright {
namespace {

// clang-format off
const RecordType& memoryConstantsType() {
    using Constants = MemoryConstants;
    static const RecordType type = Describe<Constants>("Memory constants").usuallyUsedFor(use::training).restAreFitted()
        .quantity(&Constants::perGroup, "group_buffers", "Collective buffers", {0, 1e12}, "What the collective library takes on a GPU for each parallel axis.")
        .share(&Constants::gradientsAtWork, "gradients_at_work", "Gradients at work", {0, 10},
               "The gradients and temporary values of the running layer, over its activations.")
        .share(&Constants::allocatorSlack, "allocator_slack", "Allocator slack", {0, 10}, "What the allocator reserves beyond the tensors, over their size.")
        .number(&Constants::low, "low", "Memory, low", {0.01, 1}, "One run in ten needs less than this times the modelled memory.")
        .number(&Constants::high, "high", "Memory, high", {1, 100}, "One run in ten needs more than this times it.")
        .share(&Constants::headroom, "headroom", "Headroom", {0, 0.9}, "The share of a GPU's memory that a plan must leave free to be recommended.")
        .done();
    return type;
}

const RecordType& rangeConstantsType() {
    using Constants = RangeConstants;
    constexpr Bounds weight{0, 100};
    static const RecordType type = Describe<Constants>("Range constants").usuallyUsedFor(use::training).restAreFitted()
        .number(&Constants::ofGpu, "gpu", "Unseen GPU", weight,
                "The width that a GPU with no published runs adds to a step's range, over the stack's own. It falls as more organisations measure it.")
        .number(&Constants::ofStack, "stack", "Unseen stack", weight,
                "The width that a stack adds if no published run used it for this kind of model. It falls as runs are added.")
        .number(&Constants::ofSize, "size", "Unseen size", weight, "The width that one doubling beyond the largest published run on the GPU adds.")
        .number(&Constants::ofExperts, "experts", "Experts", weight, "The width that a mixture of experts adds, on a stack with no such runs. It falls slowly as runs are added.")
        .number(&Constants::ofNovelty, "novelty", "New operators", weight, "The width that 4-bit formats, recurrent layers or sparse attention add.")
        .number(&Constants::ofTraffic, "traffic", "Traffic", weight, "The width that would be added if the whole step were exposed traffic.")
        .number(&Constants::ofUntuned, "untuned", "Untuned stack", weight, "The width that a stack that is not tuned adds.")
        .count(&Constants::leastOrganisations, "least_organisations", "Least organisations", {0, 1000},
               "An option passes only if confirmed, if fewer organisations have published runs on the GPU.")
        .number(&Constants::mostSizeRatio, "most_size_ratio", "Most size ratio", {1, 1e9},
                "Likewise, if the job is more than this many times the largest published run on the GPU.")
        .done();
    return type;
}
// clang-format on

} // namespace

const RecordType& trainingConstantsType() {
    using Constants = TrainingConstants;
    constexpr Bounds traffic{0, 1e4};
    // clang-format off
    static const RecordType type = Describe<Constants>("Transformer constants").usuallyUsedFor(use::training).restAreFitted()
        .quantity(&Constants::kernelLaunch, "kernel_launch", "Kernel launch", {0, 1}, "The fixed cost of one matrix multiply.")
        .quantity(&Constants::expertLaunch, "expert_launch", "Expert launch", {0, 1}, "The fixed cost of one expert's part of a grouped multiply.")
            .usedFor(use::training + use::experts)
        .share(&Constants::operandsExposed, "operands_exposed", "Operands exposed", {0, 1},
               "The share of a matrix multiply's memory traffic that its arithmetic does not hide.")
        .share(&Constants::paddingShare, "padding_share", "Part-filled tiles", {0, 2},
               "The share of the empty part of a matrix's last tiles, of 256, that costs time as if it were filled.")
        .number(&Constants::idleResults, "idle_results", "Last wave", {0, 1e9},
                "The results that the cores left idle by a multiply's last wave of tiles could have made.")
        .share(&Constants::fp8Share, "fp8_share", "FP8 rate", {0.01, 2}, "The speed-up of FP8 matrix multiplies, over that of the peaks.")
            .usedFor(use::fp8)
        .share(&Constants::fp4Share, "fp4_share", "FP4 rate", {0.01, 2}, "The speed-up of FP4 matrix multiplies in training, over that of the peaks.")
            .usedFor(use::training + use::fp4)
        .number(&Constants::fp8Attention, "fp8_attention", "FP8 attention", {0.1, 4}, "The speed-up of flash attention in FP8.")
        .quantity(&Constants::softmaxWork, "softmax_work", "Softmax", {0, 1e6}, "The multiplies that flash attention could do in the time of one score's softmax, for each PFLOP/s of the GPU's matmul rate.")
        .number(&Constants::windowTile, "window_tile", "Window overhang", {0, 1e6},
                "The keys beyond a sliding window that its kernel spends time on, since it works in whole tiles.")
        .share(&Constants::scanShare, "scan_share", "Scan rate", {0.001, 1}, "The rate of linear attention and of state spaces, over that of large multiplies.")
            .usedFor(use::transformer)
        .quantity(&Constants::scoreTraffic, "score_traffic", "Traffic a score", traffic, "Memory traffic of each attention score in one pass, without flash attention.")
        .quantity(&Constants::routingTraffic, "routing_traffic", "Routing traffic", traffic, "Memory traffic in one pass of each value that is sorted to an expert and back.")
            .usedFor(use::transformer + use::experts)
        .quantity(&Constants::castTraffic, "cast_traffic", "Cast traffic", traffic, "Memory traffic in one pass of each value that is cast to a narrow format.")
            .usedFor(use::fp8)
        .quantity(&Constants::lossTraffic, "loss_traffic", "Traffic a logit", traffic, "Memory traffic of each logit in the loss, forward and backward.")
        .quantity(&Constants::accumulateTraffic, "accumulate_traffic", "Accumulation", traffic, "Memory traffic of each weight in each micro-batch, to add up its gradient.")
        .quantity(&Constants::gatherTraffic, "gather_traffic", "ZeRO-3 copies", traffic, "Memory traffic of each weight in each micro-batch, to copy it in and out of ZeRO-3's buffers.")
        .quantity(&Constants::optimizerTraffic, "optimizer_traffic", "Optimizer traffic", traffic, "Memory traffic of each weight that a GPU updates.")
        .share(&Constants::graphShare, "graph_share", "Host work under graphs", {0, 1}, "The share of the host's work that is left under CUDA graphs.")
        .share(&Constants::tensorSkew, "tensor_skew", "TP skew", {0, 1},
               "Each call on the tensor axis waits for its slowest rank: this share of the kernels' time for each doubling of TP.")
        .share(&Constants::contextExposed, "context_exposed", "CP exposed", {0, 1}, "The share of the context axis's traffic that is not hidden behind attention.")
        .share(&Constants::expertLoadSpread, "expert_load_spread", "Spread of expert loads", {0, 10},
               "The standard deviation of an expert's tokens over their mean, if it gets half of all tokens. Rarer experts vary more.").usedFor(use::training + use::experts)
        .share(&Constants::dispatchShare, "dispatch_share", "DeepEP rate", {0.01, 2},
               "The rate of DeepEP's kernels inside a scale-up domain, over that of an alltoall. They use few of the GPU's cores.")
            .usedFor(use::training + use::experts)
        .share(&Constants::networkDispatchShare, "network_dispatch_share", "DeepEP network rate", {0.01, 2},
               "Their rate between domains, over that of an alltoall of the same bytes.").usedFor(use::training + use::experts)
        .share(&Constants::fusedRoutingShare, "fused_routing_share", "DeepEP routing", {0, 2},
               "The share of the routing traffic that is left under DeepEP, whose kernels sort the tokens as they send them.").usedFor(use::training + use::experts)
        .share(&Constants::expertCastShare, "expert_cast_share", "Experts' casts", {0, 2},
               "The share of the cast traffic that is left in the experts, whose casts are fused with routing and the activation.")
            .usedFor(use::training + use::experts + use::fp8)
        .share(&Constants::expertsExposed, "experts_exposed", "EP exposed", {0, 1},
               "The share of the experts' traffic that overlap does not hide, with the cores that it takes from compute.").usedFor(use::training + use::experts)
        .share(&Constants::slowestLink, "slowest_link", "Slowest link", {0, 10},
               "What each doubling of the nodes in a collective adds to its transfer, since it ends with its slowest link.")
        .number(&Constants::untunedKernels, "untuned_kernels", "Untuned kernels", {1, 10}, "Kernels take this many times as long if the stack is not tuned.")
        .number(&Constants::untunedRouting, "untuned_routing", "Untuned routing", {1, 10}, "The wait for routing is this many times as long if the stack is not tuned.")
            .usedFor(use::training + use::experts)
        .number(&Constants::bucketsPerLayer, "buckets_per_layer", "Buckets a layer", {0.001, 1000}, "Collective calls for one layer's gradients, short of ZeRO-3. Each pays the latency.")
        .number(&Constants::overlapPower, "overlap_power", "Overlap power", {1, 50},
                "Work W and the traffic F of sharded weights together take the p-th root of W^p + F^p. At 1 nothing overlaps.")
        .quantity(&Constants::runtimeMemory, "runtime_memory", "Runtime memory", {0, 1e12}, "Of each GPU, for the driver and the libraries.")
        .record(&Constants::memory, "memory", memoryConstantsType())
        .record(&Constants::range, "range", rangeConstantsType())
        .done();
    // clang-format on
    return type;
}

} // namespace scalewright
