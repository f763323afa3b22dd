#include "models/evidence/Formats.h"
#include "models/evidence/ResultsReader.h"
#include "models/evidence/input/LogText.h"
#include "models/evidence/input/Records.h"

#include <cmath>
#include <utility>

namespace scalewright {
namespace {

/// The product of a grid such as "2x2x4".
std::optional<Count> gridRanks(std::string_view grid) {
    double ranks = 1;
    for (const std::string& side : splitCells(grid, 'x')) {
        ranks *= parseAmount(side).value_or(0);
    }
    return ranks > 0 && hasText(grid, "x") ? asCount(ranks) : std::nullopt;
}

/// Reads the report of the reference code, as key=value or YAML, and what NVIDIA's and AMD's builds print.
class HpcgReader : public ResultsReader {
public:
    void readLine(const Line& line) override {
        const std::string_view text = line.text;
        if (hasText(text, "GF")) {
            readRate(line);
        }
        if (hasText(text, "HPCG result is")) {
            readVerdict(line);
        } else if (hasText(text, "THIS IS NOT A VALID RUN") && !m_results.empty()) {
            // rocHPCG prints it last, when it ran without verification.
            warnings().add("line {}: HPCG calls its run not valid, since it was not verified", line.number);
            ComputeResult& last = m_results.back();
            last.skippedChecks = last.isValid != false;
            last.isValid = false;
        } else if (hasText(text, "*** INVALID RUN")) {
            warnings().add("line {}: HPCG calls its result invalid", line.number);
            m_open.isValid = false;
        } else if (hasText(text, "Distributed Processes")) {
            m_open.ranks = asCount(amountAfter(text, "Distributed Processes"));
            m_isRecognised = m_isRecognised || hasText(text, "Machine Summary");
        } else if (line.words.back() == "grid" && line.words.size() >= 3 && hasText(text, "process grid")) {
            m_open.ranks = gridRanks(line.words[line.words.size() - 3]);
        } else if (hasText(text, "Process domain")) {
            m_open.ranks = gridRanks(textAfter(text, "Process domain"));
        } else if (m_open.ranks) {
            keepFirst(m_open.equations, asCount(amountAfter(text, "Number of Equations")));
            keepFirst(m_open.time, inUnitsOf(amountAfter(text, "Benchmark Time Summary::Total"), Seconds(1)));
        }
    }

    std::optional<Result<Reading>> finish() override {
        if (!m_results.empty()) {
            return readingAs("hpcg", resultsFrom(std::move(m_results)));
        }
        if (m_isRecognised) {
            return fail("the HPCG output stops before its final rating");
        }
        return std::nullopt;
    }

private:
    void readRate(const Line& line) {
        const std::vector<std::string_view> words = withoutPrefix(line.words);
        if (hasText(line.text, "GFLOP/s Summary::Total with convergence and")) {
            m_open.rate = inUnitsOf(amountAfter(line.text, "phase overhead"), gigaflopPerSecond);
        } else if (words.size() < 3 || !words[1].starts_with('=')) {
            return;
        } else if (words[0] == "SpMV" || words[0] == "SymGS" || words[0] == "DDOT") {
            m_isRecognised = true;
        } else if ((m_isRecognised || m_open.ranks) && sameIgnoringCase(words[0], "final")) {
            m_open.rate = inUnitsOf(amountAfter(line.text, words[0]), gigaflopPerSecond);
            keep();
            m_awaitsReport = true;
        }
    }

    void readVerdict(const Line& line) {
        const std::string_view verdict = textAfter(line.text, "HPCG result is");
        if (verdict.starts_with("INVALID")) {
            warnings().add("line {}: HPCG calls its result invalid", line.number);
            m_open.isValid = false;
        } else if (const auto rating = amountAfter(verdict, "rating of")) {
            m_open.rate = *rating * gigaflopPerSecond;
            m_open.isValid = true;
        } else {
            return;
        }
        // A job script often prints the report after the output of the same run, which rounds the rating.
        if (std::exchange(m_awaitsReport, false) && !m_results.empty() && m_results.back().rate && m_open.rate &&
            std::abs(*m_results.back().rate / *m_open.rate - 1) < 0.01) {
            keepFirst(m_open.ranks, m_results.back().ranks);
            if (m_results.back().isValid == false) {
                m_open.isValid = false;
                m_open.skippedChecks = m_results.back().skippedChecks;
            }
            m_results.pop_back();
        }
        keep();
    }

    void keep() {
        if (admitRun()) {
            m_results.push_back(std::exchange(m_open, {}));
        }
    }

    std::vector<ComputeResult> m_results;
    ComputeResult m_open;
    bool m_isRecognised = false;
    /// Whether the last result came from a build's own output, and not from a report.
    bool m_awaitsReport = false;
};

} // namespace

std::unique_ptr<Reader> makeHpcgReader() {
    return std::make_unique<HpcgReader>();
}

} // namespace scalewright
