#include "models/evidence/Formats.h"
#include "models/evidence/ResultsReader.h"
#include "models/evidence/benchmarks/NvbandwidthText.h"
#include "models/evidence/input/LogText.h"

#include <nlohmann/json.hpp>

namespace scalewright {
namespace {

/// Each device is listed as "0: NVIDIA H100 (00000000:18:00): (host)".
std::string nvbandwidthHost(const Json& report) {
    const Json& devices = memberOf(report, "GPU Device list");
    if (!devices.is_array() || devices.empty() || !devices.front().is_string()) {
        return textOf(memberOf(report, "Hostname"));
    }
    const std::string_view host = textAfter(devices.front().get_ref<const std::string&>(), "): (");
    return excerpt(host.substr(0, host.find(')')));
}

class NvbandwidthReader : public ResultsReader {
public:
    void readLine(const Line& line) override { m_text.readLine(line); }

    void readJson(const Json& document) override {
        if (!document.contains("nvbandwidth")) {
            return;
        }
        const Json& report = memberOf(document, "nvbandwidth");
        m_isJson = true;
        m_jsonRuns.restart();
        m_jsonRuns.setHosts(nvbandwidthHost(report));
        for (const Json& test : memberOf(report, "testcases")) {
            const std::string status = textOf(memberOf(test, "status"));
            if (status == "Passed") {
                readJsonTest(test);
            } else if (status != "Waived") {
                warnings().add("{} did not pass", textOf(memberOf(test, "name")));
            }
            if (status == "Error") {
                m_jsonRuns.markFailed();
            }
        }
        if (report.contains("error")) {
            m_jsonRuns.markFailed();
        }
    }

    std::optional<Result<Reading>> finish() override {
        std::vector<NodeLinkRun> runs = m_jsonRuns.take();
        std::ranges::move(m_text.finish(), std::back_inserter(runs));
        if (!runs.empty()) {
            return readingAs("nvbandwidth", resultsFrom(std::move(runs)));
        }
        return m_isJson || m_text.isRecognised() ? std::optional<Result<Reading>>(fail("no test of nvbandwidth ran"))
                                                 : std::nullopt;
    }

private:
    /// The parts of a bidirectional test are stacked in one list of rows, whose sum and description are the last's.
    void readJsonTest(const Json& test) {
        const std::string name = textOf(memberOf(test, "name"));
        const Json& rows = memberOf(test, "bandwidth_matrix");
        const Count height = rows.is_array() ? std::ssize(rows) : 0;
        const bool isStacked =
            hasBidirectionalParts(name) && height > 0 && height == bidirectionalParts * std::ssize(rows.front());
        const Count parts = isStacked ? bidirectionalParts : 1;
        for (Count part = 0; part < parts; ++part) {
            PrintedMatrix matrix{isStacked ? bidirectionalPartName(name, part) : name};
            for (Count row = 0; row < height / parts; ++row) {
                readJsonRow(rows[static_cast<std::size_t>(part * height / parts + row)], row, matrix);
            }
            matrix.sum = part + 1 < parts ? matrix.sumOfCells() : amountOf(memberOf(test, "sum"));
            matrix.description = part + 1 < parts ? "" : textOf(memberOf(test, "bandwidth_description"));
            if (admitRun()) {
                m_jsonRuns.add(matrix);
            }
        }
    }

    void readJsonRow(const Json& cells, Count row, PrintedMatrix& matrix) {
        Count column = 0;
        for (const Json& cell : cells) {
            if (const auto amount = amountOf(cell); amount && admitRow()) {
                matrix.cells.push_back({row, column, *amount});
            }
            ++column;
        }
    }

    NvbandwidthText m_text{warnings(), [this] { return admitRun(); }, [this] { return admitRow(); }};
    NvbandwidthRuns m_jsonRuns;
    bool m_isJson = false;
};

} // namespace

std::unique_ptr<Reader> makeNvbandwidthReader() {
    return std::make_unique<NvbandwidthReader>();
}

} // namespace scalewright
