// The matrix of `nvidia-smi topo -m`. Rows are known by their cells, since pasting often damages the header.

#include "models/evidence/Formats.h"
#include "models/evidence/Warnings.h"
#include "models/evidence/input/Fields.h"

#include <array>

namespace scalewright {
namespace {

/// The NVLinks of one GPU, from Hopper on. A node whose pairs add up to more shares its links through a switch.
constexpr Count mostNvlinks = 18;
constexpr std::size_t mostMatrixRows = 1024;

struct MatrixCell {
    Count nvlinks = 0;
    bool avoidsHostBridge = false;
};

struct MatrixRow {
    bool isGpu = false;
    /// The column of the row's X, which marks the device itself.
    std::size_t place = 0;
    std::vector<MatrixCell> cells;
};

std::optional<MatrixCell> matrixCell(std::string_view word) {
    constexpr std::array<std::string_view, 8> paths{"X", "SYS", "SOC", "NODE", "PHB", "PXB", "PIX", "C2C"};
    if (const auto links = word.starts_with("NV") ? parseCount(word.substr(2)) : std::nullopt) {
        return MatrixCell{std::min<Count>(*links, mostMatrixRows)};
    }
    return hasWord(paths, word) ? std::optional(MatrixCell{0, word == "PIX" || word == "PXB"}) : std::nullopt;
}

/// A matrix that has been through a spreadsheet has commas, semicolons or quotes between its cells.
std::vector<std::string_view> matrixWords(Words words) {
    std::vector<std::string_view> cells;
    for (std::string_view word : words) {
        while (!word.empty()) {
            const std::size_t end = std::min(word.find_first_of(",;\""), word.size());
            cells.insert(cells.end(), end > 0 ? 1 : 0, word.substr(0, end));
            word.remove_prefix(std::min(end + 1, word.size()));
        }
    }
    return cells;
}

std::optional<MatrixRow> matrixRow(Words words) {
    const auto self = std::ranges::find(words, "X");
    if (self == words.end()) {
        return std::nullopt;
    }
    auto word = self;
    while (word != words.begin() && matrixCell(word[-1])) {
        --word;
    }
    if (word == words.begin()) {
        return std::nullopt;
    }
    const std::string label = folded(word[-1]);
    MatrixRow row{label.starts_with("gpu") && parseCount(std::string_view(label).substr(3)),
                  static_cast<std::size_t>(self - word)};
    for (; word != words.end() && matrixCell(*word); ++word) {
        row.cells.push_back(*matrixCell(*word));
    }
    // The matrix of `topo -p2p` has the same shape.
    constexpr std::array<std::string_view, 8> otherCells{"OK", "NS", "CNS", "GNS", "TNS", "DR", "U", "="};
    return word != words.end() && hasWord(otherCells, *word) ? std::nullopt : std::optional(row);
}

/// The GPUs that one reaches over NVLinks, itself included.
std::vector<std::size_t> nvlinkedWith(std::size_t gpu, std::span<const MatrixRow> gpus) {
    std::vector<std::size_t> reached{gpu};
    std::vector<bool> isReached(gpus.size());
    isReached[gpu] = true;
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (std::size_t peer = 0; peer < gpus.size(); ++peer) {
            if (gpus[reached[next]].cells[peer].nvlinks > 0 && !isReached[peer]) {
                isReached[peer] = true;
                reached.push_back(peer);
            }
        }
    }
    return reached;
}

Count smallestNvlinkedSet(std::span<const MatrixRow> gpus) {
    std::vector<bool> isCounted(gpus.size());
    Count smallest = std::ssize(gpus);
    for (std::size_t gpu = 0; gpu < gpus.size(); ++gpu) {
        if (!isCounted[gpu]) {
            const std::vector<std::size_t> set = nvlinkedWith(gpu, gpus);
            smallest = std::min(smallest, std::ssize(set));
            std::ranges::for_each(set, [&](std::size_t member) { isCounted[member] = true; });
        }
    }
    return smallest;
}

void describeLinks(NodeDescription& node, std::span<const MatrixRow> gpus) {
    Count leastOfPair = mostMatrixRows;
    Count leastOfGpu = mostMatrixRows;
    for (const MatrixRow& gpu : gpus) {
        Count links = 0;
        for (std::size_t peer = 0; peer < gpus.size(); ++peer) {
            links += gpu.cells[peer].nvlinks;
            leastOfPair = peer == gpu.place ? leastOfPair : std::min(leastOfPair, gpu.cells[peer].nvlinks);
        }
        leastOfGpu = std::min(leastOfGpu, links);
    }
    const Count joined = smallestNvlinkedSet(gpus);
    if (joined == 1) {
        return;
    }
    node.nvlinks = leastOfGpu;
    if (joined < node.gpus) {
        node.bridgedGpus = joined;
    } else if (leastOfPair > 0 && (node.gpus == 2 || leastOfGpu > mostNvlinks)) {
        // Each of a pair gets all of the other's links, as it would through a switch.
        node.interconnect = Interconnect::Switch;
        node.nvlinks = leastOfPair;
    } else {
        node.interconnect = Interconnect::Mesh;
    }
}

class NvidiaSmiReader : public Reader {
public:
    void readLine(const Line& line) override {
        // Few lines of other files get this far, so that they are not split a second time.
        const bool mayBeRow =
            !m_hasEnded && hasText(line.text, "X") && (!m_rows.empty() || hasText(lowered(line.text), "gpu"));
        auto row = mayBeRow ? matrixRow(matrixWords(line.words)) : std::nullopt;
        if (!row || (m_rows.empty() && !row->isGpu) || (row->place == 0 && !row->isGpu)) {
            return;
        }
        if (row->place == m_rows.size() && m_rows.size() < mostMatrixRows) {
            m_rows.push_back(std::move(*row));
        } else if (row->place == 0) {
            m_warnings.add("line {}: another matrix starts; only the first is read", line.number);
            m_hasEnded = true;
        } else if (m_rows.empty() || m_rows.size() < m_rows.front().cells.size()) {
            m_failure = Error{fmt::format("line {}: this row of the nvidia-smi matrix is out of place: a row above it "
                                          "is missing, or it has lost a cell",
                                          line.number)};
            m_hasEnded = true;
        }
    }

