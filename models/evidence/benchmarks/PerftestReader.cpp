#include "models/evidence/Formats.h"
#include "models/evidence/ResultsReader.h"
#include "models/evidence/input/LogText.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>
#include <utility>

namespace scalewright {
namespace {

/// Where the figures stand in a row, or 0 if the table lacks them.
struct PerftestColumns {
    std::size_t bandwidth = 0;
    std::size_t meanTime = 0;
    std::size_t medianTime = 0;
    std::size_t count = 0;
    BytesPerSecond rateUnit;
};

/// A heading may be several words, and its last holds the unit in brackets.
PerftestColumns perftestColumns(Words headings) {
    PerftestColumns columns{.count = 2};
    for (const std::string_view word : headings) {
        if (word.starts_with("average[") && columns.bandwidth == 0) {
            if (word == "average[Gb/sec]") {
                columns.rateUnit = inBytes(gigabitPerSecond);
                columns.bandwidth = columns.count;
            } else if (word == "average[MB/sec]" || word == "average[MiB/sec]") {
                columns.rateUnit = mebibyte / Seconds(1); // under either label
                columns.bandwidth = columns.count;
            }
        } else if (word == "t_avg[usec]") {
            columns.meanTime = columns.count;
        } else if (word == "t_typical[usec]") {
            columns.medianTime = columns.count;
        }
        columns.count += word.ends_with(']') ? 1 : 0;
    }
    return columns;
}

/// The unit by which a bandwidth is the size times the millions of messages a second.
std::optional<BytesPerSecond> perftestUnit(Bytes size, std::optional<double> average, std::optional<double> messages) {
    constexpr double mostMismatch = 0.5;
    const BytesPerSecond carried = size * messages.value_or(0) / microsecond;
    for (const BytesPerSecond unit : {inBytes(gigabitPerSecond), mebibyte / Seconds(1)}) {
        if (average && carried.value > 0 && std::abs(*average * unit / carried - 1) < mostMismatch) {
            return unit;
        }
    }
    return std::nullopt;
}

/// For a table that has lost its headings: the default columns, if the row has their shape.
PerftestColumns perftestColumnsOfRow(Words row, std::string_view test) {
    constexpr PerftestColumns latency{.meanTime = 5, .medianTime = 4, .count = 9};
    if (row.size() == latency.count && hasText(test, "Latency")) {
        return latency;
    }
    if (row.size() != 5) {
        return {};
    }
    const auto unit = perftestUnit(Bytes(parseAmount(row[0]).value_or(0)), parseAmount(row[3]), parseAmount(row[4]));
    return unit ? PerftestColumns{.bandwidth = 3, .count = row.size(), .rateUnit = *unit} : PerftestColumns();
}

/// What the log has said so far.
struct PerftestLog {
    std::string test;
    PerftestColumns columns;
    /// The NICs named since the last row. If there are several, their tests ran at once, and a row cannot be assigned
    /// to one.
    std::set<std::string> devices;
    /// Whether a row or an error has followed them.
    bool hasEnded = false;
    /// The indices of the curves of each test and device.
    std::map<std::pair<std::string, std::string>, std::vector<std::size_t>> curves;

    void startBanner() {
        if (std::exchange(hasEnded, false)) {
            devices.clear();
        }
    }
};

/// Each NIC is a run of its own. So is each repeat of a size, which may be of another host's NIC of the same name.
class PerftestReader : public ResultsReader {
public:
    void readLine(const Line& line) override {
        if (line.words.back() == "Test") {
            readTitle(withoutPrefix(line.words));
        } else if (hasText(line.text, "Dual-port") && hasText(line.text, "Device")) {
            readDevice(line.words.back());
        } else if (hasText(line.text, "#iterations") && hasText(line.text, "#bytes")) {
            m_log.columns = perftestColumns(withoutPrefix(line.words));
            m_isRecognised = true;
        } else if (m_hasBanner && (hasText(line.text, "Completion with error") || hasText(line.text, "Failed to") ||
                                   hasText(line.text, "Couldn't connect") || hasText(line.text, "Unable to"))) {
            readError();
        } else if (m_isRecognised || m_hasBanner) {
            readRow(line);
        }
    }

    void readJson(const Json& document) override {
        const Json& figures = memberOf(document, "results");
        const auto amount = [&](std::string_view key) { return amountOf(memberOf(figures, key)); };
        if (!amount("MsgSize")) {
            return;
        }
        m_isRecognised = m_isJson = true;
        const Json& about = memberOf(document, "test_info");
        m_log.test = textOf(memberOf(about, "test"));
        m_log.test.erase(std::min(m_log.test.size(), m_log.test.rfind("_Test")));
        std::ranges::replace(m_log.test, '_', ' ');
        m_log.devices = {textOf(memberOf(about, "Device"))};
        const Bytes size(*amount("MsgSize"));
        const auto unit = perftestUnit(size, amount("BW_average"), amount("MsgRate"));
        const TransferPoint point{size, unit ? inUnitsOf(amount("BW_average"), *unit) : std::nullopt,
                                  inUnitsOf(amount("t_avg"), microsecond), inUnitsOf(amount("t_typical"), microsecond)};
        if (point.bandwidth || point.meanTime || point.medianTime) {
            add(point);
        }
    }

