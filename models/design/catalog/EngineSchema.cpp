#include "models/design/RecordTypes.h"
#include "models/design/catalog/Engine.h"
#include "models/design/catalog/EngineVersion.h"
#include "models/design/inputs/Use.h"
#include "models/schema/SchemaBuilder.h"

namespace scalewright {
namespace {

std::optional<EngineRelease> readRelease(std::string_view word) {
    const std::size_t colon = word.find(':');
    if (colon == std::string_view::npos) {
        return std::nullopt;
    }
    EngineRelease release{std::string(word.substr(0, colon)), std::string(word.substr(colon + 1))};
    return !versionNumbersOf(release.version).empty() && yearOfDate(release.month) ? std::optional(std::move(release))
                                                                                   : std::nullopt;
}

std::string releaseText(const EngineRelease& release) {
    return release.version + ":" + release.month;
}

} // namespace

// clang-format off
const RecordType& engineType() {
    using Engine = EngineProfile;
    static const RecordType type = Describe<Engine>("Inference engine")
        .count(&Engine::largestBatch, "largest_batch", "Largest batch", {1, 1 << 16}, "The most requests that a replica, or each group of its expert axis, works on at once.")
        .count(&Engine::chunkTokens, "chunk_tokens", "Tokens per step", {1, 1 << 17},
               "The most tokens in one step. A longer prompt is taken in chunks, between which the other requests get their tokens.")
        .share(&Engine::memoryShare, "memory_share", "Memory used", {0.05, 1}, "The share of a GPU's memory that holds the weights, the runtime and the KV cache.")
        .share(&Engine::matmulShare, "matmul_share", "Matmul rate", {0.01, 2}, "The rate of its large matrix multiplies, over the GPU's sustained rate in training.").fitted()
        .share(&Engine::weightReadShare, "weight_read_share", "Weight reads", {0.01, 1}, "The rate at which a step reads the weights, over the GPU's memory bandwidth.").fitted()
        .share(&Engine::cacheReadShare, "cache_read_share", "KV reads", {0.01, 1}, "The same for the KV cache.").fitted()
        .quantity(&Engine::layerOverhead, "layer_overhead", "Overhead per layer", {0, 1}, "The launches and small kernels of one layer in one step.").fitted()
        .quantity(&Engine::sequenceOverhead, "sequence_overhead", "Overhead per token", {0, 1}, "Sampling and bookkeeping for each token that is generated.").fitted()
        .quantity(&Engine::expertOverhead, "expert_overhead", "Overhead of experts", {0, 1}, "What routing and the experts' small kernels add to a layer in one step.").fitted()
        .quantity(&Engine::prefillLayerTime, "prefill_layer_time", "Launches in prefill", {0, 1},
               "The host's time to launch one layer of a step with a prompt in it, which no CUDA graph covers.").fitted()
        .quantity(&Engine::handoverOverhead, "handover_overhead", "Overhead of pools", {0, 100}, "What separate pools add to the time to first token, besides moving its KV cache.").fitted()
        .quantity(&Engine::draftOverhead, "draft_overhead", "Overhead per draft", {0, 1}, "What drafting one token adds to a step, besides its layer and the output layer.").fitted()
        .flag(&Engine::preempts, "preempts", "Preempts",
               "Whether a request starts once its prompt fits the cache, and the newest is evicted when that fills. If not, it waits for room for all its output.").more()
        .words(&Engine::releases, "releases", "Releases", readRelease, releaseText, "0.10:2025-07", "The month of each version, oldest first.").more()
        .share(&Engine::attentionFactor, "attention_factor", "Attention kernel", {0.01, 4}, "The rate of a prompt's attention, over that of training's tuned kernel.").fitted()
        .share(&Engine::latentAttentionFactor, "latent_attention_factor", "MLA kernel", {0.01, 10}, "The rate of latent attention in decoding, over that of a prompt's attention.").fitted()
        .number(&Engine::elementwiseFactor, "elementwise_factor", "Elementwise traffic", {0.01, 100},
                "The memory traffic of its norms, activations and casts, over that of a training step's forward pass.").fitted()
        .share(&Engine::collectiveLatencyShare, "collective_latency", "Collective latency", {0.01, 10},
               "The latency of its collectives inside a scale-up domain, over NCCL's. Engines have kernels of their own, and launch them from graphs.").fitted()
        .share(&Engine::collectiveTransferShare, "collective_transfer", "Collective transfer", {0.01, 10}, "The same for the part that grows with the size.").fitted()
        .quantity(&Engine::requestOverhead, "request_overhead", "Overhead per request", {0, 100}, "What the front end adds to the time to first token.").fitted()
        .quantity(&Engine::promptTokenOverhead, "prompt_token_overhead", "The same, per token", {0, 1}, "What each token of the prompt adds to that delay.").fitted()
        .number(&Engine::lagSteps, "lag_steps", "Scheduler lag", {0, 100}, "In a closed-loop benchmark: the decode steps that pass while a request is handed in and its answer starts.").fitted()
        .share(&Engine::bunchedShare, "bunched_share", "Bunching", {0, 1},
               "In a closed-loop benchmark: the share of a step's worth of other prompts that each prompt waits for, since clients that start together end together.").fitted()
        .share(&Engine::startShare, "start_share", "Start of a benchmark", {0, 0.5},
               "In a closed-loop benchmark: the share of all other clients' prompts that the mean prompt waits for, since they all start at once.").fitted()
        .number(&Engine::timeLow, "time_low", "Time, low", {0.01, 1}, "One run in ten takes less than this times the modelled time for the same work.").fitted()
        .number(&Engine::timeHigh, "time_high", "Time, high", {1, 100}, "One run in ten takes more than this times it.").fitted()
        .number(&Engine::betweenTokensLow, "between_tokens_low", "TPOT, low", {0.01, 1}, "One run in ten takes less than this times the modelled time per output token.").fitted()
        .number(&Engine::betweenTokensHigh, "between_tokens_high", "TPOT, high", {1, 100}, "One run in ten takes more than this times it.").fitted()
        .number(&Engine::firstTokenLow, "first_token_low", "TTFT, low", {0.01, 1}, "One run in ten takes less than this times the modelled time to first token.").fitted()
        .number(&Engine::firstTokenHigh, "first_token_high", "TTFT, high", {1, 100}, "One run in ten takes more than this times it.").fitted()
        .names(&Engine::aliases, "aliases", "Aliases", "In a table of runs, an engine whose name starts with one of these selects it.").more()
        .done();
    return type;
}

const RecordType& servingConstantsType() {
    using Constants = ServingConstants;
    static const RecordType type = Describe<Constants>("Serving simulation").usuallyUsedFor(use::service)
        .count(&Constants::seeds, "seeds", "Seeds", {2, 100}, "Independent simulations of a fleet. Their scatter gives the confidence intervals.")
        .count(&Constants::requests, "requests", "Requests a seed", {100, 1e6}, "The fewest requests that each simulation measures, after its warm-up.")
        .count(&Constants::largestCell, "largest_cell", "Replicas a router", {1, 4096},
               "A larger fleet is taken to be cells of this many replicas, each with a router and its share of the load.")
        .restAreFitted()
        .number(&Constants::overlapPower, "overlap_power", "Overlap power", {1, 50},
                "Reading the weights, W, and multiplying by them, F, together take the p-th root of W^p + F^p.")
        .quantity(&Constants::runtimeMemory, "runtime_memory", "Runtime memory", {0, 1e12},
                  "Of each GPU, for the driver, libraries, collective buffers and the tokens at work.").usedFor(use::languageService)
        .share(&Constants::fp4Share, "fp4_share", "FP4 rate", {0.01, 2}, "The speed-up of FP4 matrix multiplies on FP8's, over that of the peaks.")
        .number(&Constants::expertFactor, "expert_factor", "Expert kernels", {0.1, 100}, "The time to read the routed experts' weights, over that of as many dense ones.")
            .usedFor(use::languageService + use::transformer + use::experts)
        .share(&Constants::offlineOverheadShare, "offline_overhead_share", "Overhead offline", {0, 1},
               "The share of an engine's overhead per token that is left in an offline benchmark, which streams nothing to clients.")
        .usuallyUsedFor(use::languageService)
        .number(&Constants::openLagSteps, "open_lag_steps", "Scheduler lag", {0, 100}, "On a busy replica of a fleet, the steps that pass while a request is handed in and its answer starts.")
        .count(&Constants::pageTokens, "page_tokens", "Tokens a page", {1, 4096}, "Of the KV cache. A request's last page is half empty on average.")
        .number(&Constants::widenedFactor, "widened_factor", "Widened weights", {0.1, 100}, "The time to read 4-bit weights that are multiplied in BF16, over that of as many bytes.")
        .quantity(&Constants::latentOverhead, "latent_overhead", "Overhead of MLA", {0, 1}, "What latent attention's small kernels add to a layer in one step.")
        .number(&Constants::prefillPoolFactor, "prefill_pool_factor", "Prefill pools", {0.1, 10}, "The time of a prefill replica's arithmetic and traffic, over an aggregated one's. Its kernels and overlaps are chosen for prompts alone.")
        .number(&Constants::narrowAttentionGain, "narrow_attention_gain", "Attention in FP8", {0.1, 10}, "The rate of attention with a narrow KV cache, over that in BF16.")
        .number(&Constants::networkLatencyFactor, "network_latency_factor", "Latency across nodes", {0.1, 100}, "That of an all_reduce which leaves the scale-up domain, over NCCL's.")
        .number(&Constants::unevenness, "unevenness", "Uneven groups", {0, 10}, "The fullest group of the expert axis has this many square roots of the mean requests more than the mean.")
        .share(&Constants::gatheredShare, "gathered_share", "Gathered prompts", {0, 1}, "In a closed-loop benchmark: the share of the other groups that take in a prompt in the same step as one does.")
        .share(&Constants::acceptance, "acceptance_rate", "Typical acceptance", {0.01, 1}, "The chance that a drafted token is kept, if those before it were.")
        .number(&Constants::siteHigh, "site_high", "Other sites, high", {1, 100},
                "One deployment in ten takes more than this times the modelled time for a token. Most fitted runs are tuned, so an engine's own range is narrower.")
        .number(&Constants::siteFirstTokenHigh, "site_first_token_high", "Other sites, TTFT", {1, 100}, "The same for the time to first token in a closed-loop benchmark.")
        .number(&Constants::newestYear, "newest_year", "Newest software", {2000, 2100}, "The year, with its fraction, that the engines' constants describe. Later software is taken to be no faster.").calendarYear()
        .number(&Constants::hostAgeing, "host_ageing", "Ageing of the host", {0.1, 100}, "The factor on an engine's overhead per token for each year that it is older.")
        .usuallyUsedFor(use::languageService + use::experts)
        .number(&Constants::expertAgeing, "expert_ageing", "Ageing of experts", {0.1, 100}, "The same for the overheads of experts and of latent attention.")
        .share(&Constants::expertMatmulShare, "expert_matmul_share", "Experts' matmul rate", {0.01, 2}, "The rate of their grouped multiplies, over that of dense ones.")
        .number(&Constants::fp4ExpertGain, "fp4_expert_gain", "Experts in FP4", {0.1, 10}, "The factor on that share in FP4.")
        .quantity(&Constants::blockScaleOverhead, "block_scale_overhead", "Overhead of FP8", {0, 1}, "What scaling activations by blocks adds to a layer whose experts are in FP8.")
        .number(&Constants::expertHalfWidth, "expert_half_width", "Narrow experts", {0, 1e5}, "The width of an expert's shard on one GPU at which its multiplies reach half their rate.")
        .number(&Constants::distinctPower, "distinct_power", "Alike routing", {0.1, 1}, "The n tokens of a step touch as many experts as n to this power would at random.")
        .number(&Constants::expertSkew, "expert_skew", "Skew of experts", {0, 10}, "The standard deviation of the experts' loads over their mean.")
        .number(&Constants::expertLaunches, "expert_launches", "Launches of experts", {0.1, 100}, "The host's time to launch a layer with experts in prefill, over that of a dense one.")
        .quantity(&Constants::dispatchLatency, "dispatch_latency", "Dispatch latency", {0, 1}, "Of sending tokens to their experts, or of bringing them back, inside a scale-up domain.")
        .share(&Constants::dispatchShare, "dispatch_share", "Dispatch rate", {0.01, 2}, "The rate of the same, over that of the scale-up links.")
        .record(&Constants::fleet, "fleet", fleetConstantsType())
        .done();
    return type;
}
// clang-format on

} // namespace scalewright
