#include "models/core/QuantityText.h"
#include "models/design/RecordTypes.h"
#include "models/design/cluster/Cluster.h"
#include "models/design/inputs/Use.h"
#include "models/design/workload/Service.h"
#include "models/schema/SchemaBuilder.h"

#include <cmath>
#include <ranges>

namespace scalewright {
namespace {

constexpr Count mostTokens = 1 << 24;
constexpr Count mostItems = 1 << 16;
constexpr Bounds latencyBounds{1e-6, 1e6};
constexpr Bounds apiPriceBounds{1e-6, 1e9};
constexpr Bounds replicaAxisBounds{1, 1024};
constexpr Bounds stageBounds{1, 64};

std::vector<std::string_view> partsOf(std::string_view word) {
    std::vector<std::string_view> parts;
    for (const auto part : std::views::split(word, ':')) {
        parts.emplace_back(part.begin(), part.end());
    }
    return parts;
}

std::optional<Count> countUpTo(Count most, std::string_view part) {
    const double number = parseQuantity(part, Unit::None).value_or(0);
    return number >= 1 && number <= real(most) && number == std::floor(number)
               ? std::optional(static_cast<Count>(number))
               : std::nullopt;
}

std::string withoutSpaces(std::string text) {
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == ','; });
    return text;
}

std::optional<BatchTime> readBatchTime(std::string_view word) {
    const std::vector<std::string_view> parts = partsOf(word);
    if (parts.size() != 2 || parseQuantity(parts[1], Unit::None)) {
        return std::nullopt;
    }
    const auto items = countUpTo(mostItems, parts[0]);
    const double time = parseQuantity(parts[1], Unit::Time).value_or(0);
    return items && time >= latencyBounds.min && time <= latencyBounds.max
               ? std::optional(BatchTime{*items, Seconds(time)})
               : std::nullopt;
}

std::string batchTimeText(const BatchTime& batch) {
    return fmt::format("{}:{}", batch.items, withoutSpaces(exactText(batch.time.value, Unit::Time)));
}

std::optional<RecordedRequest> readRecordedRequest(std::string_view word) {
    const std::vector<std::string_view> parts = partsOf(word);
    const double at = parts.size() == 1 || parts.size() == 3 ? parseQuantity(parts[0], Unit::None).value_or(-1) : -1;
    if (at < 0 || at > 1e10) {
        return std::nullopt;
    }
    if (parts.size() == 1) {
        return RecordedRequest{Seconds(at)};
    }
    const auto prompt = countUpTo(mostTokens, parts[1]);
    const auto output = countUpTo(mostTokens, parts[2]);
    return prompt && output ? std::optional(RecordedRequest{Seconds(at), *prompt, *output}) : std::nullopt;
}

std::string recordedRequestText(const RecordedRequest& request) {
    return request.promptTokens == 0
               ? fmt::format("{}", request.at.value)
               : fmt::format("{}:{}:{}", request.at.value, request.promptTokens, request.outputTokens);
}

bool servesLanguage(const Service& service) {
    return service.isLanguage();
}

bool servesBatches(const Service& service) {
    return !service.isLanguage();
}

bool isBursty(const ServiceLoad& load) {
    return load.arrivals == Arrivals::Bursty;
}

bool isClosedLoop(const ServiceLoad& load) {
    return load.arrivals == Arrivals::ClosedLoop;
}

bool hasPrefillPool(const ServingPlan& plan) {
    return plan.isDisaggregated();
}

// clang-format off
RecordType describeLengths(std::string_view label, const char* longest) {
    return Describe<TokenLengths>(label)
        .count(&TokenLengths::mean, "mean", "Mean tokens", {1, real(mostTokens)}, "The simulated requests have this mean, whatever the longest is.").required()
        .number(&TokenLengths::variation, "variation", "Variation", {0, 10}, "The standard deviation over the mean. Lengths are log-normal; at 0 they are all alike.")
        .count(&TokenLengths::longest, "longest", longest, {1, real(mostTokens)}, "Longer ones are cut off here.").zeroMeans("the p99.9")
            .when([](const TokenLengths& lengths) { return lengths.variation > 0; }).more()
        .done();
}

