#include "models/evidence/Formats.h"
#include "models/evidence/ResultsReader.h"
#include "models/evidence/input/LogText.h"
#include "models/evidence/jobs/Statistics.h"

#include <nlohmann/json.hpp>

#include <array>
#include <utility>

namespace scalewright {
namespace {

constexpr std::array<std::pair<std::string_view, LatencySpread ServingResult::*>, 6> vllmLatencies{{
    {"ttft", &ServingResult::firstToken},
    {"tpot", &ServingResult::perOutputToken},
    {"itl", &ServingResult::betweenTokens},
    {"e2el", &ServingResult::wholeRequest},
    {"e2e", &ServingResult::wholeRequest},
    {"e2e_latency", &ServingResult::wholeRequest},
}};

void addVllmLatency(ServingResult& result, std::string_view statistic, std::string_view metric,
                    std::optional<double> milliseconds) {
    for (const auto& [name, member] : vllmLatencies) {
        if (sameIgnoringCase(name, metric)) {
            addStatistic(result.*member, statistic, inUnitsOf(milliseconds, millisecond));
        }
    }
}

std::optional<double> perRequest(std::optional<double> total, std::optional<double> requests) {
    return total && requests > 0 ? std::optional(*total / *requests) : std::nullopt;
}

std::optional<double> requestsShortOf(std::optional<double> sent, std::optional<double> succeeded) {
    return sent && succeeded && *sent >= *succeeded ? std::optional(*sent - *succeeded) : std::nullopt;
}

/// The requests that a run was told to send, from its printed arguments. Some other datasets ignore the number.
std::optional<double> promptsAskedFor(std::string_view arguments) {
    const std::string_view dataset = textAfter(arguments, "dataset_name");
    const bool obeys =
        dataset.starts_with("random") || dataset.starts_with("sharegpt") || dataset.starts_with("sonnet");
    return obeys ? amountAfter(arguments, " num_prompts=") : std::nullopt;
}

/// A printed result that is being read.
struct VllmBlock {
    ServingResult result;
    std::optional<double> seconds;
    std::optional<double> inputTokens;
    std::optional<double> outputTokens;
};

/// Reads vLLM's serving benchmark, and SGLang's, which grew from it.
class VllmReader : public ResultsReader {
public:
    void readLine(const Line& line) override {
        const std::string_view text = line.text;
        if (hasText(text, "Successful requests:")) {
            endBlock();
            openBlock().result.requests = amountAfter(text, "Successful requests:");
        } else if (hasText(text, "concurrency:") && hasText(text, "Max")) {
            // It may stand before the count of requests or after it. Some versions of SGLang misspell "request".
            m_concurrency = amountAfter(text, "concurrency");
        } else if (hasText(text, "Serving Benchmark Result")) {
            m_isRecognised = true;
            endBlock();
        } else if (hasText(text, "Namespace(")) {
            endBlock();
            m_prompts = promptsAskedFor(text);
        } else if (line.words.back().ends_with("====================")) {
            endBlock();
        } else if (m_block && hasText(text, "(ms)")) {
            readLatency(line);
        } else if (hasText(text, ":")) {
            readTotal(text);
        }
    }

    void readJson(const Json& document) override {
        if (!document.is_array()) {
            readRecord(document);
            return;
        }
        for (const Json& record : document) {
            readRecord(record);
        }
    }

    std::optional<Result<Reading>> finish() override {
        const bool isCutShort = m_block && m_block->result.requestsPerSecond;
        endBlock();
        if (m_results.empty() && m_isRecognised) {
            return fail("the serving benchmark's result has no request throughput");
        }
        if (m_dropped > 0) {
            warnings().add("results that stop before their request throughput are skipped: {}", m_dropped);
        } else if (isCutShort) {
            warnings().add("the last result has no closing line, and may be cut short");
        }
        return m_results.empty() ? std::nullopt
                                 : std::optional(readingAs("serving-bench", resultsFrom(std::move(m_results))));
    }

private:
    VllmBlock& openBlock() { return m_block ? *m_block : m_block.emplace(); }

