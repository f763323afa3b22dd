#pragma once

#include "models/evidence/nccl/RunCollector.h"
#include "models/evidence/nccl/TableRow.h"

#include <array>

namespace scalewright::nccl {

/// The parts of a test's output, in order. Any may be missing.
enum class TestStage { Nothing, Banner, Parameters, Devices, Headings, Rows, Footer };

/// The output of one start of a test program.
struct LoggedTest {
    TestStage stage = TestStage::Nothing;
    Count firstLine = 0;
    TestContext context;
    DeviceList devices;
    std::optional<TableLayout> layout;
    std::vector<Sweep> sweeps;
    std::optional<double> maxBytes;
    /// The size after s is s x stepFactor + stepBytes.
    double stepFactor = 1;
    double stepBytes = 0;
    std::string failure;
    bool footerSaysFailed = false;
    bool lastRowIsCut = false;
    /// A command or a Markdown fence came after the last row, so another sweep would not be this test's.
    bool isInterrupted = false;
    /// How often it has each line that one job prints once: banner, parameters and headings; verdict and average.
    std::array<Count, 3> openingLines{};
    std::array<Count, 2> closingLines{};
    /// Whether a command or a Markdown fence came before it.
    bool followsOtherText = false;
    /// Its rows were picked from among those of other jobs, so the hosts that it lists may be theirs.
    bool wasMerged = false;
};

/// Hands over the runs of a test that has ended, with warnings if it ended badly.
void collect(LoggedTest test, RunCollector& runs);

} // namespace scalewright::nccl