RecordType describeLoad() {
    using Load = ServiceLoad;
    return Describe<Load>("Load at the peak")
        .choice(&Load::arrivals, "arrivals", "Arrivals",
                {{"poisson", "Poisson"}, {"bursty", "Bursty"}, {"even", "Evenly spaced"}, {"recorded", "Recorded"}, {"closed_loop", "Closed loop"}},
                "In a closed loop each client waits for its answer, which hides the queues that independent users would meet.")
        .number(&Load::requestsPerSecond, "requests_per_second", "Requests a second", {1e-4, 1e9}, "The mean in the busiest hour, bursts included.").required()
            .when([](const Load& load) { return !isClosedLoop(load); })
        .number(&Load::burstFactor, "burst_factor", "Burst factor", {1, 1000}, "The rate in a burst over that between bursts.").when(isBursty)
        .quantity(&Load::burstLength, "burst_length", "Burst length", {1e-3, 3600}, "How long one burst lasts.").when(isBursty)
        .quantity(&Load::burstPeriod, "burst_period", "A burst every", {1e-3, 3600}, "From the start of one burst to that of the next.").when(isBursty)
        .words(&Load::recorded, "recorded", "Request log", readRecordedRequest, recordedRequestText, "12.5, or 12.5:1024:200",
               "Each request's time in seconds, and perhaps its prompt's and its output's tokens, as in 12.5:1024:200. The record is "
               "played in a loop, at the speed that gives the requests a second.")
            .when([](const Load& load) { return load.arrivals == Arrivals::Recorded; })
        .count(&Load::clients, "clients", "Clients", {1, 1e6}, "Each has at most one request open.").required().when(isClosedLoop)
        .quantity(&Load::thinkTime, "think_time", "Think time", {0, 1e6}, "The mean of the exponential wait between a client's answer and its next request.").when(isClosedLoop)
        .done();
}

} // namespace

const RecordType& serviceType() {
    static const RecordType prompt = describeLengths("Prompts", "Longest prompt");
    static const RecordType output = describeLengths("Outputs", "Longest output");
    static const RecordType load = describeLoad();
    static const RecordType type = Describe<Service>("Service")
        .choice(&Service::kind, "kind", "Kind", {{"llm", "A language model"}, {"batched", "Batched, as measured"}},
                "A language model is timed from its shape. Any other service is timed from a latency for each batch size.").more()
        .words(&Service::batchTimes, "batch_times", "Batch times", readBatchTime, batchTimeText, "8:12ms",
               "One replica's measured time for each batch size, as in 1:4ms, 8:12ms. Sizes between them are interpolated.").when(servesBatches)
        .count(&Service::itemsPerRequest, "items_per_request", "Items a request", {1, real(mostItems)},
               "Those that come together and go to one replica, such as a frame from each of several cameras.").when(servesBatches)
        .count(&Service::fanOut, "fan_out", "Fan-out", {1, 256}, "Each request makes this many calls at once, and waits for the slowest.").when(servesBatches)
        .number(&Service::timeVariation, "time_variation", "Time variation", {0, 3},
                "A batch's standard deviation over its mean time. Times follow a gamma distribution: at 1 they are exponential.").when(servesBatches).more()
        .share(&Service::percentile, "percentile", "Percentile", {0.5, 0.999}, "The share of requests that must meet each target.")
        .quantity(&Service::firstToken, "first_token", "TTFT within", latencyBounds, "Time to first token: from a request's arrival until its answer starts.")
            .zeroMeans("no target").when(servesLanguage)
        .quantity(&Service::betweenTokens, "between_tokens", "TPOT within", latencyBounds, "Time per output token: a request's mean time for each token after the first.")
            .zeroMeans("no target").when(servesLanguage)
        .quantity(&Service::wholeRequest, "whole_request", "Answer within", latencyBounds, "From a request's arrival until the end of its answer.").zeroMeans("no target")
        .share(&Service::prefixHitRate, "prefix_hit_rate", "Prefix hit rate", {0, 0.99}, "The share of each prompt that is found in the cache, and is not worked out again.")
            .when(servesLanguage).more()
        .count(&Service::nodesDown, "nodes_down", "Nodes down", {0, 1000}, "The targets must hold at the peak with this many nodes out of service.")
        .share(&Service::quality, "quality", "Quality target", {0.5, 1}, "At acceptance: the share of the unquantised model's score that the service must keep.").more()
        .quantity(&Service::apiInputPrice, "api_input_price", "API price, input", apiPriceBounds, "What an API charges for a million prompt tokens of this model.")
            .zeroMeans("none").when(servesLanguage)
        .quantity(&Service::apiOutputPrice, "api_output_price", "API price, output", apiPriceBounds, "What it charges for a million output tokens. Each fleet is compared with the API.")
            .zeroMeans("none").when(servesLanguage)
        .record(&Service::load, "load", load)
        .record(&Service::prompt, "prompt", prompt, servesLanguage)
        .record(&Service::output, "output", output, servesLanguage)
        .record(&Service::model, "model", transformerType(), servesLanguage)
        .done();
    return type;
}

