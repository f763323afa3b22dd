#include "models/evidence/Formats.h"
#include "models/evidence/ResultsReader.h"
#include "models/evidence/input/LogText.h"
#include "models/evidence/input/Records.h"
#include "models/evidence/jobs/GenaiMetrics.h"

#include <nlohmann/json.hpp>

#include <set>
#include <utility>

namespace scalewright {
namespace {

constexpr std::size_t longestLabel = 200;

/// AIPerf's table of errors has a code, a type, a message and a count.
constexpr std::size_t errorColumns = 4;

/// The cells between the rules of a table that is drawn for a console. There are none if the line has no such rules.
std::vector<std::string> ruledCells(std::string_view line) {
    const std::string_view rule = hasText(line, "┃") ? "┃" : "│";
    std::vector<std::string> cells;
    for (std::size_t at = line.find(rule); at != std::string_view::npos;) {
        const std::size_t start = at + rule.size();
        at = line.find(rule, start);
        if (at != std::string_view::npos) {
            cells.emplace_back(trimmed(line.substr(start, at - start)));
        }
    }
    return cells;
}

/// Reads the exports and the console table of genai-perf, and of AIPerf, which succeeds it.
class GenaiPerfReader : public ResultsReader {
public:
    void readLine(const Line& line) override {
        if (std::vector<std::string> cells = ruledCells(line.text); cells.size() > 1) {
            readRuledRow(std::move(cells), line.number);
            return;
        }
        endRuledRow();
        if (!m_seen.empty()) {
            readFooter(line);
        }
        const std::string_view first = line.words[0].substr(line.words[0].starts_with('"') ? 1 : 0);
        if (sameIgnoringCase(first.substr(0, 6), "metric")) {
            m_delimiter = delimiterOf(line.text);
            m_headings = splitCells(line.text, m_delimiter);
        } else if (m_headings.size() > 1 && line.text.find(m_delimiter) != std::string_view::npos) {
            readRow(splitCells(line.text, m_delimiter), line.number);
        } else if (m_headings.empty() && (first == "Time" || first == "Request" || first == "Inter" ||
                                          first == "Input" || first == "Output")) {
            m_delimiter = delimiterOf(line.text);
            readRow(splitCells(line.text, m_delimiter), line.number);
        }
    }

    void readJson(const Json& document) override {
        // A run in which nothing succeeded has no throughput.
        if (!memberOf(document, "request_throughput").is_object() &&
            !memberOf(document, "error_request_count").is_object() &&
            !(document.contains("input_config") && document.contains("error_summary"))) {
            return;
        }
        for (const auto& metric : document.items()) {
            const std::string name = folded(metric.key());
            if (metric.value().is_object() && isGenaiMetric(name)) {
                for (const auto& statistic : metric.value().items()) {
                    add(name, folded(textOf(memberOf(metric.value(), "unit"))), statistic.key(),
                        amountOf(statistic.value()));
                }
            }
        }
        addGenaiCircumstances(m_open, document);
        endRun();
    }

    std::optional<Result<Reading>> finish() override {
        endRuledRow();
        takeListedErrors();
        endRun();
        return m_results.empty() ? std::nullopt
                                 : std::optional(readingAs("serving-bench", resultsFrom(std::move(m_results))));
    }

private:
    /// What the console prints under a table. The path of an export names the concurrency, which the table does not.
    void readFooter(const Line& line) {
        const std::string_view text = line.text;
        if (line.words[0] == "Request") {
            // For a model that generates no tokens, it stands under the table.
            keepFirst(m_open.requestsPerSecond, amountAfter(text, "Request throughput (per sec):"));
        } else if (hasText(text, "cancelled early")) {
            m_open.wasCancelled = true;
        } else if (hasText(text, "/profile_export_")) {
            keepFirst(m_open.concurrency, amountAfter(text, "-concurrency"));
        }
    }

