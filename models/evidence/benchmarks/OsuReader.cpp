#include "models/evidence/Formats.h"
#include "models/evidence/ResultsReader.h"
#include "models/evidence/input/LogText.h"

#include <array>
#include <utility>

namespace scalewright {
namespace {

bool eraseText(std::string& text, std::string_view part) {
    const std::size_t at = text.find(part);
    if (at != std::string::npos) {
        text.erase(at, part.size());
    }
    return at != std::string::npos;
}

/// The name of the program, from the words between "OSU" and "Test" in its title.
std::string osuProgram(Words title) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 18> programs{{
        {"bandwidth", "bw"},
        {"bidirectionalbandwidth", "bibw"},
        {"latency", "latency"},
        {"multiplebandwidthmessagerate", "mbw_mr"},
        {"multilatency", "multi_lat"},
        {"multithreadedlatency", "latency_mt"},
        {"multiprocesslatency", "latency_mp"},
        {"broadcastlatency", "bcast"},
        {"reducescatterlatency", "reduce_scatter"},
        {"reducescatterblocklatency", "reduce_scatter_block"},
        {"putlatency", "put_latency"},
        {"getlatency", "get_latency"},
        {"putbandwidth", "put_bw"},
        {"getbandwidth", "get_bw"},
        {"putbidirectionalbandwidth", "put_bibw"},
        {"accumulatelatency", "acc_latency"},
        {"fetchandoplatency", "fop_latency"},
        {"compareandswaplatency", "cas_latency"},
    }};
    std::string name;
    for (const std::string_view word : title) {
        name += folded(word);
    }
    for (const char* filler : {"mpi", "cuda", "rocm", "openacc", "sycl", "onesided", "personalizedexchange"}) {
        eraseText(name, filler);
    }
    std::string program = eraseText(name, "nccl") ? "osu_nccl_" : "osu_";
    program += eraseText(name, "nonblocking") ? "i" : "";
    for (const auto& [said, called] : programs) {
        if (name == said) {
            return program.append(called);
        }
    }
    eraseText(name, "latency");
    return excerpt(program + name);
}

/// The table that is being read.
struct OsuTable {
    /// Empty if the title is lost.
    std::string test;
    /// Until the headings come, the title says what the rows hold.
    bool isBandwidth = false;
    bool hasSizes = true;
    bool hasHeadings = false;
    /// The numbers in a row, or 0 before the first.
    std::size_t width = 0;
};

class OsuReader : public ResultsReader {
public:
    void readLine(const Line& line) override {
        if (hasText(line.text, "OSU") && readTitle(line)) {
            return;
        }
        if (hasText(line.text, "#")) {
            readHeadings(line);
        } else if ((m_sawTitle || m_sawHeadings) && (isVerdict(line.words.back()) || parseAmount(line.words.back()))) {
            readRow(withoutPrefix(line.words), line.number);
        }
    }

    std::optional<Result<Reading>> finish() override {
        if (m_curves.empty()) {
            return m_sawHeadings && m_sawTitle ? std::optional<Result<Reading>>(
                                                     fail("the OSU test has no rows; it died before its first result"))
                                               : std::nullopt;
        }
        endTest();
        return readingAs("osu", resultsFrom(std::move(m_curves)));
    }

private:
    static bool isVerdict(std::string_view word) { return word == "Pass" || word == "Fail"; }

    bool readTitle(const Line& line) {
        const auto first = std::ranges::find(line.words, "OSU");
        const auto last = std::find(first, line.words.end(), "Test");
        if (last == line.words.end()) {
            return false;
        }
        endTest();
        m_table = {osuProgram({first + 1, last})};
        m_table.isBandwidth = hasText(m_table.test, "bw");
        m_table.hasSizes = !m_table.test.ends_with("barrier");
        m_sawTitle = true;
        return true;
    }

    void endTest() {
        if (m_table.hasHeadings && m_table.width == 0) {
            warnings().add("{} died before its first row", m_table.test.empty() ? "a test" : m_table.test);
        }
    }

    void readHeadings(const Line& line) {
        const std::size_t rate = line.text.find("MB/s");
        const std::size_t time = line.text.find("(us)");
        if (rate == time) {
            return;
        }
        const bool isBandwidth = rate < time;
        if (m_table.test.empty() || (m_table.width > 0 && m_table.isBandwidth != isBandwidth)) {
            const std::string names = folded(textAfter(line.text, "#"));
            if (!names.starts_with("sizebandwidthmbs") && !names.starts_with("sizelatencyus") &&
                !names.starts_with("sizeavglatencyus")) {
                return;
            }
            warnings().add("line {}: the table has lost its title, so its test is not known{}", line.number,
                           isBandwidth ? ", and its bandwidth is taken to be of one direction" : "");
            m_table.test.clear();
        }
        m_table.isBandwidth = isBandwidth;
        m_table.hasSizes = hasText(line.text, "Size"); // a barrier has none
        m_table.hasHeadings = m_sawHeadings = true;
        m_table.width = 0;
    }

    void readRow(std::vector<std::string_view> words, Count lineNumber) {
        const bool hasFailed = hasWord(words, "Fail");
        std::erase_if(words, isVerdict);
        const std::size_t column = m_table.hasSizes ? 1 : 0;
        if ((m_table.test.empty() && !m_table.hasHeadings) || words.empty() ||
            !std::ranges::all_of(words, [](auto word) { return parseAmount(word).has_value(); })) {
            return;
        }
        const auto size = m_table.hasSizes ? parseCount(words[0]) : 0;
        if (!size || words.size() <= column || !hasText(words[column], ".") ||
            (m_table.width != 0 && words.size() != m_table.width)) {
            warnings().add("line {}: it is not a whole row of {}, and is skipped", lineNumber,
                           m_table.test.empty() ? "the table" : m_table.test);
            return;
        }
        if (hasFailed) {
            warnings().add("line {}: {} failed its validation", lineNumber,
                           m_table.test.empty() ? "the test" : m_table.test);
        }
        TransferPoint point{Bytes(real(*size))};
        if (m_table.isBandwidth) {
            point.bandwidth = inUnitsOf(parseAmount(words[column]), megabytePerSecond);
        } else {
            point.meanTime = inUnitsOf(parseAmount(words[column]), microsecond);
        }
        if (add(point, hasFailed)) {
            m_table.width = words.size();
        }
    }

    /// Sizes rise within a run, so one that does not starts another.
    bool add(const TransferPoint& point, bool hasFailed) {
        const bool startsRun = m_table.width == 0 || point.size <= m_curves.back().points.back().size;
        if (!admitRow() || (startsRun && !admitRun())) {
            return false;
        }
        if (startsRun) {
            m_curves.push_back({m_table.test, m_table.test.ends_with("bibw")});
        }
        m_curves.back().points.push_back(point);
        m_curves.back().failedValidation = m_curves.back().failedValidation || hasFailed;
        return true;
    }

    std::vector<TransferCurve> m_curves;
    OsuTable m_table;
    bool m_sawTitle = false;
    bool m_sawHeadings = false;
};

} // namespace

std::unique_ptr<Reader> makeOsuReader() {
    return std::make_unique<OsuReader>();
}

} // namespace scalewright
