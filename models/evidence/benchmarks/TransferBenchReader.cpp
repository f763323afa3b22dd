// The unidirectional matrix of `TransferBench p2p`, which is AMD's counterpart of nvbandwidth.

#include "models/evidence/Formats.h"
#include "models/evidence/ResultsReader.h"
#include "models/evidence/input/LogText.h"

#include <array>

namespace scalewright {
namespace {

struct CopyEnd {
    bool isGpu = false;
    Count index = 0;
};

/// From the words "GPU" and "03".
std::optional<CopyEnd> copyEndIn(Words words) {
    const auto index = words.size() < 2 ? std::nullopt : parseCount(words[1]);
    return index && (words[0] == "GPU" || words[0] == "CPU") ? std::optional(CopyEnd{words[0] == "GPU", *index})
                                                             : std::nullopt;
}

class TransferBenchReader : public ResultsReader {
public:
    void readLine(const Line& line) override {
        const Words words = line.words;
        if (words[0].starts_with("SRC") && hasText(words[0], "\\")) {
            endMatrix();
            // The bidirectional matrix is headed "SRC\DST".
            for (Words rest = words.subspan(1); hasText(words[0], "EXE") && copyEndIn(rest); rest = rest.subspan(2)) {
                m_columns.push_back(*copyEndIn(rest));
            }
            m_isRecognised |= !m_columns.empty();
        } else if (!m_columns.empty() && words.size() > 2 && words[2] == "->" && copyEndIn(words)) {
            readRow(*copyEndIn(words), words.subspan(3), line.number);
        }
    }

    std::optional<Result<Reading>> finish() override {
        endMatrix();
        if (!m_isRecognised) {
            return std::nullopt;
        }
        return m_matrices.empty() ? fail("the matrix of TransferBench has no whole row with a GPU's copy")
                                  : readingAs("transferbench", resultsFrom(NodeLinkRun{std::move(m_matrices)}));
    }

private:
    void readRow(const CopyEnd& from, Words cells, Count lineNumber) {
        if (cells.size() != m_columns.size()) {
            warnings().add("line {}: the row does not fit its matrix, and is skipped", lineNumber);
            return;
        }
        ++m_rowsRead;
        for (std::size_t column = 0; column < cells.size(); ++column) {
            const CopyEnd& to = m_columns[column];
            const auto rate = inUnitsOf(parseAmount(cells[column]), gigabytePerSecond);
            const bool leavesDevice = from.isGpu != to.isGpu || (from.isGpu && from.index != to.index);
            if (rate && leavesDevice && admitRow()) {
                m_cells.at((from.isGpu ? 0U : 1U) + (to.isGpu ? 0U : 2U))
                    .push_back({from.index, to.index, {.bandwidth = rate}});
            }
        }
    }

    void endMatrix() {
        constexpr std::array tests{"transferbench_gpu_to_gpu", "transferbench_cpu_to_gpu", "transferbench_gpu_to_cpu"};
        if (m_rowsRead < m_columns.size()) {
            warnings().add("the matrix has {} columns but only {} rows", m_columns.size(), m_rowsRead);
        }
        for (std::size_t kind = 0; kind < tests.size(); ++kind) {
            LinkMatrix matrix{.test = tests.at(kind),
                              .description = "From the row to the column, in one direction (GB/s)",
                              .cells = std::exchange(m_cells.at(kind), {})};
            for (const LinkCell& cell : matrix.cells) {
                matrix.sum.bandwidth = matrix.sum.bandwidth.value_or(BytesPerSecond()) + *cell.figure.bandwidth;
            }
            if (!matrix.cells.empty() && admitRun()) {
                m_matrices.push_back(std::move(matrix));
            }
        }
        m_columns.clear();
        m_rowsRead = 0;
    }

    std::vector<LinkMatrix> m_matrices;
    std::vector<CopyEnd> m_columns;
    std::size_t m_rowsRead = 0;
    /// In the order of the tests' names.
    std::array<std::vector<LinkCell>, 3> m_cells;
    bool m_isRecognised = false;
};

} // namespace

std::unique_ptr<Reader> makeTransferBenchReader() {
    return std::make_unique<TransferBenchReader>();
}

} // namespace scalewright
