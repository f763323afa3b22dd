#include "models/evidence/benchmarks/NvbandwidthText.h"

#include "models/evidence/input/LogText.h"

#include <fmt/ranges.h>

#include <cmath>
#include <utility>

namespace scalewright {
namespace {

bool isMatrixCell(std::string_view word) {
    return word == "N/A" || (hasText(word, ".") && parseAmount(word));
}

/// How many columns a line such as "0 1 2 3" heads, or 0 if it is another kind of line.
std::size_t columnsHeadedBy(Words words) {
    const auto last = parseCount(words.back());
    if (!last || *last >= std::ssize(words)) {
        return 0;
    }
    for (Count back = 0; back <= *last; ++back) {
        if (parseCount(words[words.size() - 1 - back]) != *last - back) {
            return 0;
        }
    }
    return *last + 1;
}

/// The test's name if the matrix's description identifies it, or else the description itself.
std::string nameFromDescription(const PrintedMatrix& matrix, std::string_view running) {
    const std::string_view description = matrix.description;
    for (const std::string_view part : {"Read1", "Read2", "Write1", "Write2", "Total"}) {
        if (hasText(description, part) && hasBidirectionalParts(running)) {
            return fmt::format("{}_{}", running, lowered(part));
        }
    }
    if (!running.empty()) {
        return std::string(running);
    }
    // all_to_one and one_to_all have the same descriptions, but only one row.
    const bool isOfPairs = matrix.cells.back().row > 0;
    if (isOfPairs && hasText(description, "CE GPU(row) -> GPU(column)")) {
        return "device_to_device_memcpy_read_ce";
    }
    if (isOfPairs && hasText(description, "CE GPU(row) <- GPU(column)")) {
        return "device_to_device_memcpy_write_ce";
    }
    return matrix.description;
}

} // namespace

void NvbandwidthText::readLine(const Line& line) {
    const Words words = line.words;
    const std::size_t count = words.size();
    if (count >= 2 && words[count - 2].ends_with("Running") && words.back().ends_with('.')) {
        startTest(words.back().substr(0, words.back().size() - 1));
    } else if (count >= 3 && words[count - 3].ends_with("SUM") && isNvbandwidthTest(words[count - 2])) {
        readSum(words[count - 2], parseAmount(words.back()));
    } else if (hasText(line.text, "nvbandwidth Version")) {
        startProcess();
    } else if (hasText(line.text, "PERF nvbandwidth/")) {
        readPerf(line);
    } else if (hasText(line.text, "nvbandwidth test FAILED") ||
               (!m_running.empty() && hasText(line.text, "[CUDA_ERROR_"))) {
        m_isRecognised = true;
        m_runs.markFailed();
    } else {
        if (m_expectsHost) {
            readHost(line);
        }
        readMatrixLine(line);
    }
}

std::vector<NodeLinkRun> NvbandwidthText::finish() {
    endTest();
    return m_runs.take();
}

void NvbandwidthText::startProcess() {
    endTest();
    m_runs.restart();
    m_processHosts.clear();
    m_perfTest.clear();
    m_loneWord.clear();
    m_expectsHost = true;
}

/// One process prints its host above "Device 0:". Several print "Process 0 (host): device 0:".
void NvbandwidthText::readHost(const Line& line) {
    constexpr std::size_t mostHosts = 4096;
    const std::vector<std::string_view> words = withoutPrefix(line.words);
    if (words.size() >= 2 && words[0] == "Device" && words[1] == "0:") {
        m_runs.setHosts(std::exchange(m_loneWord, {}));
    } else if (words.size() >= 4 && words[0] == "Process" && words[2].starts_with('(') && words[2].ends_with("):")) {
        if (m_processHosts.size() < mostHosts &&
            m_processHosts.insert(excerpt(words[2].substr(1, words[2].size() - 3))).second) {
            m_runs.setHosts(fmt::format("{}", fmt::join(m_processHosts, " ")));
        }
    } else if (!words.empty()) {
        // What is left of "Driver Version: 570.86" or of "..." is no host.
        const bool isName = words.size() == 1 && std::ranges::any_of(words[0], isLetter);
        m_loneWord = isName ? excerpt(words[0]) : "";
    }
}

void NvbandwidthText::startTest(std::string_view name) {
    if (isNvbandwidthTest(name)) {
        endTest();
        m_running = excerpt(name);
        m_isRecognised = true;
        m_hasMatrix = m_expectsHost = false;
    }
}

void NvbandwidthText::endTest() {
    keepWithoutSum();
    if (!m_running.empty() && !m_hasMatrix) {
        m_warnings.add("{} stops before its SUM line", m_running);
        m_open = {m_running};
        keep();
    }
    m_running.clear();
}

void NvbandwidthText::readSum(std::string_view name, std::optional<double> sum) {
    // Each cell is rounded to two decimals.
    const bool addsUp = sum && std::abs(m_open.sumOfCells() - *sum) <= 0.01 * real(std::ssize(m_open.cells) + 1);
    if (m_running.empty() || !name.starts_with(m_running)) {
        // Lines are missing, so the cells above are this test's only if they add up, or if no other can claim them.
        const bool isUnclaimed = (m_running.empty() || m_hasMatrix) && !m_open.description.empty();
        PrintedMatrix own =
            m_open.name.empty() && (addsUp || isUnclaimed) ? std::exchange(m_open, {}) : PrintedMatrix();
        endTest();
        m_open = std::move(own);
    }
    m_open.name = excerpt(name);
    m_open.sum = sum;
    keep();
}

/// As in "&&&& PERF nvbandwidth/TEST/GPU0/GPU1 393.1 +GB/s". A test's matrices follow each other under one name.
void NvbandwidthText::readPerf(const Line& line) {
    const std::string_view entry = textAfter(line.text, "PERF nvbandwidth/");
    const std::string test = excerpt(entry.substr(0, entry.find('/')));
    const std::string_view fromRow = textAfter(entry, "/GPU");
    const std::string_view fromColumn = textAfter(fromRow, "/GPU");
    const auto row = asCount(leadingAmount(fromRow));
    const auto column = asCount(leadingAmount(fromColumn));
    const auto amount = amountAfter(fromColumn, " ");
    m_isRecognised = true;
    if (!row || !column || !amount || !(hasText(fromColumn, "GB/s") || hasText(test, "latency"))) {
        m_warnings.add("line {}: the PERF line is cut off or damaged, and is skipped", line.number);
        return;
    }
    const bool goesOn = test == m_perfTest && !m_open.cells.empty() &&
                        std::pair(m_open.cells.back().row, m_open.cells.back().column) < std::pair(*row, *column);
    if (!goesOn) {
        endTest();
        m_perfPlace = test == m_perfTest ? (m_perfPlace + 1) % bidirectionalParts : 0;
        m_perfTest = test;
        m_open = {hasBidirectionalParts(test) ? bidirectionalPartName(test, m_perfPlace) : test};
    }
    if (m_admitCell()) {
        m_open.cells.push_back({*row, *column, *amount});
    }
}

void NvbandwidthText::readMatrixLine(const Line& line) {
    const std::string_view last = line.words.back();
    const bool isExpected = !m_running.empty() || !m_open.description.empty();
    if (((last == "(GB/s)" || last == "(ns)") && (!m_running.empty() || hasText(line.text, "GPU(column)"))) ||
        (last == "BW" && hasText(line.text, "Bisect"))) {
        keepWithoutSum();
        m_open.description = excerpt(fmt::format("{}", fmt::join(withoutPrefix(line.words), " ")));
    } else if (const std::size_t columns = columnsHeadedBy(line.words); columns > (isExpected ? 0U : 1U)) {
        if (!m_open.cells.empty()) {
            keepWithoutSum();
        }
        m_columns = columns;
    } else if ((isExpected || m_columns > 0) && m_open.name.empty()) {
        readRow(withoutPrefix(line.words), line.number);
    }
}

/// A row of the bisection test is labelled by its pair, as in "0->4".
void NvbandwidthText::readRow(Words words, Count lineNumber) {
    const auto row = words.empty() ? std::nullopt : parseCount(words[0].substr(0, words[0].find("->")));
    if (!row) {
        return;
    }
    const Words cells = words.subspan(1);
    if (m_columns == 0 && std::ranges::all_of(cells, isMatrixCell)) {
        m_columns = cells.size();
    }
    if (cells.empty() || cells.size() != m_columns) {
        if (!m_running.empty() || !m_open.description.empty()) {
            m_warnings.add("line {}: the row does not fit its matrix, and is skipped", lineNumber);
        }
        return;
    }
    for (Count column = 0; column < std::ssize(cells); ++column) {
        if (const auto amount = parseAmount(cells[column]); amount && m_admitCell()) {
            m_open.cells.push_back({*row, column, *amount});
        }
    }
}

void NvbandwidthText::keepWithoutSum() {
    // A test that has given its matrix has no more, unless it is bidirectional.
    const bool isOfRunning = !m_running.empty() && (!m_hasMatrix || hasBidirectionalParts(m_running));
    if (!m_open.name.empty() && !m_open.cells.empty()) {
        m_open.sum = m_open.sumOfCells();
        keep();
    } else if (!m_open.cells.empty() && (isOfRunning || !m_open.description.empty())) {
        m_open.name = nameFromDescription(m_open, isOfRunning ? std::string_view(m_running) : std::string_view());
        m_warnings.add("{} stops before its SUM line", m_open.name);
        keep();
    }
    m_open = {};
    m_columns = 0;
}

void NvbandwidthText::keep() {
    if (m_admitMatrix()) {
        m_runs.add(m_open);
    }
    m_open = {};
    m_columns = 0;
    m_hasMatrix = true;
    m_expectsHost = false;
}

} // namespace scalewright
