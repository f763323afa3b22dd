#include "models/evidence/Formats.h"
#include "models/evidence/input/Fields.h"
#include "models/evidence/nccl/MergedJobs.h"
#include "models/evidence/nccl/Names.h"
#include "models/evidence/nccl/SettingsInLog.h"

#include <algorithm>

namespace scalewright {
namespace nccl {
namespace {

bool marksElision(const Line& line) {
    // nccl-tests cuts the device text of a process in mid-word. That hides no other process.
    if (hasWord(line.words, "Rank") && line.words.back() != "...") {
        return false;
    }
    constexpr std::size_t mostWords = 12;
    const auto isMark = [](std::string_view word) {
        const std::string name = folded(word);
        return hasText(word, "...") || hasText(word, "…") || hasText(word, "⋮") || name == "snip" ||
               name == "truncated" || name == "omitted";
    };
    return line.words.size() <= mostWords && !hasText(line.text, "NCCL") && std::ranges::any_of(line.words, isMark);
}

/// Finds the tests in a log. Lines are known by their words and not by how they start, so any prefix may precede them.
class LogReader : public Reader {
public:
    void readLine(const Line& line) override {
        if (readRow(line)) {
            return;
        }
        readSettings(line);
        // Nearly all lines of a large log are of this kind. Only the text of a row can precede one on its line.
        if (hasText(line.text, "NCCL INFO ")) {
            return;
        }
        // A row that is cut before its type is only numbers.
        if (m_test.stage == TestStage::Rows && line.words.size() <= 2 &&
            std::ranges::all_of(line.words, [](std::string_view word) { return parseCount(word).has_value(); })) {
            endRow();
            m_test.lastRowIsCut = true;
        }
        constexpr std::size_t fewestWordsOfAPart = 4;
        if (line.words.size() < fewestWordsOfAPart ||
            !(readHeadings(line) || readDevice(line) || readParameters(line) || readBanner(line) || readFooter(line))) {
            readRemark(line);
        }
    }

    std::optional<Result<Reading>> finish() override {
        endTest();
        m_jobs.release(m_runs);
        return m_isRecognised ? std::optional(m_runs.finish()) : std::nullopt;
    }

private:
    /// NCCL reports a variable when it first reads it, which may be while the test runs.
    void readSettings(const Line& line) {
        const bool isRunning = m_test.stage != TestStage::Nothing && m_test.stage != TestStage::Footer &&
                               m_test.failure.empty() && !m_sawOtherText;
        if (isRunning && hasText(line.text, "NCCL INFO NCCL_")) {
            m_test.context.settings.assign(reportedAssignment(line));
        } else {
            m_settings.readLine(line);
        }
    }

    bool readRow(const Line& line) {
        const bool isInTable = m_test.stage == TestStage::Headings || m_test.stage == TestStage::Rows;
        if (auto row = TableRow::startingOn(line, isInTable ? m_test.layout : std::nullopt)) {
            endRow();
            m_row = std::move(row);
        } else if (m_row) {
            m_row->continueWith(line.words);
        }
        if (!m_row || !m_row->isComplete()) {
            return false;
        }
        endRow();
        return true;
    }

    void endRow() {
        if (!m_row) {
            return;
        }
        const TableRow row = *std::exchange(m_row, std::nullopt);
        if (!row.hasTiming()) {
            if (m_test.stage >= TestStage::Headings) {
                m_runs.warnings().add("line {}: a row is cut off or damaged, and was left out", row.lineNumber());
                m_test.lastRowIsCut = true;
            }
            return;
        }
        const SweepKind& kind = row.row().kind;
        if (m_test.stage == TestStage::Nothing && !row.isComplete() && kind.redop.empty() && !kind.root) {
            return; // too little to tell from another program's table
        }
        const bool followsOtherText = std::exchange(m_test.isInterrupted, false);
        if (m_test.stage != TestStage::Rows || (followsOtherText && startsNewSweep(row.row(), m_test.sweeps))) {
            enter(TestStage::Rows, row.lineNumber());
        }
        const bool followsFullRow = !m_test.sweeps.empty() && m_test.sweeps.back().rows.front().inPlace;
        m_test.lastRowIsCut = !row.isComplete() && (m_test.layout || followsFullRow);
        if (m_test.lastRowIsCut) {
            m_runs.warnings().add("line {}: a row is cut off or damaged, and has no in-place timing", row.lineNumber());
        }
        m_isRecognised = true;
        if (m_runs.admitsRow()) {
            addToSweeps(row.row(), m_test.sweeps);
        }
    }

    bool readHeadings(const Line& line) {
        auto layout = parseHeadings(line.words);
        if (!layout) {
            return false;
        }
        endRow();
        if (m_test.stage != TestStage::Headings || !m_test.failure.empty()) {
            enter(TestStage::Headings, line.number);
        }
        layout->isInPlaceOnly = std::exchange(m_titleIsInPlaceOnly, false) && !layout->hasBothPlacements;
        if (layout->hasHostTime) {
            m_runs.warnOfHostTime();
        }
        m_test.layout = layout;
        ++m_test.openingLines[2];
        m_isRecognised = true;
        return true;
    }

