#include "models/evidence/Formats.h"
#include "models/evidence/ResultsReader.h"
#include "models/evidence/input/LogText.h"

#include <cmath>

namespace scalewright {
namespace {

/// W for wall time, R or C for the order of the process grid, and then the algorithm's settings.
bool isHplVariant(std::string_view word) {
    return word.size() >= 3 && word[0] == 'W' && (word[1] == 'R' || word[1] == 'C') &&
           std::ranges::any_of(word, isDigit);
}

/// A rate that has lost its exponent is wrong by orders of magnitude. One without an exponent is believed if it is near
/// the 2/3 N^3 operations of the factorisation, divided by the time.
bool isWholeRate(std::string_view gflops, double equations, double seconds) {
    if (const std::size_t exponent = gflops.find_first_of("eE"); exponent != std::string_view::npos) {
        return exponent + 4 == gflops.size();
    }
    const double work = parseAmount(gflops).value_or(0) * gigaflopPerSecond.value * seconds;
    return std::abs(work / (2 * std::pow(equations, 3) / 3) - 1) < 0.1;
}

class HplReader : public ResultsReader {
public:
    void readLine(const Line& line) override {
        if (hasText(line.text, "WR") || hasText(line.text, "WC")) {
            readRow(withoutPrefix(line.words), line.number);
        } else if (hasText(line.text, "T/V") && hasWord(line.words, "NB")) {
            m_sawHeadings = true;
        } else if (!m_results.empty() && hasText(line.text, "||Ax-b||")) {
            readResidual(line);
        } else if (!m_results.empty() && hasText(line.text, "completed and failed residual")) {
            readFailures(line);
        }
    }

    std::optional<Result<Reading>> finish() override {
        if (!m_results.empty()) {
            return readingAs("hpl", resultsFrom(std::move(m_results)));
        }
        if (m_sawHeadings) {
            return fail("the HPL table has no whole result row");
        }
        return std::nullopt;
    }

private:
    void readRow(Words words, Count lineNumber) {
        if (words.size() < 2 || !isHplVariant(words[0]) || !parseCount(words[1])) {
            return;
        }
        const auto amountAt = [&](std::size_t at) { return at < words.size() ? parseAmount(words[at]) : std::nullopt; };
        const auto ranks = asCount(amountAt(3).value_or(0) * amountAt(4).value_or(0));
        if (ranks.value_or(0) == 0 || !amountAt(5) || !amountAt(6) ||
            !isWholeRate(words[6], *amountAt(1), *amountAt(5))) {
            warnings().add("line {}: the result row is cut off or damaged, and is skipped", lineNumber);
            m_awaitsResidual = false;
            return;
        }
        m_awaitsResidual = admitRun();
        if (m_awaitsResidual) {
            m_results.push_back({inUnitsOf(amountAt(6), gigaflopPerSecond), ranks, Seconds(*amountAt(5)),
                                 parseCount(words[1]), parseCount(words[2])});
        }
    }

    /// HPL 1 prints three residuals for each result.
    void readResidual(const Line& line) {
        const bool hasPassed = hasText(line.text, "PASSED");
        if (m_awaitsResidual && (hasPassed || hasText(line.text, "FAILED"))) {
            std::optional<bool>& isValid = m_results.back().isValid;
            isValid = isValid.value_or(true) && hasPassed;
            if (!hasPassed) {
                warnings().add("line {}: the residual check failed", line.number);
            }
        }
    }

    /// The closing count of failures stands in for a residual line that a paste has lost.
    void readFailures(const Line& line) {
        const std::vector<std::string_view> words = withoutPrefix(line.words);
        if (m_awaitsResidual && !m_results.back().isValid && !words.empty() && parseCount(words[0]) > 0) {
            m_results.back().isValid = false;
            warnings().add("line {}: the residual check failed", line.number);
        }
    }

    std::vector<ComputeResult> m_results;
    bool m_sawHeadings = false;
    bool m_awaitsResidual = false;
};

} // namespace

std::unique_ptr<Reader> makeHplReader() {
    return std::make_unique<HplReader>();
}

} // namespace scalewright