    std::optional<Result<Reading>> finish() override {
        if (!m_isRecognised) {
            return std::nullopt;
        }
        if (m_curves.empty() && m_isJson) {
            return fail("the perftest report has no latency, and no bandwidth whose unit its MsgRate shows");
        }
        if (m_curves.empty()) {
            return fail("the perftest table has no whole row with an average bandwidth or a latency");
        }
        if (m_hasUnnamedRuns) {
            warnings().add("tests of several NICs ran at once, and nothing says whose each row is; give each a file of "
                           "its own");
        }
        for (const std::string& device : m_silentDevices) {
            warnings().add("the test of {} has no result", device);
        }
        m_curves.back().silentDevices = fmt::format("{}", fmt::join(m_silentDevices, " "));
        return readingAs("perftest", resultsFrom(std::move(m_curves)));
    }

private:
    /// How many of the last runs of a test a row may belong to, when their rows interleave.
    static constexpr std::size_t mostAtOnce = 32;

    void readTitle(Words words) {
        if (words.size() > 6 || !(hasWord(words, "BW") || hasWord(words, "Latency"))) {
            return;
        }
        std::string test = excerpt(fmt::format("{}", fmt::join(words.first(words.size() - 1), " ")));
        if (test != m_log.test) {
            m_log.columns = {};
        }
        m_log.test = std::move(test);
        m_log.startBanner();
        m_hasBanner = true;
    }

    void readDevice(std::string_view name) {
        m_log.startBanner();
        if (std::ssize(m_silentDevices) < mostRuns) {
            m_silentDevices.insert(excerpt(name));
        }
        if (m_log.devices.size() < mostAtOnce) {
            m_log.devices.insert(excerpt(name));
        }
        m_hasBanner = true;
    }

    /// A test that ran alone has ended, so the next banner is not of one that ran beside it.
    void readError() { m_log.hasEnded = m_log.hasEnded || m_log.devices.size() == 1; }

    void readRow(const Line& line) {
        if (!parseAmount(line.words.back())) {
            return;
        }
        const std::vector<std::string_view> words = withoutPrefix(line.words);
        if (words.size() < 2 || !parseCount(words[0]) || !parseCount(words[1])) {
            return;
        }
        if (m_log.columns.count == 0) {
            m_log.columns = perftestColumnsOfRow(words, m_log.test);
        }
        const PerftestColumns& columns = m_log.columns;
        if (columns.count == 0) {
            return;
        }
        m_isRecognised = true;
        const auto amountAt = [&](std::size_t column) {
            return column > 0 && words.size() >= columns.count ? parseAmount(words[column]) : std::nullopt;
        };
        const TransferPoint point{
            Bytes(real(*parseCount(words[0]))), inUnitsOf(amountAt(columns.bandwidth), columns.rateUnit),
            inUnitsOf(amountAt(columns.meanTime), microsecond), inUnitsOf(amountAt(columns.medianTime), microsecond)};
        if (point.bandwidth || point.meanTime || point.medianTime) {
            add(point);
        } else {
            warnings().add("line {}: the row is cut off or damaged, and is skipped", line.number);
        }
    }

    /// A script that runs one size at a time makes one curve. Null if the point starts a run.
    TransferCurve* curveContinuedBy(const TransferPoint& point, std::span<const std::size_t> open) {
        for (const std::size_t index : open | std::views::reverse) {
            TransferCurve& curve = m_curves[index];
            const TransferPoint& last = curve.points.back();
            if (last.bandwidth.has_value() == point.bandwidth.has_value() && last.size < point.size) {
                return &curve;
            }
        }
        return nullptr;
    }

    void add(const TransferPoint& point) {
        const std::string device = m_log.devices.size() == 1 ? *m_log.devices.begin() : "";
        std::vector<std::size_t>& own = m_log.curves[{m_log.test, device}];
        const auto open = std::span(own).last(std::min(own.size(), mostAtOnce));
        m_log.hasEnded = true;
        for (const std::string& named : m_log.devices) {
            m_silentDevices.erase(named);
        }
        // Both ends of a connection print the same last row.
        const auto endsAlike = [&](std::size_t index) {
            return m_curves[index].points.back() == point && m_curves[index].test == m_log.test &&
                   m_curves[index].device == device;
        };
        TransferCurve* curve = curveContinuedBy(point, open);
        if (std::ranges::any_of(open, endsAlike) ||
            (curve == nullptr && !m_curves.empty() && endsAlike(m_curves.size() - 1))) {
            return;
        }
        if (!admitRow() || (curve == nullptr && !admitRun())) {
            return;
        }
        if (curve == nullptr) {
            m_hasUnnamedRuns = m_hasUnnamedRuns || (m_log.devices.size() > 1 && !own.empty());
            own.push_back(m_curves.size());
            curve = &m_curves.emplace_back(TransferCurve{m_log.test, hasText(m_log.test, "Bidirectional"), {}, device});
        }
        curve->points.push_back(point);
    }

    std::vector<TransferCurve> m_curves;
    PerftestLog m_log;
    /// The NICs whose last banner was not followed by a row.
    std::set<std::string> m_silentDevices;
    bool m_hasUnnamedRuns = false;
    bool m_hasBanner = false;
    bool m_isRecognised = false;
    bool m_isJson = false;
};

} // namespace

std::unique_ptr<Reader> makePerftestReader() {
    return std::make_unique<PerftestReader>();
}

} // namespace scalewright