    /// A long label runs on into the rows below it, which have no figures.
    void readRuledRow(std::vector<std::string> cells, Count lineNumber) {
        if (cells.front() == "Code" && cells.back() == "Count") {
            endRuledRow();
            m_isInErrorTable = true;
            return;
        }
        if (m_isInErrorTable && cells.size() == errorColumns && cells[0] != "Metric") {
            m_listedErrors += cellAmount(cells.back(), ',').value_or(0);
            return;
        }
        m_isInErrorTable = false;
        if (!m_ruledRow.empty() && cells[1].empty()) {
            m_ruledRow[0] = clipped(m_ruledRow[0] + " " + cells[0], longestLabel);
            return;
        }
        endRuledRow();
        if (cells[0] == "Statistic" || cells[0] == "Metric") {
            m_delimiter = ',';
            m_headings = std::move(cells);
        } else {
            m_ruledRow = std::move(cells);
            m_ruledLine = lineNumber;
        }
    }

    void endRuledRow() {
        if (!m_ruledRow.empty()) {
            readRow(std::exchange(m_ruledRow, {}), m_ruledLine);
        }
    }

    void readRow(const std::vector<std::string>& cells, Count lineNumber) {
        const std::string_view label = cells.empty() ? std::string_view() : cells[0];
        const std::string name = folded(label.substr(0, label.find('(')));
        if (!isGenaiMetric(name)) {
            return;
        }
        if (m_seen.contains(name)) {
            endRun();
        }
        m_seen.insert(name);
        takeListedErrors();
        if (m_headings.empty()) {
            readRowWithoutHeadings(name, cells, lineNumber);
            return;
        }
        if (cells.size() > m_headings.size()) {
            warnings().add("line {}: the row has more cells than headings, and is skipped", lineNumber);
            return;
        }
        for (std::size_t i = 1; i < cells.size(); ++i) {
            const auto amount = cellAmount(cells[i], m_delimiter);
            if (!amount && leadingAmount(cells[i])) {
                warnings().add("line {}: \"{}\" is not clearly one number, and is skipped; write it as 1234.5",
                               lineNumber, excerpt(cells[i]));
            }
            add(name, folded(textAfter(label, "(")), m_headings[i], amount);
        }
    }

    /// Every version has the mean first, but they differ in the order of the percentiles.
    void readRowWithoutHeadings(std::string_view name, const std::vector<std::string>& cells, Count lineNumber) {
        if (cells.size() > 2 && !std::exchange(m_hasLostHeadings, true)) {
            warnings().add("line {}: the table has lost its headings, so only its means are read", lineNumber);
        }
        if (cells.size() > 1) {
            add(name, folded(textAfter(cells[0], "(")), "avg", cellAmount(cells[1], m_delimiter));
        }
    }

    void add(std::string_view name, std::string_view unit, std::string_view statistic, std::optional<double> amount) {
        if (!addGenaiMetric(m_open, name, unit, statistic, amount)) {
            warnings().add("a latency has no unit of time, and is skipped");
        }
    }

    /// The table of errors stands above the metrics of its run.
    void takeListedErrors() {
        if (m_listedErrors > 0) {
            m_open.failedRequests = m_open.failedRequests.value_or(0) + std::exchange(m_listedErrors, 0);
        }
    }

    void endRun() {
        const bool hasFigures = m_open.requestsPerSecond || m_open.firstToken.mean;
        if (!hasFigures && m_open.failedRequests > 0) {
            keepFirst(m_open.requests, std::optional(0.0));
        }
        if ((hasFigures || m_open.failedRequests > 0) && admitRun()) {
            m_results.push_back(std::move(m_open));
        }
        m_open = {};
        m_seen.clear();
    }

    std::vector<ServingResult> m_results;
    std::vector<std::string> m_headings;
    char m_delimiter = ',';
    /// The last row of a console table, whose label may yet go on.
    std::vector<std::string> m_ruledRow;
    Count m_ruledLine = 0;
    ServingResult m_open;
    std::set<std::string> m_seen;
    double m_listedErrors = 0;
    bool m_isInErrorTable = false;
    bool m_hasLostHeadings = false;
};

} // namespace

std::unique_ptr<Reader> makeGenaiPerfReader() {
    return std::make_unique<GenaiPerfReader>();
}

} // namespace scalewright
