#pragma once

#include "models/evidence/Warnings.h"
#include "models/evidence/benchmarks/NvbandwidthRun.h"
#include "models/evidence/input/LineSplitter.h"

#include <functional>

namespace scalewright {

/// Reads what nvbandwidth prints, as matrices or in the PERF format. A paste may have lost any of the
/// lines above a matrix.
class NvbandwidthText {
public:
    /// Each function counts one more matrix or cell, and says whether it may be kept.
    NvbandwidthText(Warnings& warnings, std::function<bool()> admitMatrix, std::function<bool()> admitCell)
        : m_warnings(warnings), m_admitMatrix(std::move(admitMatrix)), m_admitCell(std::move(admitCell)) {}

    bool isRecognised() const { return m_isRecognised; }

    void readLine(const Line& line);

    std::vector<NodeLinkRun> finish();

private:
    void startProcess();
    void readHost(const Line& line);
    void startTest(std::string_view name);
    void endTest();
    void readSum(std::string_view name, std::optional<double> sum);
    void readPerf(const Line& line);
    void readMatrixLine(const Line& line);
    void readRow(Words words, Count lineNumber);
    void keepWithoutSum();
    void keep();

    Warnings& m_warnings;
    std::function<bool()> m_admitMatrix;
    std::function<bool()> m_admitCell;
    bool m_isRecognised = false;

    NvbandwidthRuns m_runs;
    /// The last line that was one word, which above the list of devices is the host's name.
    std::string m_loneWord;
    bool m_expectsHost = false;
    std::set<std::string> m_processHosts;

    std::string m_running;
    bool m_hasMatrix = false;
    /// Only a matrix in the PERF format has its name while it is open.
    PrintedMatrix m_open;
    std::size_t m_columns = 0;
    std::string m_perfTest;
    Count m_perfPlace = 0;
};

} // namespace scalewright