    std::optional<Result<Reading>> finish() override {
        if (m_failure) {
            return tl::unexpected(*m_failure);
        }
        if (m_rows.empty()) {
            return std::nullopt;
        }
        const std::span<const MatrixRow> gpus(m_rows.begin(), std::ranges::find(m_rows, false, &MatrixRow::isGpu));
        if (std::ranges::any_of(gpus, [&](const MatrixRow& row) { return row.cells.size() < gpus.size(); })) {
            return fail("a GPU's row of the nvidia-smi matrix is cut short; copy the output with its lines unwrapped");
        }
        if (const std::size_t columns = gpus.front().cells.size(); m_rows.size() < columns) {
            m_warnings.add("the matrix has {} columns but only {} rows; GPUs or NICs are missing", columns,
                           m_rows.size());
        }
        NodeDescription node{std::ssize(gpus), std::ssize(m_rows) - std::ssize(gpus)};
        describeLinks(node, gpus);
        for (std::size_t nic = gpus.size(); nic < m_rows.size(); ++nic) {
            const auto cells = std::span(m_rows[nic].cells).first(gpus.size());
            node.nicsBesideGpus += std::ranges::any_of(cells, &MatrixCell::avoidsHostBridge) ? 1 : 0;
        }
        return Reading{.format = "nvidia-smi-topo", .warnings = m_warnings.list(), .node = node};
    }

private:
    std::vector<MatrixRow> m_rows;
    Warnings m_warnings;
    std::optional<Error> m_failure;
    bool m_hasEnded = false;
};

} // namespace

std::unique_ptr<Reader> makeNvidiaSmiReader() {
    return std::make_unique<NvidiaSmiReader>();
}

} // namespace scalewright