    /// Any of these opens a result, since a paste may have lost the lines above it.
    void readTotal(std::string_view text) {
        if (const auto failed = amountAfter(text, "Failed requests:")) {
            blockWithout(&ServingResult::failedRequests).result.failedRequests = failed;
        } else if (const auto rate = amountAfter(text, "Request throughput (req/s)")) {
            blockWithout(&ServingResult::requestsPerSecond).result.requestsPerSecond = rate;
        } else if (const auto seconds = amountAfter(text, "Benchmark duration (s)")) {
            blockWithout(&ServingResult::requestsPerSecond).seconds = seconds;
        } else if (m_block) {
            keepFirst(m_block->result.outputTokensPerSecond, amountAfter(text, "Output token throughput (tok/s)"));
            keepFirst(m_block->inputTokens, amountAfter(text, "Total input tokens"));
            keepFirst(m_block->outputTokens, amountAfter(text, "Total generated tokens"));
        }
    }

    /// A figure that comes twice starts the next result.
    VllmBlock& blockWithout(std::optional<double> ServingResult::* figure) {
        if (m_block && m_block->result.*figure) {
            endBlock();
        }
        return openBlock();
    }

    /// As in "P99 TTFT (ms):". A longer label, such as "P99 E2EL incl. Client Queue (ms):", is of another figure.
    void readLatency(const Line& line) {
        const auto unit = std::ranges::find_if(line.words, [](std::string_view word) { return hasText(word, "(ms)"); });
        Words label(line.words.begin(), unit);
        if (!label.empty() && label.back() == "Latency") {
            label = label.first(label.size() - 1);
        }
        if (label.size() >= 2) {
            const std::string_view statistic = label[label.size() - 2];
            addVllmLatency(m_block->result, statistic.substr(statistic.rfind(':') + 1), label.back(),
                           amountAfter(line.text, "(ms)"));
        }
    }

    void endBlock() {
        if (!m_block) {
            return;
        }
        VllmBlock block = *std::exchange(m_block, std::nullopt);
        ServingResult& result = block.result;
        result.concurrency = std::exchange(m_concurrency, std::nullopt);
        keepFirst(result.failedRequests, requestsShortOf(std::exchange(m_prompts, std::nullopt), result.requests));
        if (!result.requestsPerSecond) {
            m_dropped += result.requests ? 1 : 0;
            return;
        }
        std::optional<double> requests = result.requests;
        if (!requests && block.seconds) {
            requests = *block.seconds * *result.requestsPerSecond;
        }
        result.inputTokensPerRequest = perRequest(block.inputTokens, requests);
        result.outputTokensPerRequest = perRequest(block.outputTokens, requests);
        if (admitRun()) {
            m_results.push_back(std::move(result));
        }
    }

    void readRecord(const Json& record) {
        const auto amount = [&](std::string_view key) { return amountOf(memberOf(record, key)); };
        if (!amount("request_throughput") || !admitRun()) {
            return;
        }
        ServingResult result{.model = textOf(memberOf(record, "model_id")),
                             .requests = amount("completed"),
                             .concurrency = amount("max_concurrency"),
                             .requestsPerSecond = amount("request_throughput"),
                             .outputTokensPerSecond = amount("output_throughput")};
        // SGLang and older versions of vLLM count no failures, but list an error, often empty, for each request.
        const Json& errors = memberOf(record, "errors");
        const auto sent = errors.is_array() ? std::optional(real(std::ssize(errors))) : amount("num_prompts");
        result.failedRequests = amount("failed");
        keepFirst(result.failedRequests, requestsShortOf(sent, result.requests));
        result.inputTokensPerRequest = perRequest(amount("total_input_tokens"), result.requests);
        result.outputTokensPerRequest = perRequest(amount("total_output_tokens"), result.requests);
        for (const auto& item : record.items()) {
            // As in "p99_ttft_ms".
            if (std::string_view key = item.key(); key.ends_with("_ms")) {
                key.remove_suffix(3);
                addVllmLatency(result, key.substr(0, key.find('_')), textAfter(key, "_"), amountOf(item.value()));
            }
        }
        m_results.push_back(std::move(result));
    }

    std::vector<ServingResult> m_results;
    bool m_isRecognised = false;
    std::optional<VllmBlock> m_block;
    /// These two belong to the result that is being read, or else to the next one.
    std::optional<double> m_concurrency;
    std::optional<double> m_prompts;
    Count m_dropped = 0;
};

} // namespace

std::unique_ptr<Reader> makeVllmReader() {
    return std::make_unique<VllmReader>();
}

} // namespace scalewright