const RecordType& servingPlanType() {
    using Plan = ServingPlan;
    static const RecordType type = Describe<Plan>("Fleet").usuallyUsedFor(use::languageService)
        .choice(&Plan::pooling, "pools", "Pools", {{"best", "The best"}, {"aggregated", "Aggregated"}, {"disaggregated", "Prefill and decode"}},
                "An aggregated replica does both prefill and decode. With a number of replicas set, the best is taken to be aggregated.")
        .count(&Plan::replicas, "replicas", "Replicas", {1, real(maxGpus)}, "Copies of the model that generate tokens, with those that cover for a node that is down.")
            .zeroMeans("the fewest")
            .usedFor(use::service)
        .count(&Plan::tensor, "tensor", "Tensor (TP)", replicaAxisBounds, "GPUs that split each matrix. For a batched service: the GPUs that its times were measured on.")
            .zeroMeans("the best")
            .usedFor(use::service)
        .reference(&Plan::engine, "engine", "Engine", [](const Plan&) { return std::string_view("catalog.engines"); },
                   "The software that serves a language model.").zeroMeans("generic")
        .choice(&Plan::weights, "weights", "Weights", formatChoices(NumberFormat::Int4),
                "Of the layers' matrices. A GPU that lacks the format holds the weights in it, and multiplies in BF16.")
        .choice(&Plan::cache, "kv_cache", "KV cache", formatChoices(NumberFormat::Fp4), "Of the keys and values that are kept for each request.")
        .choice(&Plan::dispatch, "routing", "Routing",
                {{"least_loaded", "To the least loaded"}, {"round_robin", "Round robin"}, {"random", "At random"}, {"shared_queue", "From a shared queue"}},
                "The least loaded replica has the fewest open requests. A shared queue holds each request until a replica can start it.").more()
            .usedFor(use::service)
        .count(&Plan::expert, "expert", "Expert (EP)", replicaAxisBounds, "Groups of TP GPUs that split the experts. Attention is data-parallel: each group has its own requests and KV cache.")
            .zeroMeans("the best").more()
            .usedFor(use::languageService + use::experts)
        .count(&Plan::pipeline, "pipeline", "Pipeline (PP)", stageBounds, "Stages that split the layers.").zeroMeans("the best").more()
        .count(&Plan::prefillReplicas, "prefill_replicas", "Prefill replicas", {1, real(maxGpus)}, "With those that cover for a node that is down.")
            .zeroMeans("the fewest").when(hasPrefillPool).more()
        .count(&Plan::prefillTensor, "prefill_tensor", "Prefill TP", replicaAxisBounds, "The tensor axis of a prefill replica.").zeroMeans("the best").when(hasPrefillPool).more()
        .count(&Plan::prefillExpert, "prefill_expert", "Prefill EP", replicaAxisBounds, "Its expert axis.").zeroMeans("the best").when(hasPrefillPool).more()
            .usedFor(use::languageService + use::experts)
        .count(&Plan::prefillPipeline, "prefill_pipeline", "Prefill PP", stageBounds, "Its pipeline stages.").zeroMeans("the best").when(hasPrefillPool).more()
        .reference(&Plan::prefillNode, "prefill_node", "Prefill node", [](const Plan&) { return std::string_view("catalog.nodes"); },
                   "Another node type for the prefill pool. It gets a network of its own, and is billed with the option.")
            .zeroMeans("as drawn").when(hasPrefillPool).more()
        .count(&Plan::redundantExperts, "redundant_experts", "Redundant experts", {1, 1 << 16}, "Further copies of each layer's busiest experts, which even out the load of the expert axis.")
            .zeroMeans("the fewest").more()
            .usedFor(use::languageService + use::experts)
        .flag(&Plan::keepsExpertsWhole, "whole_experts", "Whole experts", "Whether the GPUs of the tensor axis hold different experts, instead of a shard of each.").more()
            .usedFor(use::languageService + use::experts)
        .count(&Plan::draftTokens, "draft_tokens", "Drafted tokens", {1, 16}, "Speculative decoding: the tokens that a draft layer, such as MTP or EAGLE, proposes in each step.")
            .zeroMeans("none").more()
        .share(&Plan::acceptance, "acceptance_rate", "Acceptance rate", {0.01, 1}, "The chance that a drafted token is kept, if those before it were.")
            .zeroMeans("typical").when([](const Plan& plan) { return plan.draftTokens > 0; }).more()
        .text(&Plan::engineVersion, "engine_version", "Engine version", "A version such as 0.10, or a date such as 2025-07. Older software is slower. Leave it empty for the newest.").more()
        .quantity(&Plan::checkpointSize, "checkpoint_size", "Checkpoint size", {1e6, 1e15}, "The size of the weights as they are served, if you know it.").zeroMeans("as modelled").more()
        .count(&Plan::largestBatch, "largest_batch", "Largest batch", {1, real(mostItems)}, "The most requests that a replica works on at once.").zeroMeans("the engine's").more()
            .usedFor(use::service)
        .count(&Plan::chunkTokens, "chunk_tokens", "Tokens per step", {1, 1 << 17}, "In each group of the expert axis. Fewer shorten the pauses that a long prompt brings on other requests, and lengthen its own wait.")
            .zeroMeans("the engine's").more()
        .done();
    return type;
}
// clang-format on

} // namespace scalewright