    bool readDevice(const Line& line) {
        auto device = parseDevice(line.words);
        if (!device) {
            return false;
        }
        endRow();
        // In 2017 each process printed its own devices, which could arrive after the header.
        const bool isInList = m_test.stage == TestStage::Devices || m_test.stage == TestStage::Headings;
        if (!isInList || (m_test.stage == TestStage::Headings && m_test.devices.has(device->rank))) {
            enter(TestStage::Devices, line.number);
        }
        m_test.devices.add(*device);
        return true;
    }

    bool readParameters(const Line& line) {
        const auto numberAfter = [&](std::string_view label) { return parseAmount(wordAfter(line.words, label)); };
        if (!hasWord(line.words, "minBytes") || !numberAfter("nGpus")) {
            return false;
        }
        endRow();
        enter(TestStage::Parameters, line.number);
        ++m_test.openingLines[1];
        m_test.devices.setRanksPerProcess(numberAfter("nThread").value_or(1) * *numberAfter("nGpus"));
        const std::string_view step = wordAfter(line.words, "step:");
        if (const auto amount = parseAmount(step.substr(0, step.find('(')))) {
            (hasText(step, "factor") ? m_test.stepFactor : m_test.stepBytes) = *amount;
            m_test.maxBytes = numberAfter("maxBytes");
        }
        m_isRecognised = true;
        return true;
    }

    bool readBanner(const Line& line) {
        if (!hasText(line.text, "Collective test ")) {
            return false;
        }
        endRow();
        if (hasWord(line.words, "starting:")) {
            enter(TestStage::Banner, line.number);
            ++m_test.openingLines[0];
            m_test.context.stated = collectiveOfProgram(wordAfter(line.words, "starting:"));
            m_isRecognised = true;
        } else if (m_test.stage >= TestStage::Rows) {
            m_test.stage = TestStage::Footer;
            if (!m_test.context.stated) {
                m_test.context.stated = collectiveOfProgram(wordAfter(line.words, "concluded:"));
            }
            endTest();
        }
        return true;
    }

    bool readFooter(const Line& line) {
        const bool isVerdict = hasText(line.text, "Out of bounds values");
        if (!isVerdict && !hasText(line.text, "Avg bus bandwidth")) {
            return false;
        }
        endRow();
        ++m_test.closingLines.at(isVerdict ? 0 : 1);
        m_test.footerSaysFailed = m_test.footerSaysFailed || (isVerdict && hasText(line.text, "FAILED"));
        if (m_test.stage != TestStage::Nothing) {
            m_test.stage = TestStage::Footer;
        }
        return true;
    }

    void readRemark(const Line& line) {
        if (hasText(line.text, "-place")) {
            m_titleIsInPlaceOnly = !hasText(line.text, "out-of-place");
        } else if (hasText(line.text, "Reducing maxBytes") && m_test.maxBytes) {
            m_test.maxBytes = parseAmount(wordAfter(line.words, "to"));
        } else if (wordAfter(line.words, "Test") == "failure" || hasText(line.text, "Test NCCL failure") ||
                   hasText(line.text, "Test CUDA failure") || hasText(line.text, "Test HIP failure") ||
                   hasText(line.text, "Test timeout")) {
            readFailure(line);
        } else if (m_test.stage == TestStage::Devices && marksElision(line)) {
            m_test.devices.markElision();
        }
        const bool namesProgram = hasText(line.text, "_perf");
        if (namesProgram) {
            readMention(line);
        }
        if (namesProgram || hasText(line.text, "```")) {
            m_test.isInterrupted = m_sawOtherText = true;
        }
    }

    void readFailure(const Line& line) {
        endRow();
        if (m_test.stage != TestStage::Nothing && m_test.failure.empty()) {
            m_test.failure = excerpt(line.text.substr(line.text.find("Test")));
        }
    }

    /// A line that names several programs is a listing, and no command.
    void readMention(const Line& line) {
        std::optional<Collective> named;
        for (const std::string_view word : line.words) {
            const auto collective = collectiveOfProgram(word);
            if (collective && named && collective != named) {
                m_mentioned.reset();
                return;
            }
            named = collective ? collective : named;
        }
        m_mentioned = named ? named : m_mentioned;
    }

    /// A part that is not later than the current one belongs to the next test.
    void enter(TestStage stage, Count lineNumber) {
        if (stage <= m_test.stage || std::ranges::max(m_test.closingLines) > 0) {
            endTest();
        }
        const bool sawOtherText = std::exchange(m_sawOtherText, false);
        if (m_test.stage == TestStage::Nothing) {
            m_test.firstLine = lineNumber;
            m_test.followsOtherText = sawOtherText;
            m_test.context.settings = m_settings.lasting();
        }
        m_test.context.settings.overrideWith(m_settings.takeForNextTest());
        if (m_mentioned) {
            m_test.context.mentioned = std::exchange(m_mentioned, std::nullopt);
        }
        m_test.stage = stage;
    }

    void endTest() {
        endRow();
        m_jobs.add(std::exchange(m_test, {}), m_runs);
    }

    RunCollector m_runs;
    MergedJobs m_jobs;
    SettingsInLog m_settings;
    LoggedTest m_test;
    std::optional<TableRow> m_row;
    std::optional<Collective> m_mentioned;
    bool m_titleIsInPlaceOnly = false;
    /// A command or a Markdown fence came since the last part of a test began.
    bool m_sawOtherText = false;
    bool m_isRecognised = false;
};

} // namespace
} // namespace nccl

std::unique_ptr<Reader> makeNcclLogReader() {
    return std::make_unique<nccl::LogReader>();
}

} // namespace scalewright
