#include "models/evidence/Formats.h"
#include "models/evidence/ResultsReader.h"
#include "models/evidence/input/LogText.h"

namespace scalewright {
namespace {

class LoadgenReader : public ResultsReader {
public:
    void readLine(const Line& line) override {
        const std::string_view text = line.text;
        if (hasText(text, "MLPerf Results Summary") || (m_part != Part::Head && hasText(text, "SUT name :"))) {
            startResult();
        } else if (m_part != Part::Head && namesScenario(line)) {
            // A paste may have lost the lines above.
            if (startResult()) {
                m_untitled.push_back(m_results.size() - 1);
                readHead(line, m_results.back());
            }
        } else if (hasText(text, "ERROR") && hasText(text, "encountered. See") && !m_results.empty()) {
            const std::string_view before = trimmed(text.substr(0, text.find("ERROR")));
            m_results.back().errors = parseAmount(before.substr(before.find_last_not_of("0123456789") + 1));
        } else if (m_part == Part::Outside) {
            m_isDetailLog = m_isDetailLog || (hasText(text, ":::MLLOG") && hasText(text, "\"loadgen_version\""));
        } else if (hasText(text, "Additional Stats")) {
            m_part = Part::Statistics;
        } else if (hasText(text, "Test Parameters Used")) {
            m_part = Part::Outside;
        } else if (m_part == Part::Head && !hasText(text, "Min latency")) {
            readHead(line, m_results.back());
        } else if (hasText(text, "(ns)")) {
            m_part = Part::Statistics;
            readLatency(line, m_results.back());
        }
    }

    std::optional<Result<Reading>> finish() override {
        // Other logs name a scenario too, but give no verdict.
        for (const std::size_t index : m_untitled) {
            if (!m_results[index].isValid) {
                m_results[index].scenario.clear();
            }
        }
        std::erase_if(m_results, [](const ServingResult& result) { return result.scenario.empty(); });
        if (m_results.empty() && m_isDetailLog) {
            return fail("it is the detail log of LoadGen; give mlperf_log_summary.txt, which is beside it");
        }
        for (std::size_t i = 0; i < m_results.size(); ++i) {
            if (!m_results[i].isValid.value_or(false)) {
                warnings().add("result {} {}", i + 1, m_results[i].isValid ? "is INVALID" : "stops before its verdict");
            }
        }
        return m_results.empty() ? std::nullopt
                                 : std::optional(readingAs("mlperf-loadgen", resultsFrom(std::move(m_results))));
    }

private:
    enum class Part { Outside, Head, Statistics };

    static bool namesScenario(const Line& line) {
        if (!hasText(line.text, "Scenario :")) {
            return false;
        }
        const std::string name = folded(textAfter(line.text, "Scenario"));
        return name == "offline" || name == "server" || name == "singlestream" || name == "multistream";
    }

    bool startResult() {
        m_part = admitRun() ? Part::Head : Part::Outside;
        if (m_part == Part::Head) {
            m_results.emplace_back();
        }
        return m_part == Part::Head;
    }

    static void readHead(const Line& line, ServingResult& result) {
        const std::string_view text = line.text;
        if (hasText(text, "Scenario") && result.scenario.empty()) {
            result.scenario = excerpt(textAfter(text, "Scenario"));
            std::erase(result.scenario, ' '); // "Single Stream" before version 1.0
        } else if (hasText(text, "Result is")) {
            result.isValid = textAfter(text, "Result is").starts_with("VALID");
        } else if (hasText(text, "amples per second")) {
            keepFirst(result.requestsPerSecond, amountAfter(text, "per second"));
        } else if (hasText(text, "okens per second")) {
            keepFirst(result.outputTokensPerSecond,
                      amountAfter(text, hasText(text, "(inferred)") ? "(inferred)" : "per second"));
        }
    }

    static void readLatency(const Line& line, ServingResult& result) {
        const auto time = inUnitsOf(amountAfter(line.text, "(ns)"), nanosecond);
        const std::string label = folded(line.text);
        LatencySpread* spread = &result.wholeRequest;
        if (hasText(label, "firsttoken")) {
            spread = &result.firstToken;
        } else if (hasText(label, "outputtoken")) {
            spread = &result.perOutputToken;
        }
        const auto percentile = std::ranges::find(line.words, "percentile");
        if (hasText(label, "mean")) {
            keepFirst(spread->mean, time);
        } else if (time && percentile != line.words.end() && percentile != line.words.begin()) {
            if (const auto percent = parseAmount(percentile[-1]); percent && *percent <= 100) {
                spread->percentiles.emplace(*percent, *time);
            }
        }
    }

    std::vector<ServingResult> m_results;
    Part m_part = Part::Outside;
    /// The indices of the results that started at their scenario.
    std::vector<std::size_t> m_untitled;
    bool m_isDetailLog = false;
};

} // namespace

std::unique_ptr<Reader> makeLoadgenReader() {
    return std::make_unique<LoadgenReader>();
}

} // namespace scalewright
